//! What the command tells its user: diagnostics, the console, and progress.

pub mod console;
pub mod diagnostic;
pub mod failure;
pub mod progress;
pub mod skipped;
