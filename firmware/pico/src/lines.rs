//! UART0 and USB serial as one line. Both fill the inbox, and a reply goes to the one that received last.

use core::cell::RefCell;
use core::convert::Infallible;

use castle_firmware::{Inbox, Then};
use cortex_m::peripheral::NVIC;
use critical_section::Mutex;
use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{ErrorType, Read, Write};
use rp2040_hal::Watchdog;
use rp2040_hal::gpio::bank0::{Gpio0, Gpio1};
use rp2040_hal::gpio::{FunctionUart, Pin, PullUp};
use rp2040_hal::pac::{Interrupt, UART0, interrupt};
use rp2040_hal::uart::{Enabled, UartPeripheral};
use rp2040_hal::usb::UsbBus;
use static_cell::StaticCell;
use usb_device::bus::UsbBusAllocator;
use usb_device::prelude::*;
use usbd_serial::{SerialPort, USB_CLASS_CDC};

pub static INBOX: Inbox = Inbox::new();
static LINES: Mutex<RefCell<Option<Lines>>> = Mutex::new(RefCell::new(None));

/// The ID that pid.codes sets aside for tests. A product needs its own.
const USB_ID: UsbVidPid = UsbVidPid(0x1209, 0x0001);

type Uart = UartPeripheral<
    Enabled,
    UART0,
    (Pin<Gpio0, FunctionUart, PullUp>, Pin<Gpio1, FunctionUart, PullUp>),
>;

struct Lines {
    uart: Uart,
    device: UsbDevice<'static, UsbBus>,
    serial: SerialPort<'static, UsbBus>,
    usb_spoke_last: bool,
    /// Whether the last read from USB found nothing.
    usb_is_drained: bool,
}

/// Starts both lines. They receive once [`listen`] is called.
pub fn start(mut uart: Uart, usb: UsbBus, watchdog: &Watchdog) -> Tx<'_> {
    static BUS: StaticCell<UsbBusAllocator<UsbBus>> = StaticCell::new();
    let bus = BUS.init(UsbBusAllocator::new(usb));
    let serial = SerialPort::new(bus);
    let device = UsbDeviceBuilder::new(bus, USB_ID).device_class(USB_CLASS_CDC);
    let device = device.max_packet_size_0(64).ok().unwrap();
    let device =
        device.strings(&[StringDescriptors::default().product("Castle")]).ok().unwrap().build();
    uart.enable_rx_interrupt();
    let lines = Lines { uart, device, serial, usb_spoke_last: false, usb_is_drained: true };
    critical_section::with(|section| *LINES.borrow_ref_mut(section) = Some(lines));
    Tx(watchdog)
}

/// Unmasks both interrupts.
pub fn listen() {
    // Bytes that wait in the USB stack's buffer raise no interrupt of their own.
    with_lines(|lines| (!lines.usb_is_drained).then(|| lines.serve_usb()));
    // SAFETY: no critical section here works by masking these interrupts in the NVIC.
    unsafe {
        NVIC::unmask(Interrupt::UART0_IRQ);
        NVIC::unmask(Interrupt::USBCTRL_IRQ);
    }
}

fn with_lines<T>(work: impl FnOnce(&mut Lines) -> T) -> Option<T> {
    critical_section::with(|section| LINES.borrow_ref_mut(section).as_mut().map(work))
}

#[interrupt]
fn UART0_IRQ() {
    with_lines(|lines| {
        lines.usb_spoke_last &= !lines.uart.uart_is_readable();
        if INBOX.take_from(&mut lines.uart) == Then::Mask {
            NVIC::mask(Interrupt::UART0_IRQ);
        }
    });
}

/// While this is masked the host is told to wait, so USB loses nothing at any speed.
#[interrupt]
fn USBCTRL_IRQ() {
    if with_lines(Lines::serve_usb) == Some(Then::Mask) {
        NVIC::mask(Interrupt::USBCTRL_IRQ);
    }
}

impl Lines {
    /// Answers the host, and moves what it has sent to the inbox.
    fn serve_usb(&mut self) -> Then {
        self.device.poll(&mut [&mut self.serial]);
        self.usb_is_drained = false;
        while !self.usb_is_drained {
            if INBOX.take_from(&mut UsbRx(self)) == Then::Mask {
                return Then::Mask;
            }
        }
        Then::Listen
    }
}

struct UsbRx<'a>(&'a mut Lines);

impl ErrorType for UsbRx<'_> {
    type Error = Infallible;
}

impl Read for UsbRx<'_> {
    fn read(&mut self) -> nb::Result<u8, Infallible> {
        let mut byte = [0];
        self.0.usb_is_drained = self.0.serial.read(&mut byte) != Ok(1);
        self.0.usb_spoke_last |= !self.0.usb_is_drained;
        if self.0.usb_is_drained { Err(nb::Error::WouldBlock) } else { Ok(byte[0]) }
    }
}

/// The sending half of both lines.
pub struct Tx<'a>(&'a Watchdog);

impl ErrorType for Tx<'_> {
    type Error = Infallible;
}

impl Write for Tx<'_> {
    fn write(&mut self, byte: u8) -> nb::Result<(), Infallible> {
        let is_done = with_lines(|lines| {
            if !lines.usb_spoke_last {
                return lines.uart.write(byte).is_ok();
            }
            // A slow host must not trip the watchdog, and the interrupt may be masked meanwhile.
            self.0.feed();
            let _ = lines.serve_usb();
            let is_open = lines.device.state() == UsbDeviceState::Configured && lines.serial.dtr();
            lines.serial.write(&[byte]).is_ok() || !is_open
        });
        if is_done == Some(false) { Err(nb::Error::WouldBlock) } else { Ok(()) }
    }

    /// Both lines drain their buffers without help.
    fn flush(&mut self) -> nb::Result<(), Infallible> {
        Ok(())
    }
}
