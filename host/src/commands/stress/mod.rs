//! `castle stress`: runs a program on contest castles until it fails on one.

mod report;
mod save;
mod setup;
mod trial;

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use self::save::save;
use self::setup::Inquiry;
use self::trial::Trial;
use super::{judge_for_writing, parse_seconds};
use crate::generate::contest;
use crate::input::Options;
use crate::model::judge::Judge;
use crate::program::{Program, Setting};
use crate::report::console::Console;
use crate::report::diagnostic::printable;
use crate::report::failure::Failure;
use crate::report::progress::{Progress, Spinner};

#[derive(clap::Args)]
pub struct Args {
    /// How many castles to try
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The time limit for one castle
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    time: Duration,
    /// The same seed produces the same castles everywhere
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// The program reads castle.in and writes castle.out, as on USACO's training pages; it runs in
    /// a scratch folder
    #[arg(long)]
    files: bool,
    /// Where to save the castle that fails; a number is added if the file exists
    #[arg(long, value_name = "FILE", default_value = "failure.in")]
    save: PathBuf,
    /// The program and its arguments; no shell is involved
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    argv: Vec<OsString>,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    let judge = judge_for_writing(options)?;
    let setting = if args.files { Setting::Files } else { Setting::Streams };
    let program = Program::new(&args.argv)?;
    let mut progress = Progress::animated(args.runs.into(), "castles");
    for (number, floor) in (1..).zip(contest::for_stress(args.runs as usize, args.seed)) {
        let trial = Trial::run(&program, floor, judge, setting, args.time)?;
        if !trial.faults(judge)?.is_empty() {
            drop(progress);
            explain(args, &program, &trial, number, judge, &mut console.out)?;
            let is_interrupted = program.is_interrupted();
            return Err(if is_interrupted { Failure::Interrupted } else { Failure::WrongAnswer });
        }
        progress.advance(1);
    }
    drop(progress);
    Ok(writeln!(console.out, "passed: {} of {0} castles", args.runs)?)
}

/// Saves the castle of a failed trial, and prints the report. Any likely cause in the set-up comes
/// first.
fn explain(
    args: &Args,
    program: &Program,
    trial: &Trial,
    number: u32,
    judge: Judge,
    out: &mut impl Write,
) -> Result<(), Failure> {
    let saved = save(&args.save, &trial.input);
    let spinner =
        Spinner::new(format!("Castle {number} fails. Checking the set-up; Ctrl-C skips this."));
    let causes = Inquiry::new(program, trial, judge, args.time).causes(number == 1)?;
    drop(spinner);

    for cause in causes {
        writeln!(out, "{cause}")?;
    }
    writeln!(out, "Castle {number} of {}, {} in size, fails.", args.runs, trial.floor.size())?;
    report::write(out, trial, judge)?;
    Ok(writeln!(out, "The castle is saved as {}.", printable(&saved?.to_string_lossy()))?)
}
