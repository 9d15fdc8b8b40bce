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
            Failure::Output(_) | Failure::WrongAnswer => {}
        }
        failure.status()
    }

    fn report(&mut self, level: Level<'_>, diagnostic: &Diagnostic) {
        // A failed flush comes up again in `conclude`, and a failed report has nowhere to go.
        let _ = self.out.flush();
        let _ = writeln!(self.err, "{}", diagnostic.render(level));
    }
}

/// A bar over a castle's cells. It shows only on a terminal, and only once the run is long.
pub struct Progress {
    cells: u64,
    done: u64,
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Progress {
    const DELAY: Duration = Duration::from_millis(500);
    /// The clock is read once in about a million cells.
    const STEP_BITS: u32 = 20;

    pub fn new(cells: u64) -> Self {
        Self { cells, done: 0, started: Instant::now(), bar: None }
    }

    pub fn advance(&mut self, cells: u64) {
        let step = self.done >> Self::STEP_BITS;
        self.done += cells;
        if self.done >> Self::STEP_BITS != step && self.started.elapsed() > Self::DELAY {
            let bar = self.bar.get_or_insert_with(|| {
                let template = "{wide_bar} {percent}% of {human_len} cells, {eta} left";
                let style = ProgressStyle::with_template(template).expect("the template is valid");
                ProgressBar::new(self.cells).with_style(style)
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
