//! How a run of a program has ended.

use std::process::ExitStatus;
use std::time::Duration;

/// The most that a program may write as its answer.
pub const MAX_OUTPUT: u64 = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    /// It has exceeded this limit.
    TooSlow(Duration),
    TooMuchOutput,
}

impl Ending {
    /// What is wrong with this ending, unless the program has exited with status 0.
    pub fn fault(self) -> Option<String> {
        Some(match self {
            Self::Exited(status) if status.success() => return None,
            Self::Exited(status) => match status.code().and_then(windows_crash) {
                Some(crash) => format!("it crashed ({status}) with {crash}"),
                None => format!("it ended with {status}"),
            },
            Self::TooSlow(limit) => format!("it took more than {limit:?}; --time sets that limit"),
            Self::TooMuchOutput => format!("it wrote more than {} KiB", MAX_OUTPUT >> 10),
        })
    }
}

/// Windows reports a crash as an exit code. No exit code on Unix is this large.
fn windows_crash(code: i32) -> Option<&'static str> {
    match code.cast_unsigned() {
        0xC000_0005 => Some("an access violation, such as an index out of bounds"),
        0xC000_008E | 0xC000_0094 => Some("a division by zero"),
        0xC000_00FD => Some(
            "a stack overflow; Windows gives a program a smaller stack than most judges do, so deep \
             recursion may still pass there",
        ),
        _ => None,
    }
}
