//! `castle stress`: runs a program on contest castles until it fails on one.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use castle::{Limit, Size};

use super::judge_for_writing;
use crate::generate::contest;
use crate::input::{Options, Source};
use crate::model::floor::Floor;
use crate::model::judge::Judge;
use crate::model::verdict::{self, shortened};
use crate::output::draw::{Layout, terminal};
use crate::output::numbers;
use crate::program::{Ending, MAX_OUTPUT, Program, Run};
use crate::report::console::Console;
use crate::report::diagnostic::{Diagnostic, printable};
use crate::report::failure::Failure;
use crate::report::progress::Progress;

/// The largest castle that is drawn, which fits 80 columns.
const DRAWN: Limit = Limit(Size::new(18, 20));
/// The most that is shown of what a program writes.
const SHOWN_LINES: usize = 8;
const SHOWN_CHARACTERS: usize = 160;

#[derive(clap::Args)]
pub struct Args {
    /// How many castles to try
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// The time limit for one castle
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 0.5")
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    let judge = judge_for_writing(options)?;
    let cannot_run = |error: io::Error| {
        let name = args.argv[0].to_string_lossy();
        let is_local = error.kind() == io::ErrorKind::NotFound
            && Path::new(&*name).is_file()
            && !name.contains('/');
        let error = Diagnostic::new(format_args!("cannot run {name}: {error}"));
        Failure::Unreachable(
            error.help_if(is_local.then(|| format!("for the file here, write ./{name}"))),
        )
    };
    let program = Program::new(&args.argv, args.files, args.time).map_err(cannot_run)?;
    let mut progress = Progress::new(args.runs.into(), "castles");
    for (number, floor) in (1..).zip(contest::for_stress(args.runs as usize, args.seed)) {
        let input = numbers::text(&floor, judge.header_order());
        let run = program.run(&input).map_err(cannot_run)?;
        let mut output =
            Source::new("", Cursor::new(run.output.clone().unwrap_or_default()), || Ok(()));
        while output.fill()? {}
        let faults = match run.ending {
            Ending::Interrupted => return Err(Failure::Interrupted),
            Ending::TooSlow => vec![format!("it took more than {:?}; --time sets that", args.time)],
            Ending::TooMuchOutput => vec![format!("it wrote more than {} KiB", MAX_OUTPUT >> 10)],
            Ending::Exited(status) if !status.success() => vec![format!("it ended with {status}")],
            Ending::Exited(_) if run.output.is_none() => vec!["it wrote no castle.out".into()],
            Ending::Exited(_) => verdict::faults(&floor, judge, output.unread())?,
        };
        if !faults.is_empty() {
            drop(progress);
            let saved = save(&args.save, &input);
            let heading =
                format!("Castle {number} of {}, {} in size, fails.", args.runs, floor.size());
            report(console, &heading, floor, judge, (output.unread(), &run), &faults)?;
            writeln!(
                console.out,
                "The castle is saved as {}.",
                printable(&saved?.to_string_lossy())
            )?;
            return Err(Failure::WrongAnswer);
        }
        progress.advance(1);
    }
    drop(progress);
    Ok(writeln!(console.out, "passed: {} of {0} castles", args.runs)?)
}

fn report(
    console: &mut Console,
    heading: &str,
    floor: Floor,
    judge: Judge,
    (answer, run): (&str, &Run),
    faults: &[String],
) -> Result<(), Failure> {
    let (out, layout) = (&mut console.out, Layout::of(floor)?);
    writeln!(out, "{heading}")?;
    if DRAWN.check(layout.floor.size()).is_ok() {
        write!(out, "{}", terminal::render(&layout, false))?;
    }
    let errors = run.errors.end();
    let errors = String::from_utf8_lossy(&errors);
    let errors: Vec<&str> = errors.trim_end().lines().collect();
    quote(out, "The program's answer", answer.lines())?;
    quote(out, "The right answer", judge.text(&layout.survey.answer).lines())?;
    if !errors.is_empty() {
        let end = &errors[errors.len().saturating_sub(SHOWN_LINES)..];
        quote(out, "The end of its standard error", end.iter().copied())?;
    }
    Ok(faults.iter().try_for_each(|fault| writeln!(out, "wrong: {}", printable(fault)))?)
}

fn quote<'a>(
    out: &mut impl Write,
    title: &str,
    lines: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    let mut lines = lines.peekable();
    writeln!(out, "{title}:{}", if lines.peek().is_none() { " nothing" } else { "" })?;
    for line in lines.by_ref().take(SHOWN_LINES) {
        writeln!(out, "    {}", printable(&shortened(line, SHOWN_CHARACTERS)))?;
    }
    lines.next().map_or(Ok(()), |_| writeln!(out, "    ..."))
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
