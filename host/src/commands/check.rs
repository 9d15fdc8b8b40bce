//! `castle check`: judges an answer, and says what is wrong with it.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{only_castle, open};
use crate::input::{Options, Source};
use crate::model::verdict;
use crate::report::console::Console;
use crate::report::diagnostic::printable;
use crate::report::failure::Failure;

/// A program stuck in a loop must not be read for ever.
const MAX_ANSWER_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A file of one castle; - is standard input
    input: PathBuf,
    /// The answer to judge; - is standard input
    answer: PathBuf,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    if args.input == Path::new("-") && args.answer == args.input {
        return Err(Failure::usage("INPUT and ANSWER cannot both be standard input"));
    }
    let floor = only_castle(&args.input, options, console)?;
    let (name, bytes) = open(&args.answer, "the answer to judge", console)?;
    let mut answer = Source::new(&name, bytes, console.before_waiting());
    while answer.unread().len() <= MAX_ANSWER_BYTES && answer.fill()? {}

    let mut faults = verdict::faults(&floor, options.judge.unwrap_or_default(), answer.unread())?;
    if answer.unread().len() > MAX_ANSWER_BYTES {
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
