//! Shows a trial that has failed.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use castle::{Limit, Size};

use super::trial::Trial;
use crate::model::judge::Judge;
use crate::model::verdict::shortened;
use crate::output::draw::{Layout, terminal};
use crate::report::diagnostic::printable;
use crate::report::failure::Failure;

/// The largest castle that is shown, whose picture fits 80 columns.
const SHOWN: Limit = Limit(Size::new(18, 20));
/// How many lines are shown of the start, or of the end, of what a program writes.
const SHOWN_LINES: usize = 8;
const SHOWN_CHARACTERS: usize = 160;
/// How long to wait for the last of the program's messages.
const PIPE_WAIT: Duration = Duration::from_millis(500);

pub fn write(out: &mut impl Write, trial: &Trial, judge: Judge) -> Result<(), Failure> {
    let layout = Layout::of(trial.floor.clone())?;
    if SHOWN.check(layout.floor.size()).is_ok() {
        write!(out, "{}", terminal::render(&layout, false))?;
        quote(out, "The input", String::from_utf8_lossy(&trial.input).lines())?;
    }
    quote(out, "The program's answer", abridged(trial.answer(), 0))?;
    quote(out, "The right answer", judge.text(&layout.survey.answer).lines())?;

    let deadline = Instant::now() + PIPE_WAIT;
    let streams = [("output", trial.run.printed.as_ref()), ("error", Some(&trial.run.errors))];
    for (name, capture) in streams {
        let text = capture.map(|capture| capture.text(deadline)).unwrap_or_default();
        if !text.trim_end().is_empty() {
            // Java and Node print the cause of a crash first, and Python prints it last.
            quote(out, &format!("Its standard {name}"), abridged(text.trim_end(), SHOWN_LINES))?;
        }
    }
    for fault in trial.faults(judge)? {
        writeln!(out, "wrong: {}", printable(&fault))?;
    }
    Ok(())
}

/// The first lines of a text and its `last` lines, with `...` in place of any others.
fn abridged(text: &str, last: usize) -> Vec<&str> {
    let mut lines: Vec<&str> = text.lines().collect();
    if lines.len() > SHOWN_LINES + last {
        lines.splice(SHOWN_LINES..lines.len() - last, ["..."]);
    }
    lines
}

fn quote<'a>(
    out: &mut impl Write,
    title: &str,
    lines: impl IntoIterator<Item = &'a str>,
) -> io::Result<()> {
    let mut lines = lines.into_iter().peekable();
    writeln!(out, "{title}:{}", if lines.peek().is_none() { " nothing" } else { "" })?;
    lines
        .try_for_each(|line| writeln!(out, "    {}", printable(&shortened(line, SHOWN_CHARACTERS))))
}
