//! An async stream in memory. It is refilled between polls, so that the UART is not counted.

use core::cell::{Cell, RefCell};
use core::future::poll_fn;
use core::task::Poll;

use embedded_io_async::{ErrorKind, ErrorType, Read, Write};
use heapless::Deque;

/// This byte in the text makes a read fail.
const FAILED_READ: u8 = 0xFF;

pub struct Stream {
    /// `R` is always ready. `B` is too, but writes one byte at a time. `S` is slow: it writes one
    /// byte at a time, and every call waits once.
    pace: u8,
    /// If a server reads all of this in one poll, its stream ends early, and a reply is missing.
    input: RefCell<Deque<u8, 300>>,
    /// Whether a write has come since the latest read.
    is_replying: Cell<bool>,
    replies: Cell<u32>,
}

impl Stream {
    pub fn new(pace: u8) -> Self {
        Self {
            pace,
            input: RefCell::default(),
            is_replying: Cell::new(false),
            replies: Cell::new(0),
        }
    }

    pub fn refill(&self, text: impl Iterator<Item = u8>) {
        let mut input = self.input.borrow_mut();
        let room = input.capacity() - input.len();
        input.extend(text.take(room));
    }

    pub fn replies(&self) -> u32 {
        self.replies.get()
    }

    async fn wait(&self) {
        let mut must_wait = self.pace == b'S';
        poll_fn(|_| if core::mem::take(&mut must_wait) { Poll::Pending } else { Poll::Ready(()) })
            .await;
    }
}

impl ErrorType for &Stream {
    type Error = ErrorKind;
}

impl Read for &Stream {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        self.wait().await;
        self.is_replying.set(false);
        match self.input.borrow_mut().pop_front() {
            Some(FAILED_READ) => Err(ErrorKind::Other),
            Some(byte) => {
                buffer[0] = byte;
                Ok(1)
            }
            None => Ok(0),
        }
    }
}

impl Write for &Stream {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.wait().await;
        if !self.is_replying.replace(true) {
            self.replies.update(|count| count + 1);
        }
        Ok(if self.pace == b'R' { core::hint::black_box(bytes).len() } else { 1 })
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        self.wait().await;
        Ok(())
    }
}
