//! The `castle` crate, through its public interface.

mod load;
mod packed;
mod plan;
mod protocol;
mod reader;
mod rows;
mod saving;
mod serve;
mod serve_async;
mod solvers;
mod steps;
mod stream;
mod strict_uart;
