//! What the tests, the benchmark and the fuzzers share.
#![allow(clippy::missing_panics_doc, reason = "a panic is how a harness fails a test")]

pub mod grid;
pub mod oracle;
pub mod shapes;
pub mod solve;
pub mod wait;

#[cfg(feature = "programs")]
pub mod board;
#[cfg(all(feature = "programs", unix))]
pub mod c;
#[cfg(feature = "programs")]
pub mod command;
#[cfg(all(feature = "programs", unix))]
pub mod emulator;
#[cfg(feature = "programs")]
pub mod input;
#[cfg(all(feature = "programs", unix))]
pub mod load;
#[cfg(all(feature = "programs", unix))]
pub mod meter;
#[cfg(all(feature = "programs", unix))]
pub mod polls;
#[cfg(feature = "programs")]
pub mod wire;

use std::path::Path;

/// The top of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in a folder")
}

/// The contest's example.
pub const SAMPLE: &str =
    "7 4\n11 6 11 6 3 10 6\n7 9 6 13 5 15 5\n1 10 12 7 13 7 5\n13 11 10 8 10 12 13\n";
/// Its answer.
pub const SAMPLE_ANSWER: &str = "5\n9\n16\n4 1 E\n";

/// Compiles and runs the Rust examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
#[doc = include_str!("../../docs/library.md")]
#[doc = include_str!("../../CHANGELOG.md")]
struct Manual;
