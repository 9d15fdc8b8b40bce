//! The `castle` binary as users run it, and its client against a line in memory.

mod client;
mod commands;
mod input;
mod manual;
mod solving;
