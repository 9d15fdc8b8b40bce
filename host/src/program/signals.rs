//! The signals that ask this process to end. A program in its own process group does not get them.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub struct Interruption(Arc<AtomicBool>);

impl Interruption {
    /// Catches Ctrl-C, Ctrl-\, a request to terminate, and a hang-up unless `nohup` has turned that off.
    pub fn catch() -> io::Result<Self> {
        let flag = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&flag))?;
        }
        #[cfg(unix)]
        if !ignores_hang_up() {
            signal_hook::flag::register(signal_hook::consts::SIGHUP, Arc::clone(&flag))?;
        }
        Ok(Self(flag))
    }

    pub fn has_come(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Whether this process ignores SIGHUP, as it does under `nohup`.
///
/// Asking the system would need `unsafe`. Instead, a child sends the signal to itself, since a child
/// inherits an ignored signal.
#[cfg(unix)]
fn ignores_hang_up() -> bool {
    let probe = std::process::Command::new("/bin/sh").args(["-c", "kill -HUP $$"]).output();
    probe.is_ok_and(|probe| probe.status.success())
}
