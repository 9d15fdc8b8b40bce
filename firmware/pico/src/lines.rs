//! Serves two serial lines, UART0 and USB, through one inbox. A reply goes to the line that last
//! received a byte. A NUL or a receive error does not switch the line, since plugging in a cable can
//! cause them.

use core::cell::RefCell;
use core::convert::Infallible;

use castle::protocol::LINE_ERROR;
use castle_firmware::{Inbox, Then};
use cortex_m::peripheral::NVIC;
use critical_section::Mutex;
use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{Error as _, ErrorKind, ErrorType, Read, Write};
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum Line {
    Uart,
    Usb,
}

struct Lines {
    uart: Uart,
    device: UsbDevice<'static, UsbBus>,
    serial: SerialPort<'static, UsbBus>,
    received_last: Line,
    /// Follows `received_last`, but only between replies.
    replies_on: Line,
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
    let (received_last, replies_on) = (Line::Uart, Line::Uart);
    let lines = Lines { uart, device, serial, received_last, replies_on, usb_is_drained: true };
    critical_section::with(|section| *LINES.borrow_ref_mut(section) = Some(lines));
    Tx(watchdog)
}

/// Unmasks both interrupts. The loop calls this for each byte, and never inside a reply.
pub fn listen() {
    with_lines(|lines| {
        // Bytes that wait in the USB stack's buffer raise no interrupt of their own.
        if !lines.usb_is_drained {
            lines.serve_usb();
        }
        lines.replies_on = lines.received_last;
    });
    // SAFETY: no critical section in this firmware relies on masking these interrupts in the NVIC.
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
        if INBOX.take_from(&mut Rx(lines, Line::Uart)) == Then::Mask {
            NVIC::mask(Interrupt::UART0_IRQ);
        }
    });
}

/// Masks itself every time, and the loop unmasks it. During a bus reset on RP2040 revisions B0 and
/// B1, the HAL leaves the interrupt raised, which would otherwise starve the loop and trip the
/// watchdog.
///
/// While it is masked the host is told to wait, so USB loses nothing at any speed.
#[interrupt]
fn USBCTRL_IRQ() {
    with_lines(Lines::serve_usb);
    NVIC::mask(Interrupt::USBCTRL_IRQ);
}

impl Lines {
    /// Answers the host, and moves as much of what it has sent as fits to the inbox.
    fn serve_usb(&mut self) {
        self.device.poll(&mut [&mut self.serial]);
        self.usb_is_drained = false;
        while !self.usb_is_drained && INBOX.take_from(&mut Rx(self, Line::Usb)) == Then::Listen {}
    }
}

/// The receiving half of one line.
struct Rx<'a>(&'a mut Lines, Line);

impl ErrorType for Rx<'_> {
    type Error = ErrorKind;
}

impl Read for Rx<'_> {
    fn read(&mut self) -> nb::Result<u8, ErrorKind> {
        let Self(lines, line) = self;
        let received = match line {
            Line::Uart => lines.uart.read().map_err(|error| error.map(|error| error.kind())),
            Line::Usb => {
                let mut byte = [0];
                lines.usb_is_drained = lines.serial.read(&mut byte) != Ok(1);
                if lines.usb_is_drained { Err(nb::Error::WouldBlock) } else { Ok(byte[0]) }
            }
        };
        if received.is_ok_and(|byte| byte != LINE_ERROR) {
            lines.received_last = *line;
        }
        // Noise on the idle line must not spoil a castle on the other.
        if lines.received_last == *line { received } else { Err(nb::Error::WouldBlock) }
    }
}

/// The sending half of both lines.
pub struct Tx<'a>(&'a Watchdog);

impl ErrorType for Tx<'_> {
    type Error = Infallible;
}

impl Tx<'_> {
    /// Calls the closure for the line that the reply uses. Each closure returns whether it is done.
    fn attempt(
        &self,
        on_uart: impl FnOnce(&mut Uart) -> bool,
        on_usb: impl FnOnce(&mut SerialPort<'static, UsbBus>) -> bool,
    ) -> nb::Result<(), Infallible> {
        let is_done = with_lines(|lines| {
            if lines.replies_on == Line::Uart {
                return on_uart(&mut lines.uart);
            }
            // A slow host must not trip the watchdog, and the interrupt may be masked meanwhile.
            self.0.feed();
            lines.serve_usb();
            let is_open = lines.device.state() == UsbDeviceState::Configured && lines.serial.dtr();
            // If no program has the port open, a byte that does not fit is dropped, so that the loop
            // does not wait for ever.
            on_usb(&mut lines.serial) || !is_open
        });
        if is_done == Some(false) { Err(nb::Error::WouldBlock) } else { Ok(()) }
    }
}

impl Write for Tx<'_> {
    fn write(&mut self, byte: u8) -> nb::Result<(), Infallible> {
        self.attempt(|uart| uart.write(byte).is_ok(), |usb| usb.write(&[byte]).is_ok())
    }

    /// On USB the last packet may still wait in the controller, since only the host can fetch it.
    fn flush(&mut self) -> nb::Result<(), Infallible> {
        self.attempt(|uart| uart.flush().is_ok(), |usb| usb.flush().is_ok())
    }
}
