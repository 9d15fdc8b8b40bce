//! A stream in memory, and an executor, for the tests of the servers.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake};

use embedded_io::{ErrorKind, ErrorType};

/// A buffered UART: only what is flushed reaches the other end.
#[derive(Clone, Debug, Default)]
pub struct Stream {
    /// `None` is a failed read. After the last one the stream has ended.
    pub input: VecDeque<Option<u8>>,
    /// The most that one write takes.
    pub chunk: usize,
    /// How many writes and flushes succeed.
    pub lifetime: usize,
    /// Whether every async call waits once. Otherwise none does.
    pub is_slow: bool,
    pub buffered: String,
    /// What has been flushed, with a new entry after each read. So an entry is a reply.
    pub flushed: Vec<String>,
    pub is_replying: bool,
}

impl Stream {
    /// A `?` in the text is a failed read.
    pub fn new(text: &str) -> Self {
        let input = text.bytes().map(|byte| (byte != b'?').then_some(byte)).collect();
        Self { input, chunk: usize::MAX, lifetime: usize::MAX, ..Self::default() }
    }

    fn age(&mut self) -> Result<(), ErrorKind> {
        self.lifetime = self.lifetime.checked_sub(1).ok_or(ErrorKind::BrokenPipe)?;
        Ok(())
    }
}

impl ErrorType for Stream {
    type Error = ErrorKind;
}

impl embedded_io::Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        assert_eq!(self.buffered, "", "a reply is flushed before the next read");
        self.is_replying = false;
        let Some(byte) = self.input.pop_front() else { return Ok(0) };
        buffer[0] = byte.ok_or(ErrorKind::Other)?;
        Ok(1)
    }
}

impl embedded_io::Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        // embassy-stm32 refuses a write that is longer than its buffer, instead of taking a part.
        if bytes.len() > 16 {
            return Err(ErrorKind::InvalidInput);
        }
        self.age()?;
        let taken = &bytes[..bytes.len().min(self.chunk)];
        self.buffered += str::from_utf8(taken).unwrap();
        Ok(taken.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.age()?;
        if !self.buffered.is_empty() {
            if !std::mem::replace(&mut self.is_replying, true) {
                self.flushed.push(String::new());
            }
            self.flushed.last_mut().unwrap().extend(self.buffered.drain(..));
        }
        Ok(())
    }
}

async fn wait_once_if(mut must_wait: bool) {
    poll_fn(|context| {
        if std::mem::take(&mut must_wait) {
            context.waker().wake_by_ref();
            return Poll::Pending;
        }
        Poll::Ready(())
    })
    .await;
}

impl embedded_io_async::Read for Stream {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        wait_once_if(self.is_slow).await;
        embedded_io::Read::read(self, buffer)
    }
}

impl embedded_io_async::Write for Stream {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        wait_once_if(self.is_slow).await;
        embedded_io::Write::write(self, bytes)
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        wait_once_if(self.is_slow).await;
        embedded_io::Write::flush(self)
    }
}

#[derive(Default)]
pub struct Woken(AtomicBool);

impl Woken {
    /// Whether the task has been woken since the last call.
    pub fn take(&self) -> bool {
        self.0.swap(false, Ordering::Relaxed)
    }
}

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Polls a future up to `limit` times, and then drops it. Returns its output and the polls that it took.
pub fn poll_at_most<T>(limit: usize, future: impl Future<Output = T>) -> Option<(T, usize)> {
    let (mut future, woken) = (pin!(future), Arc::new(Woken::default()));
    let waker = Arc::clone(&woken).into();
    for polls in 1..=limit {
        if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
            return Some((output, polls));
        }
        assert!(woken.take(), "an executor would never poll it again");
    }
    None
}

/// Polls a future to its end. Returns its output and the polls that it took.
pub fn run<T>(future: impl Future<Output = T>) -> (T, usize) {
    poll_at_most(100_000, future).expect("the future ends")
}
