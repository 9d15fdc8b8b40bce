//! UART0 through its registers. The HAL's driver reports no receive errors, and sends a stray byte
//! at start-up whose completion it then waits for.

use core::convert::Infallible;

use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{ErrorKind, ErrorType, Read, Write};
use nrf51_hal::gpio::{Floating, Input, Output, Pin, PushPull};
use nrf51_hal::pac::{UART0, uart0};

const _: () = assert!(castle_firmware::BAUD == 115_200);

/// The sending half.
pub struct Tx {
    uart: UART0,
    sending: bool,
}

impl Tx {
    /// Starts both halves. The 16 MHz crystal must be running.
    pub fn start(uart: UART0, tx: &Pin<Output<PushPull>>, rx: &Pin<Input<Floating>>) -> Self {
        // SAFETY: the pins are real ones, set up as the UART needs, and writing 1 starts a task.
        unsafe {
            uart.pseltxd.write(|w| w.bits(tx.psel_bits()));
            uart.pselrxd.write(|w| w.bits(rx.psel_bits()));
            uart.baudrate.write(|w| w.baudrate().baud115200());
            uart.enable.write(|w| w.enable().enabled());
            uart.tasks_starttx.write(|w| w.bits(1));
            uart.tasks_startrx.write(|w| w.bits(1));
        }
        Self { uart, sending: false }
    }
}

impl ErrorType for Tx {
    type Error = Infallible;
}

impl Write for Tx {
    fn write(&mut self, byte: u8) -> nb::Result<(), Infallible> {
        self.flush()?;
        self.uart.events_txdrdy.reset();
        // SAFETY: any byte may be sent.
        self.uart.txd.write(|w| unsafe { w.txd().bits(byte) });
        self.sending = true;
        Ok(())
    }

    fn flush(&mut self) -> nb::Result<(), Infallible> {
        let busy = self.sending && self.uart.events_txdrdy.read().bits() == 0;
        if busy { Err(nb::Error::WouldBlock) } else { Ok(()) }
    }
}

/// The receiving half. It has no state, so the interrupt handler can create its own.
pub struct Rx;

impl Rx {
    fn registers() -> &'static uart0::RegisterBlock {
        // SAFETY: the registers always exist, and `Tx` touches none of the registers used here.
        unsafe { &*UART0::ptr() }
    }

    pub fn listen() {
        Self::registers().intenset.write(|w| w.rxdrdy().set().error().set());
    }

    pub fn mask() {
        Self::registers().intenclr.write(|w| w.rxdrdy().clear().error().clear());
    }
}

impl ErrorType for Rx {
    type Error = ErrorKind;
}

impl Read for Rx {
    fn read(&mut self) -> nb::Result<u8, ErrorKind> {
        let uart = Self::registers();
        if uart.events_error.read().bits() != 0 {
            uart.events_error.reset();
            let sources = uart.errorsrc.read();
            // SAFETY: writing a source's bit back clears it.
            uart.errorsrc.write(|w| unsafe { w.bits(sources.bits()) });
            let overrun = sources.overrun().is_present();
            return Err(if overrun { ErrorKind::Overrun } else { ErrorKind::FrameFormat }.into());
        }
        if uart.events_rxdrdy.read().bits() == 0 {
            return Err(nb::Error::WouldBlock);
        }
        // The event is cleared first, since reading RXD raises it again for the next byte.
        uart.events_rxdrdy.reset();
        Ok(uart.rxd.read().rxd().bits())
    }
}
