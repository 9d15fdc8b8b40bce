//! The lines that a reader has passed over. One note lists them all.

use std::fmt;

/// Further lines are only counted.
const LISTED_RANGES: usize = 5;

#[derive(Clone, Default)]
pub struct Skipped {
    /// Each range's first and last line.
    ranges: Vec<(usize, usize)>,
    unlisted: u64,
    last: usize,
}

impl Skipped {
    /// Lines must be added in ascending order.
    pub fn add(&mut self, line: usize) {
        let is_full = self.ranges.len() == LISTED_RANGES;
        match self.ranges.last_mut() {
            Some((_, last)) if *last + 1 == line => *last = line,
            _ if is_full => self.unlisted += 1,
            _ => self.ranges.push((line, line)),
        }
        self.last = line;
    }

    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }
}

/// `skipped lines 1 to 2, 12`
impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut before =
            if self.ranges[0].0 == self.last { "skipped line " } else { "skipped lines " };
        for &(first, last) in &self.ranges {
            write!(f, "{before}{first}")?;
            if last > first {
                write!(f, " to {last}")?;
            }
            before = ", ";
        }
        if self.unlisted > 0 { write!(f, " and {} more", self.unlisted) } else { Ok(()) }
    }
}
