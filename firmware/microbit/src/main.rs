//! Castle on the BBC micro:bit v1 (nRF51822), over its USB serial port, with the flood solver.

#![no_std]
#![no_main]

mod uart;

use castle::Plan;
use castle::protocol::Server;
use castle_firmware::{Board, Firmware, Inbox, Then};
use cortex_m::peripheral::{NVIC, SCB};
use cortex_m_rt::{ExceptionFrame, entry, exception};
use defmt_rtt as _;
use nrf51_hal::clocks::Clocks;
use nrf51_hal::gpio::{Level, p0};
use nrf51_hal::pac::{Interrupt, Peripherals, WDT, interrupt};
use static_cell::ConstStaticCell;

use crate::uart::{Rx, Tx};

static INBOX: Inbox = Inbox::new();
static SERVER: ConstStaticCell<Server<Plan>> = ConstStaticCell::new(Server::new(Plan::new()));

/// One second of the watchdog's 32,768 Hz clock. Even a flood takes far less time than that.
const WATCHDOG_TICKS: u32 = 32_768;

struct Microbit(WDT);

impl Microbit {
    /// The watchdog pauses in sleep, so an idle board needs no timer to wake it.
    fn with_watchdog(watchdog: WDT) -> Self {
        watchdog.config.write(|w| w.sleep().pause().halt().pause());
        // SAFETY: any reload value is valid, and writing 1 starts a task.
        unsafe {
            watchdog.crv.write(|w| w.bits(WATCHDOG_TICKS));
            watchdog.tasks_start.write(|w| w.bits(1));
        }
        Self(watchdog)
    }
}

impl Board for Microbit {
    const NAME: &'static str = "microbit";

    fn listen(&mut self) {
        Rx::listen();
    }

    fn sleep(&mut self) {
        cortex_m::asm::wfi();
    }

    fn feed_watchdog(&mut self) {
        self.0.rr[0].write(|w| w.rr().reload());
    }
}

#[entry]
fn main() -> ! {
    let chip = Peripherals::take().unwrap();
    let board = Microbit::with_watchdog(chip.WDT);
    // The internal oscillator is not accurate enough for a UART.
    let _clocks = Clocks::new(chip.CLOCK).enable_ext_hfosc();

    let pins = p0::Parts::new(chip.GPIO);
    let tx_pin = pins.p0_24.into_push_pull_output(Level::High).degrade();
    let rx_pin = pins.p0_25.into_floating_input().degrade();
    let tx = Tx::start(chip.UART0, &tx_pin, &rx_pin);
    // The display's top left LED lies between row 1, which drives it, and column 1.
    let _column = pins.p0_04.into_push_pull_output(Level::Low);
    let led = pins.p0_13.into_push_pull_output(Level::Low);

    // SAFETY: no critical section in this firmware relies on masking this interrupt in the NVIC.
    unsafe { NVIC::unmask(Interrupt::UART0) };
    Firmware { board, tx, led, inbox: &INBOX, server: SERVER.take() }.serve()
}

#[interrupt]
fn UART0() {
    if INBOX.take_from(&mut Rx) == Then::Mask {
        Rx::mask();
    }
}

/// If this handler itself faults, as it does after a stack overflow, the core locks up. That also
/// resets the chip.
#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    defmt::error!("hard fault at {=u32:#x}", frame.pc());
    // A reset clears the log, so a probe gets at least 100 ms at 16 MHz to read it.
    cortex_m::asm::delay(1_600_000);
    SCB::sys_reset()
}

/// Only start-up and the logger have panics. This raises a hard fault.
/// It ignores the message, so that the text and the formatting code stay out of flash.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::asm::udf()
}
