//! Castle on the Arduino Uno (`ATmega328P`), over its USB serial port, with the sweep solver.

#![no_std]
#![no_main]
#![allow(missing_docs, reason = "avr-device's macros make their functions public")]
#![feature(abi_avr_interrupt, asm_experimental_arch)]

mod drivers;
mod log;

use core::arch::asm;

use avr_device::atmega328p::Peripherals;
use castle::Sweep;
use castle::protocol::Server;
use castle_firmware::{Board, Firmware, Inbox, Then};
use static_cell::ConstStaticCell;

use crate::drivers::{Led, Rx, Tx};

static INBOX: Inbox = Inbox::new();
static SERVER: ConstStaticCell<Server<Sweep>> = ConstStaticCell::new(Server::new(Sweep::new()));

struct Uno;

impl Board for Uno {
    const NAME: &'static str = "uno";

    fn listen(&mut self) {
        Rx::set_listening(true);
    }

    /// Polls instead, so that one image serves both: QEMU's AVR never gets past a `sleep`, and looks
    /// for an interrupt that it had to hold back only after a `reti`.
    fn sleep(&mut self) {
        // SAFETY: this only turns interrupts on for a moment, and the caller holds nothing that the
        // handler borrows.
        unsafe { asm!("rcall 2f", "rjmp 3f", "2: reti", "3: cli") };
    }
}

#[avr_device::entry]
fn main() -> ! {
    let chip = Peripherals::take().unwrap();
    let (tx, led) = (Tx::start(chip.USART0), Led::new(chip.PORTB));
    // SAFETY: this is outside any critical section.
    unsafe { avr_device::interrupt::enable() };
    Firmware { board: Uno, tx, led, inbox: &INBOX, server: SERVER.take() }.serve()
}

#[avr_device::interrupt(atmega328p)]
fn USART_RX() {
    if INBOX.take_from(&mut Rx) == Then::Mask {
        Rx::set_listening(false);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // SAFETY: the reset vector sets up the stack and every static anew.
    unsafe { asm!("cli", "jmp 0", options(noreturn)) }
}
