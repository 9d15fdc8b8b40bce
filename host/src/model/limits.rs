//! How large a castle the command takes.

use castle::{Limit, Size, Solver, SweepOf, Wide};
use indicatif::HumanCount;

/// What the contest's statements allow.
pub const CONTEST: Limit = Limit(Size::new(50, 50));
/// A castle that is kept in memory.
pub const STORED: Limit = Limit(Size::new(250, 250));
/// A castle that is solved or generated row by row.
pub const STREAMED: Limit = Sweep::LIMIT;

pub const MAX_WIDTH: usize = 100_000;
pub type Sweep = SweepOf<MAX_WIDTH, { Limit::CELLS as usize }, Wide>;

/// The message for a size past a limit.
pub fn out_of_range(limit: Limit) -> String {
    let limit = if limit == STREAMED {
        let [width, cells] = [limit.0.width, Limit::CELLS].map(|count| HumanCount(count.into()));
        format!("a width of {width} and {cells} cells")
    } else {
        limit.to_string()
    };
    format!("a castle's size must be from 1x1 up to {limit}")
}
