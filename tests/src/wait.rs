//! Waiting, with a time limit.

use std::thread;
use std::time::{Duration, Instant};

/// The longest wait for anything.
pub const TIMEOUT: Duration = Duration::from_mins(2);

/// Tries until there is a result, or the time is up.
pub fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    while started.elapsed() < TIMEOUT {
        if let Some(result) = attempt() {
            return Some(result);
        }
        thread::sleep(Duration::from_millis(5));
    }
    None
}
