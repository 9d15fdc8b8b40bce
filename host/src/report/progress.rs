//! Shows that work is going on. Nothing is shown unless standard error is a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// How often an animation moves.
const TICK: Duration = Duration::from_millis(100);

/// A progress bar, which is erased when it is dropped.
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
    /// The clock is read at most this many times, since a step may be a single cell.
    const UPDATES: u64 = 10_000;

    /// A bar that appears only if the work takes long.
    pub fn new(total: u64, unit: &'static str) -> Self {
        Self { total, unit, done: 0, next_update: 0, started: Instant::now(), bar: None }
    }

    /// A bar that appears at once and keeps moving, for work in which one step may take long.
    pub fn animated(total: u64, unit: &'static str) -> Self {
        let mut progress = Self::new(total, unit);
        progress.bar().enable_steady_tick(TICK);
        progress
    }

    pub fn advance(&mut self, steps: u64) {
        self.done += steps;
        if self.done < self.next_update {
            return;
        }
        self.next_update = self.done + (self.total / Self::UPDATES).max(1);
        if self.started.elapsed() > Self::DELAY {
            let done = self.done;
            self.bar().set_position(done);
        }
    }

    fn bar(&mut self) -> &ProgressBar {
        self.bar.get_or_insert_with(|| {
            let template = "{spinner} {wide_bar} {percent}% of {human_len} {msg}, {eta} left";
            let style = ProgressStyle::with_template(template).expect("the template is valid");
            let bar = ProgressBar::new(self.total).with_style(style).with_message(self.unit);
            bar.with_finish(ProgressFinish::AndClear)
        })
    }
}

/// A message with an animation, which is erased when it is dropped.
pub struct Spinner {
    _bar: ProgressBar,
}

impl Spinner {
    pub fn new(message: String) -> Self {
        let bar = ProgressBar::new_spinner().with_message(message);
        bar.enable_steady_tick(TICK);
        Self { _bar: bar.with_finish(ProgressFinish::AndClear) }
    }
}
