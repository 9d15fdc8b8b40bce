//! The smallest firmware: it polls the UART, and answers each castle.

#![no_std]
#![no_main]

#[expect(dead_code, reason = "this uses no interrupt")]
#[path = "../src/uart.rs"]
mod uart;

use core::fmt::Write as _;

use castle::{Event, Plan, Reader, Solver};
use embedded_hal_nb::nb::block;
use embedded_hal_nb::serial::{Read, Write};
use nrf51_hal::gpio::{Level, p0};

#[cortex_m_rt::entry]
fn main() -> ! {
    let chip = nrf51_hal::pac::Peripherals::take().unwrap();
    let _clocks = nrf51_hal::Clocks::new(chip.CLOCK).enable_ext_hfosc();
    let pins = p0::Parts::new(chip.GPIO);
    let tx_pin = pins.p0_24.into_push_pull_output(Level::High).degrade();
    let mut tx = uart::Tx::start(chip.UART0, &tx_pin, &pins.p0_25.into_floating_input().degrade());
    let out: &mut dyn Write<Error = _> = &mut tx;

    let (mut reader, mut plan) = (Reader::new(), Plan::new());
    writeln!(out, "send a castle").unwrap();
    loop {
        // A line error becomes a NUL, which the reader refuses.
        let byte = block!(uart::Rx.read()).unwrap_or(0);
        match reader.push(byte, &mut plan) {
            Ok(Some(Event::Castle)) => writeln!(out, "{}", plan.finish().unwrap()).unwrap(),
            Ok(_) => {}
            Err(error) => {
                writeln!(out, "error: {error}").unwrap();
                reader = Reader::new();
            }
        }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::asm::udf()
}
