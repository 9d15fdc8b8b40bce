//! Standard output for results, and standard error for everything else.

use std::io::{self, BufWriter, Write};
use std::time::{Duration, Instant};

use annotate_snippets::Level;
use indicatif::{ProgressBar, ProgressStyle};

use super::diagnostic::{Diagnostic, Failure};

pub struct Console {
    /// Flushed before each wait for input, so an answer is never held back.
    pub out: BufWriter<Box<dyn Write>>,
    err: Box<dyn Write>,
}

impl Console {
    pub fn new(out: impl Write + 'static, err: impl Write + 'static) -> Self {
        Self { out: BufWriter::with_capacity(1 << 16, Box::new(out)), err: Box::new(err) }
    }

    pub fn standard() -> Self {
        Self::new(io::stdout(), anstream::stderr())
    }

    pub fn note(&mut self, note: &Diagnostic) {
        self.report(Level::NOTE, note);
    }

    pub fn warn(&mut self, warning: &Diagnostic) {
        self.report(Level::WARNING, warning);
    }

    /// Flushes, reports a failure, and returns the exit status.
    pub fn conclude(mut self, result: Result<(), Failure>) -> u8 {
        let failure = match (result, self.out.flush().map_err(Failure::Output)) {
            (Ok(()), Ok(())) => return 0,
            // Lost output comes first, unless it is only a closed pipe.
            (Err(_), Err(lost)) if lost.status() != 0 => lost,
            (Err(failure), _) | (Ok(()), Err(failure)) => failure,
        };
        match &failure {
            Failure::Invalid(error) | Failure::Usage(error) | Failure::Unreachable(error) => {
                self.report(Level::ERROR, error);
            }
            Failure::Grammar(error) => drop(error.print()),
            Failure::Output(error) if failure.status() != 0 => {
                let error = Diagnostic::new(format_args!("cannot write the output: {error}"));
                self.report(Level::ERROR, &error);
            }
            Failure::Output(_) | Failure::WrongAnswer | Failure::Interrupted => {}
        }
        failure.status()
    }

    fn report(&mut self, level: Level<'_>, diagnostic: &Diagnostic) {
        // A failed flush comes up again in `conclude`, and a failed report cannot itself be reported.
        let _ = self.out.flush();
        let _ = writeln!(self.err, "{}", diagnostic.render(level));
    }
}

/// A progress bar. It shows only on a terminal, and only once the run is long.
pub struct Progress {
    total: u64,
    unit: &'static str,
    done: u64,
    next_update: u64,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    const DELAY: Duration = Duration::from_millis(500);
    /// The clock is read at most this often, since a step may be a single cell.
    const UPDATES: u64 = 10_000;

    pub fn new(total: u64, unit: &'static str) -> Self {
        Self { total, unit, done: 0, next_update: 0, started: Instant::now(), bar: None }
    }

    pub fn advance(&mut self, steps: u64) {
        self.done += steps;
        if self.done < self.next_update {
            return;
        }
        self.next_update = self.done + (self.total / Self::UPDATES).max(1);
        if self.started.elapsed() > Self::DELAY {
            let bar = self.bar.get_or_insert_with(|| {
                let template = "{wide_bar} {percent}% of {human_len} {msg}, {eta} left";
                let style = ProgressStyle::with_template(template).expect("the template is valid");
                ProgressBar::new(self.total).with_style(style).with_message(self.unit)
            });
            bar.set_position(self.done);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}
