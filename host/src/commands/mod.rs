//! Each command's arguments, and the function that runs it.

pub mod check;
pub mod convert;
pub mod draw;
pub mod generate;
pub mod rooms;
pub mod solve;
pub mod stress;
pub mod suite;
