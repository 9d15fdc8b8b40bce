//! The inside of the `castle` command, as a library so that tests and fuzzers can reach it.
//!
//! Nothing here is a stable interface. To solve castles from Rust, use the `castle` crate.
//!
//! Each layer uses only those below it:
//!
//! 1. `cli`: the grammar and the dispatch;
//! 2. `commands`: one file for each, and none uses another;
//! 3. `input`, `output`, `client`, `generate` and `program`;
//! 4. `report`;
//! 5. `model`.
#![doc(hidden)]
#![allow(missing_docs, clippy::missing_errors_doc, clippy::missing_panics_doc)]

mod cli;
pub mod client;
mod commands;
pub mod generate;
pub mod input;
pub mod model;
pub mod output;
mod program;
pub mod report;

pub use cli::main;
