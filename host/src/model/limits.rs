//! How large a castle the command takes.

use castle::{Limit, Size, Solver};

use super::sweep::Sweep;

/// What the contest's statements allow.
pub const CONTEST: Limit = Limit(Size::new(50, 50));
/// The largest castle that is kept in memory.
pub const STORED: Limit = Limit(Size::new(250, 250));
/// The largest castle that is solved or generated row by row.
pub const STREAMED: Limit = Sweep::LIMIT;
