//! Each command's arguments and the function that runs it, and what several of them share.

pub mod check;
pub mod convert;
pub mod draw;
pub mod generate;
pub mod rooms;
pub mod solve;
pub mod stress;
pub mod suite;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::time::Duration;

use crate::input::{Bits, Input, Options, Source};
use crate::model::floor::Floor;
use crate::model::judge::Judge;
use crate::report::console::Console;
use crate::report::diagnostic::{Diagnostic, Remark};
use crate::report::failure::Failure;

/// Opens a file, or standard input for `-`, and returns its name too. If standard input is a
/// terminal, it asks the user to type what is `expected`.
fn open(
    path: &Path,
    expected: &str,
    console: &mut Console,
) -> Result<(String, Box<dyn Read>), Failure> {
    if path != Path::new("-") {
        let name = path.to_string_lossy();
        let file = File::open(path).map_err(|error| Failure::unreadable(&name, &error))?;
        return Ok((name.into(), Box::new(file)));
    }
    if io::stdin().is_terminal() {
        let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
        let prompt = Diagnostic::new(format_args!("type {expected}; {end} ends the input"));
        console.show([Remark::Note(prompt)]);
    }
    Ok(("<stdin>".into(), Box::new(io::stdin())))
}

/// Lets `read` take castles from a file, and then shows the file's remarks, even after an error.
fn with_input<T>(
    path: &Path,
    options: Options,
    console: &mut Console,
    read: impl FnOnce(&mut Input, &mut Console) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let expected = if options.no_header {
        "a castle with one row per line: each cell's walls (0 to 15)"
    } else {
        "a castle: its width, its height, then each cell's walls (0 to 15)"
    };
    let (name, bytes) = open(path, expected, console)?;
    let mut input = Input::new(Source::new(&name, bytes, console.before_waiting()), options);
    let result = read(&mut input, console);
    // A closed pipe ends the program quietly.
    if !result.as_ref().is_err_and(|failure| failure.status() == 0) {
        console.show(input.close());
    }
    result
}

fn only_castle(path: &Path, options: Options, console: &mut Console) -> Result<Floor, Failure> {
    with_input(path, options, console, |input, _| input.only_castle())
}

/// The judge, for a command that writes castles and reads none.
fn judge_for_writing(options: Options) -> Result<Judge, Failure> {
    if options.no_header || options.bits != Bits::CONTEST {
        return Err(Failure::usage("--no-header and --bits are only for reading a castle"));
    }
    Ok(options.judge.unwrap_or_default())
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 0.5")
}
