//! The smallest firmware: it polls the UART, and speaks the serial protocol.

#![no_std]
#![no_main]

#[expect(dead_code, reason = "this uses no interrupt")]
#[path = "../src/uart.rs"]
mod uart;

use castle::Plan;
use castle::protocol::{LINE_ERROR, Server};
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

    let mut server = Server::<Plan>::new(Plan::new());
    let mut reply = Some(server.restart());
    loop {
        if let Some(reply) = reply {
            reply.write("smallest", |byte| _ = block!(tx.write(byte)));
        }
        reply = server.receive(block!(uart::Rx.read()).unwrap_or(LINE_ERROR));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::asm::udf()
}
