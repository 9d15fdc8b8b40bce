//! The inside of the `castle` command, as a library so that tests and fuzzers can reach it.
//!
//! Nothing here is a stable interface. To solve castles from Rust, use the `castle` crate.
#![doc(hidden)]
#![allow(missing_docs, clippy::missing_errors_doc, clippy::missing_panics_doc)]

mod check;
mod cli;
pub mod client;
pub mod console;
pub mod convert;
pub mod diagnostic;
mod draw;
pub mod floor;
pub mod generate;
pub mod input;
pub mod judge;
mod rooms;
mod solve;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::cli::{Cli, Command};
use crate::console::Console;
use crate::diagnostic::Failure;

pub fn main() -> ExitCode {
    let mut console = Console::standard();
    let result = match Cli::try_parse() {
        Ok(cli) => run(cli, &mut console),
        Err(error) if error.use_stderr() => Err(Failure::Usage(error)),
        Err(help) => help.print().map_err(Failure::Output),
    };
    ExitCode::from(console.conclude(result))
}

fn run(cli: Cli, console: &mut Console) -> Result<(), Failure> {
    let (command, options) = cli.resolve()?;
    match command {
        Command::Solve(args) => solve::run(&args, options, console),
        Command::Draw(args) => draw::run(&args, options, console),
        Command::Rooms(args) => rooms::run(&args, options, console),
        Command::Convert(args) => convert::run(&args, options, console),
        Command::Gen(args) => generate::run(&args, options, console),
        Command::Check(args) => check::run(&args, options, console),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "castle", &mut script);
            Ok(console.out.write_all(&script)?)
        }
        Command::Man => Ok(cli::write_man_page(&mut console.out)?),
    }
}
