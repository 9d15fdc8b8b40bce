//! Castle under Embassy on a Raspberry Pi Pico: one task serves UART0 and runs a tick of 1 ms.

#![no_std]
#![no_main]

use castle::Plan;
use castle::protocol::Server;
use embassy_executor::Spawner;
use embassy_futures::select::{Either, select};
use embassy_rp::gpio::{Level, Output};
use embassy_rp::peripherals::UART0;
use embassy_rp::uart::{BufferedInterruptHandler, BufferedUart, Config};
use embassy_time::{Duration, Ticker};
use panic_halt as _;
use static_cell::ConstStaticCell;

embassy_rp::bind_interrupts!(struct Irqs {
    UART0_IRQ => BufferedInterruptHandler<UART0>;
});

static SERVER: ConstStaticCell<Server<Plan>> = ConstStaticCell::new(Server::new(Plan::new()));
static TX_BUFFER: ConstStaticCell<[u8; 16]> = ConstStaticCell::new([0; 16]);
static RX_BUFFER: ConstStaticCell<[u8; 128]> = ConstStaticCell::new([0; 128]);

#[embassy_executor::main]
async fn main(_spawner: Spawner) {
    let chip = embassy_rp::init(embassy_rp::config::Config::default());
    let mut led = Output::new(chip.PIN_25, Level::Low);
    let config = Config::default(); // 115,200 baud, 8N1
    let (tx, rx) = (TX_BUFFER.take(), RX_BUFFER.take());
    let mut uart = BufferedUart::new(chip.UART0, chip.PIN_0, chip.PIN_1, Irqs, tx, rx, config);
    // The HAL turns the pull resistors off, so an unconnected receive pin would float.
    embassy_rp::pac::PADS_BANK0.gpio(1).modify(|pad| pad.set_pue(true));

    let server = SERVER.take();
    server.queue_banner();
    let (mut ticker, mut millisecond) = (Ticker::every(Duration::from_millis(1)), 0);
    loop {
        // Each tick drops the server's future, which loses nothing.
        match select(ticker.next(), server.serve_next_async(&mut uart, "embassy")).await {
            // A control loop would run here, even while a castle is being flooded.
            Either::First(()) => millisecond = (millisecond + 1) % 1000,
            // This has the reply that was sent, or an error after a long run of line errors.
            Either::Second(_result) => continue,
        }
        led.set_level((millisecond < 500).into());
    }
}
