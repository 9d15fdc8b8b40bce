//! The firmware: its loop on fake hardware, and the real images in QEMU.
//!
//! The tests that need QEMU and the boards' targets are ignored by a plain `cargo test`.

mod common;
mod every_board;
mod library;
mod microbit;
mod no_panic;
