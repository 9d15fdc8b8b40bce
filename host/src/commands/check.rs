//! `castle check`: judges an answer, and says what is wrong with it.

use std::io::{Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{only_castle, open};
use crate::input::Options;
use crate::model::verdict;
use crate::report::console::Console;
use crate::report::diagnostic::printable;
use crate::report::failure::Failure;

/// The answer may be piped from a program that prints in an endless loop.
const MAX_ANSWER_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A file with one castle, or - for standard input
    input: PathBuf,
    /// A file with the answer to check, or - for standard input
    answer: PathBuf,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    if args.input == Path::new("-") && args.answer == args.input {
        return Err(Failure::usage("INPUT and ANSWER cannot both be standard input"));
    }
    let floor = only_castle(&args.input, options, console)?;
    let (name, bytes) = open(&args.answer, "the answer to judge", console)?;
    let mut answer = Vec::new();
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
    let read = decoded.take(MAX_ANSWER_BYTES as u64 + 1).read_to_end(&mut answer);
    read.map_err(|error| Failure::unreadable(&name, &error))?;

    // Ctrl-Z ends a text that is typed or saved on Windows.
    let text = String::from_utf8_lossy(&answer).replace('\x1A', " ");
    let mut faults = verdict::faults(&floor, options.judge.unwrap_or_default(), &text)?;
    if answer.len() > MAX_ANSWER_BYTES {
        faults.push("the answer is more than a megabyte long".into());
    }
    if faults.is_empty() {
        return Ok(writeln!(console.out, "correct")?);
    }
    for fault in faults {
        writeln!(console.out, "wrong: {}", printable(&fault))?;
    }
    Err(Failure::WrongAnswer)
}
