//! How large a castle the command takes.

use castle::{Limit, Size, Solver, SweepOf, Wide};

/// What the contest's statements allow.
pub const CONTEST: Limit = Limit(Size::new(50, 50));
/// The largest castle that is kept in memory.
pub const STORED: Limit = Limit(Size::new(250, 250));
/// The largest castle that is solved or generated row by row.
pub const STREAMED: Limit = Sweep::LIMIT;

pub const MAX_WIDTH: usize = 100_000;
pub type Sweep = SweepOf<MAX_WIDTH, { Limit::CELLS as usize }, Wide>;
