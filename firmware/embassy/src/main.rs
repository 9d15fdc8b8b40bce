//! Castle under Embassy on a Raspberry Pi Pico: one task serves UART0, while another blinks the LED.

#![no_std]
#![no_main]

use castle::Plan;
use castle::protocol::Server;
use embassy_executor::Spawner;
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
static TX_BUFFER: ConstStaticCell<[u8; 128]> = ConstStaticCell::new([0; 128]);
static RX_BUFFER: ConstStaticCell<[u8; 128]> = ConstStaticCell::new([0; 128]);

#[embassy_executor::main]
async fn main(spawner: Spawner) {
    let chip = embassy_rp::init(embassy_rp::config::Config::default());
    spawner.spawn(blink(Output::new(chip.PIN_25, Level::Low)).unwrap());

    let config = Config::default(); // 115,200 baud, 8N1
    let (tx, rx) = (TX_BUFFER.take(), RX_BUFFER.take());
    let mut uart = BufferedUart::new(chip.UART0, chip.PIN_0, chip.PIN_1, Irqs, tx, rx, config);
    let server = SERVER.take();
    loop {
        // On a UART this returns only after a long run of line errors, so start again.
        let _ = server.serve_async(&mut uart, "embassy").await;
    }
}

/// Runs every millisecond, as a control loop would, even while a castle is being flooded.
#[embassy_executor::task]
async fn blink(mut led: Output<'static>) {
    let mut ticker = Ticker::every(Duration::from_millis(1));
    for millisecond in (0..1000).cycle() {
        led.set_level((millisecond < 500).into());
        ticker.next().await;
    }
}
