//! A fault in a castle's text, and its place.

use core::fmt;

use crate::Cause;

/// A place in the text. Both counts stop at `usize::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Place {
    /// Counted from 1. LF, CRLF and CR each end a line.
    pub line: usize,
    /// Counted from 1, in bytes, without a byte-order mark. Only ASCII can precede an error on its
    /// line, so this is also the position in characters.
    pub column: usize,
}

/// A fault in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ReadError {
    /// The invalid byte, or the start of the invalid number.
    pub place: Place,
    /// What is wrong there.
    pub cause: Cause,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.place.line, self.place.column, self.cause)
    }
}

impl core::error::Error for ReadError {}
