//! The start and the end of what a program writes to a pipe, in bounded memory.

use std::io::{self, PipeWriter, Read};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Instant;

/// How much is kept of the start, and of the end.
const KEPT_BYTES: usize = 4 << 10;
/// Stands for the text that is left out.
const GAP: &[u8] = b"\n...\n";

/// What has come through a pipe, which a thread drains.
pub struct Capture {
    kept: Arc<Mutex<Vec<u8>>>,
    closed: mpsc::Receiver<()>,
}

impl Capture {
    /// Creates a pipe and a thread that reads it. Also returns the writing end, for the child.
    pub fn new() -> io::Result<(Self, PipeWriter)> {
        let (mut pipe, writer) = io::pipe()?;
        let (kept, (on_close, closed)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let capture = Self { kept: Arc::clone(&kept), closed };
        std::thread::Builder::new().spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(len @ 1..) = pipe.read(&mut chunk) {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend(&chunk[..len]);
                if kept.len() > 2 * KEPT_BYTES + GAP.len() {
                    let middle = KEPT_BYTES..kept.len() - KEPT_BYTES;
                    kept.splice(middle, GAP.iter().copied());
                }
            }
            on_close.send(())
        })?;
        Ok((capture, writer))
    }

    /// Waits for the pipe to close, and returns the text. A stray child may hold the pipe open, so
    /// the wait ends at `deadline`.
    pub fn text(&self, deadline: Instant) -> String {
        let _ = self.closed.recv_timeout(deadline.saturating_duration_since(Instant::now()));
        String::from_utf8_lossy(&self.kept.lock().unwrap_or_else(PoisonError::into_inner)).into()
    }
}
