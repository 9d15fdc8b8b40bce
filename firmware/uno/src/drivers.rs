//! The UART and the LED as `embedded-hal` devices. No HAL for this chip is on crates.io.

use core::convert::Infallible;

use avr_device::atmega328p::{PORTB, USART0, usart0};
use castle_firmware::BAUD;
use embedded_hal::digital::{self, OutputPin};
use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{ErrorKind, ErrorType, Read, Write};

const CLOCK_HZ: u32 = 16_000_000;

/// The UART's sending half.
pub struct Tx {
    uart: USART0,
    /// TXC0 is never set before the first byte.
    has_sent: bool,
}

impl Tx {
    /// Starts both halves. The frame format after a reset is 8N1.
    pub fn start(uart: USART0) -> Self {
        // At double speed this is 117,647 baud, the same as the board's USB bridge.
        #[expect(clippy::cast_possible_truncation, reason = "it is 16")]
        const DIVISOR: u16 = (CLOCK_HZ / 8 / BAUD - 1) as u16;
        uart.ucsr0a().write(|w| w.u2x0().set_bit());
        uart.ubrr0().write(|w| w.set(DIVISOR));
        Rx::set_listening(false);
        Self { uart, has_sent: false }
    }
}

impl ErrorType for Tx {
    type Error = Infallible;
}

impl Write for Tx {
    fn write(&mut self, byte: u8) -> nb::Result<(), Infallible> {
        if !self.uart.ucsr0a().read().udre0().bit() {
            return Err(nb::Error::WouldBlock);
        }
        // Writing 1 clears TXC0. With an interrupt in between, this could clear the new byte's flag.
        avr_device::interrupt::free(|_| {
            self.uart.udr0().write(|w| w.set(byte));
            self.uart.ucsr0a().write(|w| w.u2x0().set_bit().txc0().set_bit());
        });
        self.has_sent = true;
        Ok(())
    }

    fn flush(&mut self) -> nb::Result<(), Infallible> {
        let is_busy = self.has_sent && !self.uart.ucsr0a().read().txc0().bit();
        if is_busy { Err(nb::Error::WouldBlock) } else { Ok(()) }
    }
}

/// The UART's receiving half. It has no state, so the interrupt handler can create its own.
pub struct Rx;

impl Rx {
    fn registers() -> &'static usart0::RegisterBlock {
        // SAFETY: the registers always exist, and `Tx` neither reads UDR0 nor writes UCSR0B itself.
        unsafe { &*USART0::ptr() }
    }

    pub fn set_listening(on: bool) {
        Self::registers()
            .ucsr0b()
            .write(|w| w.rxen0().set_bit().txen0().set_bit().rxcie0().bit(on));
    }
}

impl ErrorType for Rx {
    type Error = ErrorKind;
}

impl Read for Rx {
    fn read(&mut self) -> nb::Result<u8, ErrorKind> {
        // The flags belong to the byte in UDR0, so they are read before it.
        let status = Self::registers().ucsr0a().read();
        if !status.rxc0().bit() {
            return Err(nb::Error::WouldBlock);
        }
        let byte = Self::registers().udr0().read().bits();
        if status.dor0().bit() {
            Err(ErrorKind::Overrun.into())
        } else if status.fe0().bit() {
            Err(ErrorKind::FrameFormat.into())
        } else {
            Ok(byte)
        }
    }
}

/// The LED marked L, on PB5.
pub struct Led(PORTB);

impl Led {
    pub fn new(port: PORTB) -> Self {
        port.ddrb().write(|w| w.pb5().set_bit());
        Self(port)
    }
}

impl digital::ErrorType for Led {
    type Error = Infallible;
}

impl OutputPin for Led {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.portb().modify(|_, w| w.pb5().clear_bit());
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.portb().modify(|_, w| w.pb5().set_bit());
        Ok(())
    }
}
