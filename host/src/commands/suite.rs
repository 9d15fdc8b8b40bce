//! `castle suite`: writes a judge's tests.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::judge_for_writing;
use crate::generate::contest;
use crate::input::Options;
use crate::output::numbers;
use crate::report::console::Console;
use crate::report::diagnostic::{Diagnostic, printable};
use crate::report::failure::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// A new or empty folder, for 01.in, 01.out and so on
    dir: PathBuf,
    /// The same seed produces the same castles everywhere
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    let (judge, folder) = (judge_for_writing(options)?, args.dir.display());
    let unwritable = |error| {
        Failure::Unreachable(Diagnostic::new(format_args!("cannot write to {folder}: {error}")))
    };
    create_empty(&args.dir).map_err(unwritable)?;
    let castles = contest::for_suite(args.seed);
    for (number, floor) in (1..).zip(&castles) {
        let answer = judge.text(&floor.flood(|map| map.answer())?);
        for (extension, text) in [("in", numbers::as_test(floor, judge)), ("out", answer.into())] {
            let file = File::create_new(args.dir.join(format!("{number:02}.{extension}")));
            file.and_then(|mut file| file.write_all(&text)).map_err(unwritable)?;
        }
    }
    Ok(writeln!(
        console.out,
        "wrote {} tests to {}",
        castles.len(),
        printable(&folder.to_string())
    )?)
}

fn create_empty(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    match folder.read_dir()?.next() {
        Some(_) => Err(io::Error::other("it is not empty; choose a new or an empty folder")),
        None => Ok(()),
    }
}
