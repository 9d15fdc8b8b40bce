//! The stored castle, its rooms, the judges and their verdicts, and the limits. Nothing here does I/O.

pub mod floor;
pub mod judge;
pub mod limits;
pub mod survey;
pub mod sweep;
pub mod verdict;
