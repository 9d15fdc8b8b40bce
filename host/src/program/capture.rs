//! The end of what a program writes to a pipe.

use std::io::{self, PipeWriter, Read};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

const KEPT_BYTES: usize = 2 << 10;
/// How long to wait for the end of the pipe, which a stray child may hold open.
const WAIT: Duration = Duration::from_secs(1);

/// The last bytes that have come through a pipe, which a thread drains.
pub struct Tail {
    kept: Arc<Mutex<Vec<u8>>>,
    closed: mpsc::Receiver<()>,
}

impl Tail {
    /// Also returns the pipe's other end.
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let (mut pipe, writer) = io::pipe()?;
        let (kept, (on_close, closed)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let tail = Self { kept: Arc::clone(&kept), closed };
        std::thread::Builder::new().spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(len @ 1..) = pipe.read(&mut chunk) {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend(&chunk[..len]);
                let excess = kept.len().saturating_sub(KEPT_BYTES);
                kept.drain(..excess);
            }
            on_close.send(())
        })?;
        Ok((tail, writer))
    }

    /// Waits for the pipe to close, and returns its last text.
    pub fn end(&self) -> String {
        let _ = self.closed.recv_timeout(WAIT);
        String::from_utf8_lossy(&self.kept.lock().unwrap_or_else(PoisonError::into_inner)).into()
    }
}
