//! The firmware: its loop on fake hardware, and the real images in emulators.
//!
//! The tests that need an emulator or the boards' targets are ignored by a plain `cargo test`.
#![cfg(unix)]

mod common;
mod every_board;
mod hifive1;
mod library;
mod microbit;
mod no_panic;
mod pico;
mod pico_embassy;
mod timed;
