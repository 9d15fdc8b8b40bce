//! `castle stress`: runs a program on contest castles until it fails on one.

mod trial;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::ValueEnum;

use self::trial::Trial;
use super::{judge_for_writing, parse_seconds};
use crate::generate::contest;
use crate::input::Options;
use crate::model::judge::Judge;
use crate::program::{Program, Setting};
use crate::report::console::Console;
use crate::report::diagnostic::{Diagnostic, Remark, printable};
use crate::report::failure::Failure;
use crate::report::progress::Progress;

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
    /// Run in a scratch folder with castle.in, and read castle.out, as USACO's training pages do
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
    let program = Program::new(&args.argv, args.time)?;
    let (mut progress, mut has_right_lines) = (Progress::new(args.runs.into(), "castles"), true);
    for (number, floor) in (1..).zip(contest::for_stress(args.runs as usize, args.seed)) {
        let trial = Trial::run(&program, floor, judge, setting)?;
        if !trial.passes() {
            drop(progress);
            let saved = save(&args.save, &trial.input);
            let out = &mut console.out;
            if let Some(flags) = forgotten_flags(&program, judge, args.files)? {
                writeln!(
                    out,
                    "The program fails the statement's sample, but passes it with {flags}."
                )?;
            }
            writeln!(
                out,
                "Castle {number} of {}, {} in size, fails.",
                args.runs,
                trial.floor.size()
            )?;
            trial.report(out)?;
            writeln!(out, "The castle is saved as {}.", printable(&saved?.to_string_lossy()))?;
            return Err(Failure::WrongAnswer);
        }
        has_right_lines &= trial.has_right_lines();
        progress.advance(1);
    }
    drop(progress);
    if !has_right_lines {
        let message =
            "the answers have the right words on the wrong lines, which a judge may refuse";
        let help = "print each number on a line of its own, and the wall's three words on one";
        console.show([Remark::Warning(Diagnostic::new(message).help(help))]);
    }
    Ok(writeln!(console.out, "passed: {} of {0} castles", args.runs)?)
}

/// If the program fails the statement's sample as it is set up, the fewest flags with which it passes.
fn forgotten_flags(
    program: &Program,
    judge: Judge,
    files: bool,
) -> Result<Option<String>, Failure> {
    let passes = |judge, files| {
        let setting = if files { Setting::Files } else { Setting::StreamsInScratch };
        match Trial::run(program, contest::sample(), judge, setting) {
            // It may not even start in another folder, and the failure must still be reported.
            Err(Failure::Unreachable(_)) => Ok(false),
            trial => trial.map(|trial| trial.passes()),
        }
    };
    if passes(judge, files)? {
        return Ok(None);
    }
    let judges = Judge::value_variants().iter();
    let mut others: Vec<_> = judges.flat_map(|&judge| [(judge, false), (judge, true)]).collect();
    others.retain(|&other| other != (judge, files));
    others.sort_by_key(|&(judge, files)| flags_for(judge, files).len());
    for (judge, files) in others {
        if passes(judge, files)? {
            let flags = flags_for(judge, files).join(" ");
            return Ok(Some(if flags.is_empty() {
                "no --judge and no --files".into()
            } else {
                format!("just {flags}")
            }));
        }
    }
    Ok(None)
}

fn flags_for(judge: Judge, files: bool) -> Vec<String> {
    let name = judge.to_possible_value().filter(|_| judge != Judge::default());
    let judge = name.map(|name| format!("--judge {}", name.get_name()));
    judge.into_iter().chain(files.then(|| "--files".into())).collect()
}

/// Writes a new file: `failure.in`, or else `failure-2.in` and so on.
fn save(wanted: &Path, text: &[u8]) -> Result<PathBuf, Failure> {
    let (mut path, mut count) = (wanted.to_owned(), 1);
    loop {
        match File::create_new(&path).and_then(|mut file| file.write_all(text)) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists && !path.is_dir() => {
                count += 1;
            }
            Err(error) => {
                let message = format!("cannot save the castle as {}: {error}", path.display());
                return Err(Failure::Unreachable(
                    Diagnostic::new(message).help("--save names another file"),
                ));
            }
        }
        let mut name = wanted.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{count}"));
        name.extend(wanted.extension().into_iter().flat_map(|extension| [".".as_ref(), extension]));
        path.set_file_name(name);
    }
}
