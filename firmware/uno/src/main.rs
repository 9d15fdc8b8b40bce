//! Castle on the Arduino Uno (`ATmega328P`), over its USB serial port, with the sweep solver.

#![no_std]
#![no_main]
#![allow(missing_docs, reason = "avr-device's macros make their functions public")]
#![feature(abi_avr_interrupt, asm_experimental_arch)]

mod drivers;
mod log;

use core::arch::asm;

use avr_device::atmega328p::{CPU, Peripherals, TC1, WDT};
use castle::Sweep;
use castle::protocol::{Reply, Server};
use castle_firmware::{Board, Firmware, Inbox, Then};
use static_cell::ConstStaticCell;

use crate::drivers::{Led, Rx, Tx};

static INBOX: Inbox = Inbox::new();
static SERVER: ConstStaticCell<Server<Sweep>> = ConstStaticCell::new(Server::new(Sweep::new()));

// SAFETY: the section is in flash, which only `reply_text` reads, with the instruction for that.
#[unsafe(link_section = ".progmem.data")]
static REPLY_TEXT: [u8; Reply::TEXT.len()] = *Reply::TEXT.first_chunk().unwrap();

struct Uno;

impl Uno {
    /// Sets the watchdog to one second. It keeps running in sleep, so Timer 1 wakes the loop every
    /// 262 ms.
    fn start(cpu: &CPU, watchdog: &WDT, timer: &TC1) -> Self {
        const CHANGE: u8 = 0b1_1000;
        const RESET_AFTER_1_S: u8 = 0b0_1110;
        // The bootloader reads the cause of the next reset from these flags.
        cpu.mcusr().reset();
        // SAFETY: interrupts are still off, so the second write comes within four cycles of the first.
        unsafe {
            asm!(
                "wdr", "st Z, {}", "st Z, {}",
                in(reg) CHANGE, in(reg) RESET_AFTER_1_S, in("Z") watchdog.wdtcsr().as_ptr(),
            );
        }
        timer.timsk1().write(|w| w.toie1().set_bit());
        timer.tccr1b().write(|w| w.cs1().prescale_64());
        // Idle is the only sleep mode in which the UART receives.
        cpu.smcr().write(|w| w.sm().idle().se().set_bit());
        Self
    }
}

impl Board for Uno {
    const NAME: &'static str = "uno";

    fn listen(&mut self) {
        Rx::set_listening(true);
    }

    fn sleep(&mut self) {
        // SAFETY: the caller holds nothing that a handler borrows. The instruction after `sei` runs
        // before any interrupt, so one that is already due still ends the sleep. The `nop` lets it run.
        unsafe { asm!("sei", "sleep", "nop", "cli") };
    }

    fn feed_watchdog(&mut self) {
        avr_device::asm::wdr();
    }

    fn reply_text(index: usize) -> u8 {
        let address = (&raw const REPLY_TEXT).cast::<u8>().wrapping_add(index);
        let byte;
        // SAFETY: `lpm` reads a byte of flash, and any address is valid.
        unsafe { asm!("lpm {}, Z", out(reg) byte, in("Z") address, options(readonly, nostack)) };
        byte
    }
}

#[avr_device::entry]
fn main() -> ! {
    let chip = Peripherals::take().unwrap();
    // Do this first: after a watchdog reset the watchdog is still running, with a 16 ms timeout.
    let board = Uno::start(&chip.CPU, &chip.WDT, &chip.TC1);
    let (tx, led) = (Tx::start(chip.USART0), Led::new(chip.PORTB));
    // SAFETY: this is outside any critical section.
    unsafe { avr_device::interrupt::enable() };
    Firmware { board, tx, led, inbox: &INBOX, server: SERVER.take() }.serve()
}

#[avr_device::interrupt(atmega328p)]
fn TIMER1_OVF() {}

#[avr_device::interrupt(atmega328p)]
fn USART_RX() {
    if INBOX.take_from(&mut Rx) == Then::Mask {
        Rx::set_listening(false);
    }
}

/// Waits for the watchdog.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        avr_device::asm::nop();
    }
}
