//! The `castle` crate, through its public interface.

mod plan;
mod protocol;
mod reader;
mod solvers;
