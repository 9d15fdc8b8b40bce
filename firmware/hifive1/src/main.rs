//! Castle on the `HiFive1` Rev B (FE310-G002), over its USB serial port, with the flood solver.

#![no_std]
#![no_main]
#![allow(missing_docs, reason = "riscv-rt's macros make their functions public")]

use castle::Plan;
use castle::protocol::Server;
use castle_firmware::{BAUD, Board, Firmware, Inbox, Then};
use defmt_rtt as _;
use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{ErrorKind, ErrorType, Read};
use hifive1::hal::DeviceResources;
use hifive1::hal::e310x::interrupt::{ExternalInterrupt, Priority};
use hifive1::hal::e310x::{PLIC, Uart0, Wdog, uart0};
use hifive1::hal::prelude::*;
use hifive1::hal::serial::Serial;
use static_cell::ConstStaticCell;

static INBOX: Inbox = Inbox::new();
static SERVER: ConstStaticCell<Server<Plan>> = ConstStaticCell::new(Server::new(Plan::new()));

/// UART0's receiving half. It has no state, so the interrupt handler can create its own.
///
/// This UART has no error flags: lost bytes show only as a bad castle or a wrong checksum.
struct Rx;

impl Rx {
    fn registers() -> &'static uart0::RegisterBlock {
        // SAFETY: the registers always exist, and the sending half touches neither RXDATA nor IE.
        unsafe { &*Uart0::ptr() }
    }

    fn set_listening(on: bool) {
        Self::registers().ie().write(|w| w.rxwm().bit(on));
    }
}

impl ErrorType for Rx {
    type Error = ErrorKind;
}

impl Read for Rx {
    fn read(&mut self) -> nb::Result<u8, ErrorKind> {
        let data = Self::registers().rxdata().read();
        if data.empty().bit() { Err(nb::Error::WouldBlock) } else { Ok(data.data().bits()) }
    }
}

struct HiFive1;

impl Board for HiFive1 {
    const NAME: &'static str = "hifive1";

    fn listen(&mut self) {
        Rx::set_listening(true);
    }

    fn sleep(&mut self) {
        riscv::asm::wfi();
    }
}

#[riscv_rt::entry]
fn main() -> ! {
    let DeviceResources { peripherals: chip, pins, .. } = DeviceResources::take().unwrap();
    let clocks = hifive1::clock::configure(chip.PRCI, chip.AONCLK, 64.mhz().into());
    let uart_pins = (pins.pin17.into_iof0(), pins.pin16.into_iof0());
    let (tx, _) = Serial::new(chip.UART0, uart_pins, BAUD.bps(), clocks).split();
    // The red LED lights when its pin is low.
    let led = pins.pin22.into_inverted_output();

    // The PLIC's state is undefined after a reset.
    PLIC::ctx0().enables().disable_all::<ExternalInterrupt>();
    // SAFETY: no critical section in this firmware relies on the PLIC's priorities or masks.
    unsafe {
        PLIC::priorities().set_priority(ExternalInterrupt::UART0, Priority::P1);
        PLIC::ctx0().threshold().set_threshold(Priority::P0);
        PLIC::ctx0().enables().enable(ExternalInterrupt::UART0);
        PLIC::enable();
        riscv::interrupt::enable();
    }
    Firmware { board: HiFive1, tx, led, inbox: &INBOX, server: SERVER.take() }.serve()
}

#[riscv_rt::external_interrupt(ExternalInterrupt::UART0)]
fn uart0_interrupt() {
    if INBOX.take_from(&mut Rx) == Then::Mask {
        Rx::set_listening(false);
    }
}

// SAFETY: nothing else has this name. `build.rs` makes it the handler for access faults, misaligned
// accesses and illegal instructions.
#[unsafe(no_mangle)]
extern "C" fn on_exception(_: &riscv_rt::TrapFrame) -> ! {
    // Do this first, so that the reset happens even if the logger is what failed.
    reset_soon();
    defmt::error!("exception at {=usize:#x}", riscv::register::mepc::read());
    halt()
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    reset_soon();
    halt()
}

/// The chip has no reset request, so this sets the watchdog to expire in a tenth of a second.
fn reset_soon() {
    const KEY: u32 = 0x0051_F15E;
    const FOOD: u32 = 0x0D09_F00D;
    // SAFETY: nothing else uses the watchdog. Each write to it must follow the key.
    unsafe {
        let watchdog = &*Wdog::ptr();
        watchdog.wdogkey().write(|w| w.bits(KEY));
        watchdog.wdogcmp().write(|w| w.value().bits(3277));
        // A reset does not clear the count, so without this the watchdog may expire at once.
        watchdog.wdogkey().write(|w| w.bits(KEY));
        watchdog.wdogfeed().write(|w| w.bits(FOOD));
        watchdog.wdogkey().write(|w| w.bits(KEY));
        watchdog.wdogcfg().write(|w| w.rsten().set_bit().enalways().set_bit());
    }
}

fn halt() -> ! {
    riscv::interrupt::disable();
    loop {
        riscv::asm::wfi();
    }
}
