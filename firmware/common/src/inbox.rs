//! The queue between the receive interrupt and the serving loop.

use core::cell::RefCell;

use castle::protocol::LINE_ERROR;
use critical_section::{CriticalSection, Mutex};
use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{Error, ErrorKind, Read};
use heapless::Deque;

/// Received bytes, with [`LINE_ERROR`] wherever the UART lost or damaged some.
pub struct Inbox(Mutex<RefCell<Deque<u8, { Inbox::CAPACITY }>>>);

/// What the interrupt handler should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum Then {
    /// Nothing.
    Listen,
    /// Mask the interrupt, until [`Board::listen`](crate::Board::listen). The inbox is full, and a
    /// byte left in the UART is either read later or reported as an overrun.
    Mask,
}

impl Inbox {
    /// At least twice the deepest backlog that a castle at full line rate causes on any board.
    pub const CAPACITY: usize = 128;

    /// An empty inbox.
    #[expect(clippy::new_without_default, reason = "an inbox belongs in a static")]
    pub const fn new() -> Self {
        Self(Mutex::new(RefCell::new(Deque::new())))
    }

    /// Moves one byte, or one error, from the UART to the inbox. Call it in the receive interrupt.
    pub fn take_from(&self, uart: &mut impl Read) -> Then {
        critical_section::with(|section| {
            let mut queue = self.0.borrow_ref_mut(section);
            if queue.is_full() {
                return Then::Mask;
            }
            let byte = match uart.read() {
                Ok(byte) => byte,
                Err(nb::Error::WouldBlock) => return Then::Listen,
                Err(nb::Error::Other(error)) => {
                    // After an overrun, the FIFO still holds bytes from before the loss. They are
                    // discarded, so that `LINE_ERROR` is queued where the loss happened. Otherwise
                    // it could come before the damaged castle starts, where it would be ignored.
                    while error.kind() == ErrorKind::Overrun && uart.read().is_ok() {}
                    LINE_ERROR
                }
            };
            queue.push_back(byte).map_or(Then::Mask, |()| Then::Listen)
        })
    }

    pub(crate) fn pop(&self, section: CriticalSection<'_>) -> Option<u8> {
        self.0.borrow_ref_mut(section).pop_front()
    }
}
