//! One run of a program on one castle, its verdict, and the report of a failure.

use std::io::{self, Write};

use castle::{Limit, Size};

use crate::model::floor::Floor;
use crate::model::judge::Judge;
use crate::model::verdict::{self, shortened};
use crate::output::draw::{Layout, terminal};
use crate::output::numbers;
use crate::program::{Ending, MAX_OUTPUT, Program, Run, Setting};
use crate::report::diagnostic::printable;
use crate::report::failure::Failure;

/// The largest castle that is shown, whose picture fits 80 columns.
const SHOWN: Limit = Limit(Size::new(18, 20));
/// The most that is shown of what a program writes.
const SHOWN_LINES: usize = 8;
const SHOWN_CHARACTERS: usize = 160;

pub struct Trial {
    pub floor: Floor,
    pub input: Vec<u8>,
    judge: Judge,
    run: Run,
    faults: Vec<String>,
}

impl Trial {
    pub fn run(
        program: &Program,
        floor: Floor,
        judge: Judge,
        setting: Setting,
    ) -> Result<Self, Failure> {
        let input = numbers::as_test(&floor, judge);
        let run = program.run(&input, setting)?;
        let faults = match (run.ending, &run.answer) {
            (Ending::TooSlow(limit), _) => {
                vec![format!("it took more than {limit:?}; --time sets that")]
            }
            (Ending::TooMuchOutput, _) => {
                vec![format!("it wrote more than {} KiB", MAX_OUTPUT >> 10)]
            }
            (Ending::Exited(status), _) if !status.success() => {
                vec![format!("it ended with {status}")]
            }
            (Ending::Exited(_), None) => vec!["it wrote no castle.out".into()],
            (Ending::Exited(_), Some(answer)) => verdict::faults(&floor, judge, answer)?,
        };
        Ok(Self { floor, input, judge, run, faults })
    }

    pub fn passes(&self) -> bool {
        self.faults.is_empty()
    }

    pub fn has_right_lines(&self) -> bool {
        self.run.answer.as_ref().is_some_and(|answer| verdict::has_right_lines(self.judge, answer))
    }

    pub fn report(self, out: &mut impl Write) -> Result<(), Failure> {
        let layout = Layout::of(self.floor)?;
        if SHOWN.check(layout.floor.size()).is_ok() {
            write!(out, "{}", terminal::render(&layout, false))?;
            quote(out, "The input", String::from_utf8_lossy(&self.input).lines())?;
        }
        let answer = self.run.answer.unwrap_or_default();
        let cut = answer.lines().nth(SHOWN_LINES).map(|_| "...");
        quote(out, "The program's answer", answer.lines().take(SHOWN_LINES).chain(cut))?;
        quote(out, "The right answer", self.judge.text(&layout.survey.answer).lines())?;

        for (stream, tail) in [("output", self.run.printed), ("error", Some(self.run.errors))] {
            let text = tail.map(|tail| tail.end()).unwrap_or_default();
            let lines: Vec<&str> = text.trim_end().lines().collect();
            if let end @ [_, ..] = &lines[lines.len().saturating_sub(SHOWN_LINES)..] {
                quote(out, &format!("The end of its standard {stream}"), end.iter().copied())?;
            }
        }
        Ok(self.faults.iter().try_for_each(|fault| writeln!(out, "wrong: {}", printable(fault)))?)
    }
}

fn quote<'a>(
    out: &mut impl Write,
    title: &str,
    lines: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    let mut lines = lines.peekable();
    writeln!(out, "{title}:{}", if lines.peek().is_none() { " nothing" } else { "" })?;
    lines
        .try_for_each(|line| writeln!(out, "    {}", printable(&shortened(line, SHOWN_CHARACTERS))))
}
