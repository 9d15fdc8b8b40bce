//! Castle on the Raspberry Pi Pico (RP2040), over USB serial and UART0, with the flood solver.

#![no_std]
#![no_main]

mod lines;

use castle::Plan;
use castle::protocol::Server;
use castle_firmware::{BAUD, Board, Firmware};
use cortex_m::peripheral::syst::SystClkSource;
use cortex_m_rt::{ExceptionFrame, exception};
use defmt_rtt as _;
use rp2040_hal::clocks::init_clocks_and_plls;
use rp2040_hal::fugit::{ExtU32, RateExtU32};
use rp2040_hal::gpio::Pins;
use rp2040_hal::pac::{CorePeripherals, Peripherals, RESETS};
use rp2040_hal::uart::{DataBits, StopBits, UartConfig, UartPeripheral};
use rp2040_hal::usb::UsbBus;
use rp2040_hal::{Clock, Sio, Watchdog};
use static_cell::ConstStaticCell;

use crate::lines::INBOX;

/// The second-stage bootloader, which sets up the Pico's flash chip.
// SAFETY: `memory.x` keeps this section for it alone, where the boot ROM looks.
#[unsafe(link_section = ".boot2")]
#[used]
static BOOT2: [u8; 256] = rp2040_boot2::BOOT_LOADER_W25Q080;

static SERVER: ConstStaticCell<Server<Plan>> = ConstStaticCell::new(Server::new(Plan::new()));

const CRYSTAL_HZ: u32 = 12_000_000;

struct Pico<'a>(&'a Watchdog);

impl Board for Pico<'_> {
    const NAME: &'static str = "pico";

    fn listen(&mut self) {
        lines::listen();
    }

    fn sleep(&mut self) {
        cortex_m::asm::wfi();
    }

    fn feed_watchdog(&mut self) {
        self.0.feed();
    }
}

#[rp2040_hal::entry]
fn main() -> ! {
    let (mut chip, mut core) = (Peripherals::take().unwrap(), CorePeripherals::take().unwrap());
    let (mut watchdog, resets) = (Watchdog::new(chip.WATCHDOG), &mut chip.RESETS);
    let (xosc, pll_sys, pll_usb) = (chip.XOSC, chip.PLL_SYS, chip.PLL_USB);
    let clocks = init_clocks_and_plls(
        CRYSTAL_HZ,
        xosc,
        chip.CLOCKS,
        pll_sys,
        pll_usb,
        resets,
        &mut watchdog,
    );
    let clocks = clocks.ok().unwrap();

    // The watchdog keeps running in sleep, so SysTick wakes the loop ten times a second to feed it.
    watchdog.start(1.secs());
    core.SYST.set_clock_source(SystClkSource::Core);
    core.SYST.set_reload(clocks.system_clock.freq().to_Hz() / 10);
    core.SYST.clear_current();
    core.SYST.enable_interrupt();
    core.SYST.enable_counter();

    let pins = Pins::new(chip.IO_BANK0, chip.PADS_BANK0, Sio::new(chip.SIO).gpio_bank0, resets);
    let led = pins.gpio25.into_push_pull_output();
    // `reconfigure` also turns on the pull-ups, so that an unconnected receive pin stays idle.
    let uart = UartPeripheral::new(
        chip.UART0,
        (pins.gpio0.reconfigure(), pins.gpio1.reconfigure()),
        resets,
    );
    let frame = UartConfig::new(BAUD.Hz(), DataBits::Eight, None, StopBits::One);
    let uart = uart.enable(frame, clocks.peripheral_clock.freq()).ok().unwrap();
    prepare_for_erratum_e5(resets);
    let usb = UsbBus::new(chip.USBCTRL_REGS, chip.USBCTRL_DPRAM, clocks.usb_clock, true, resets);

    let tx = lines::start(uart, usb, &watchdog);
    Firmware { board: Pico(&watchdog), tx, led, inbox: &INBOX, server: SERVER.take() }.serve()
}

/// The HAL's workaround for erratum E5 needs SYSINFO and TIMER out of reset, but does not release
/// them. It also needs the pins, which `Pins::new` has released.
fn prepare_for_erratum_e5(resets: &RESETS) {
    resets.reset().modify(|_, reset| reset.sysinfo().clear_bit().timer().clear_bit());
    while resets.reset_done().read().sysinfo().bit_is_clear() {}
    while resets.reset_done().read().timer().bit_is_clear() {}
}

#[exception]
fn SysTick() {}

/// The watchdog resets the chip within a second, which leaves a probe time to read the log.
#[exception]
unsafe fn HardFault(frame: &ExceptionFrame) -> ! {
    defmt::error!("hard fault at {=u32:#x}", frame.pc());
    loop {
        cortex_m::asm::wfi();
    }
}

/// Only start-up, the USB stack and the logger have panics. This raises a hard fault.
/// It ignores the message, so that the text and the formatting code stay out of flash.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::asm::udf()
}
