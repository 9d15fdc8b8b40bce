//! The serving loop, which all the boards share.
//!
//! A board's receive interrupt calls [`Inbox::take_from`], and its `main` ends in
//! [`Firmware::serve`]. It supplies the fields of a [`Firmware`], and an implementation of
//! `critical-section`. The feature `defmt` turns on the log.

#![no_std]
#![forbid(unsafe_code)]

mod inbox;

use castle::Solver;
use castle::protocol::{Reply, Server, Status};
use embedded_hal::digital::OutputPin;
use embedded_hal_nb::nb;
use embedded_hal_nb::serial::Write;

pub use crate::inbox::{Inbox, Then};

/// The line's speed, at 8 data bits, no parity and 1 stop bit.
pub const BAUD: u32 = 115_200;

/// Bytes between two changes of the LED: 11 blinks a second at full line rate. It is used as a
/// bit mask, so it must be a power of two.
const BYTES_PER_LED_TOGGLE: u16 = 512;

/// What the loop needs from a chip, in addition to the `embedded-hal` traits.
pub trait Board {
    /// The board's name for the banner.
    const NAME: &'static str;

    /// Unmasks the receive interrupt. Called with interrupts off.
    fn listen(&mut self);

    /// Sleeps until an interrupt is due. Called with interrupts off, so that one which comes just
    /// before the sleep still ends it.
    fn sleep(&mut self);

    /// Called in each iteration of the loop.
    fn feed_watchdog(&mut self) {}

    /// A byte of [`Reply::TEXT`]. An AVR overrides this to read flash, and so saves a copy in RAM.
    fn reply_text(index: usize) -> u8 {
        Reply::TEXT[index]
    }
}

/// Everything that serves castles on one board.
pub struct Firmware<'a, B, T, L, S> {
    /// The chip.
    pub board: B,
    /// The UART's sending half.
    pub tx: T,
    /// Lit when high: dark when idle, flashing as a castle arrives, and steady after an error.
    pub led: L,
    /// Filled by the receive interrupt.
    pub inbox: &'a Inbox,
    /// The protocol, and the solver.
    pub server: &'a mut Server<S>,
}

impl<B: Board, T: Write, L: OutputPin, S: Solver> Firmware<'_, B, T, L, S> {
    /// Sends the banner, and then answers castles for ever.
    pub fn serve(mut self) -> ! {
        self.serve_while(|| true);
        unreachable!()
    }

    /// Sends the banner, and then serves for as long as `go_on` returns `true`. Each iteration takes
    /// one byte, or sleeps. This lets a test end the loop.
    pub fn serve_while(&mut self, mut go_on: impl FnMut() -> bool) {
        let banner = self.server.restart();
        self.send(&banner);
        let mut bytes_in_castle = 0_u16;
        while go_on() {
            self.board.feed_watchdog();
            let Some(byte) = self.next_byte() else { continue };
            bytes_in_castle = bytes_in_castle.wrapping_add(1);
            if let Some(reply) = &self.server.receive(byte) {
                self.send(reply);
            }

            let lit = match self.server.status() {
                Status::Idle => {
                    bytes_in_castle = 0;
                    false
                }
                Status::Reading => bytes_in_castle & BYTES_PER_LED_TOGGLE == 0,
                Status::Failed => true,
            };
            // An LED error is not worth stopping for.
            let _ = self.led.set_state(lit.into());
        }
    }

    fn next_byte(&mut self) -> Option<u8> {
        critical_section::with(|section| {
            let byte = self.inbox.pop(section);
            self.board.listen();
            if byte.is_none() {
                self.board.sleep();
            }
            byte
        })
    }

    #[inline(never)] // Keeps its stack frame and its registers out of the loop.
    fn send(&mut self, reply: &Reply) {
        #[cfg(feature = "defmt")]
        log(reply);
        // A byte that cannot be sent spoils the checksum, and the client asks again.
        reply.write_from(B::reply_text, B::NAME, |byte| drop(nb::block!(self.tx.write(byte))));
    }
}

#[cfg(feature = "defmt")]
#[inline(never)] // Inlining would take 160 more bytes of flash on a Cortex-M0.
fn log(reply: &Reply) {
    match reply {
        Reply::Solved(answer, _) => defmt::info!("solved: {}", answer),
        Reply::Failed(error) => defmt::warn!("refused: {}", error),
        _ => defmt::info!("ready"),
    }
}
