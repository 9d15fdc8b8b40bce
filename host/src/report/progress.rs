//! A progress bar.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

/// It shows only on a terminal, and only once the run is long.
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
