//! A castle that is too large to store. Its numbers go to the sweep a row at a time, and are forgotten.

use castle::{Answer, Cause, Sink, Size, Solver};

use super::advice;
use super::collect::Collector;
use super::line_lengths::LineLengths;
use super::numbers::{Fault, Numbers};
use super::options::Options;
use super::source::Source;
use crate::model::sweep::{Sweep, sweep};
use crate::report::diagnostic::{Diagnostic, Location};
use crate::report::failure::Failure;
use crate::report::progress::Progress;

const HEADER: usize = 2;
/// Numbers and lines are freed this many at a time, so that short rows are not slow.
const BATCH: usize = 1000;
/// Without the numbers, other flags cannot be tried, so they can only be suggested.
const OTHER_FLAGS: &str = "if the header's numbers are in the other order, pass --judge; if the \
    walls have other values, pass --bits";

pub struct Stream<'a> {
    collector: &'a mut Collector,
    source: &'a mut Source,
    options: Options,
    size: Size,
    numbers: Numbers,
    lengths: LineLengths,
    /// The first fault that `--lenient` has mended, and the number of walls mended.
    mended: Option<(Fault, Location, u64)>,
}

impl<'a> Stream<'a> {
    /// Takes over after the header, which `numbers` holds.
    pub fn new(
        collector: &'a mut Collector,
        source: &'a mut Source,
        options: Options,
        size: Size,
        numbers: Numbers,
    ) -> Self {
        let lengths = LineLengths::new(HEADER, size);
        Self { collector, source, options, size, numbers, lengths, mended: None }
    }

    /// Returns the answer, and a warning if any walls were mended.
    pub fn solve(mut self) -> Result<(Answer, Option<Diagnostic>), Failure> {
        let (header, sweep) = (self.numbers.clone(), &mut *sweep());
        let in_context = |diagnostic| advice::with_context(diagnostic, &header);
        let start = header.place(0);
        if let Err(error) = sweep.start(self.size) {
            return Err(in_context(advice::explain(
                Cause::Refused(error),
                self.source.locate(start),
            ))
            .into());
        }
        let width = self.size.width as usize;
        let mut progress = Progress::new(self.size.cells(), "cells");
        for index in 0..self.size.height {
            let first = HEADER + index as usize * width;
            // The last row includes the rest of its line, on which another number is an error.
            let wanted = first + width + usize::from(index + 1 == self.size.height);
            self.read_to(wanted)?;
            if let Err(fault) = self.push_row(first, wanted, sweep) {
                let location = self.source.locate(fault.place);
                // Two more rows show whether the text has one row per line.
                self.read_to(wanted.saturating_add(2 * width + 1))?;
                self.measure_lines();
                return Err(in_context(self.explain(fault, location, &header)).into());
            }
            if first + width - self.numbers.forgotten > BATCH {
                self.measure_lines();
                self.numbers.forget_before(first + width);
            }
            progress.advance(self.size.width.into());
        }
        self.measure_lines();
        if self.options.judge.is_none() && self.lengths.fit_only_the_other_order() {
            return Err(advice::ambiguous_order(self.size, self.source.locate(start)).into());
        }
        let warning = self.mended.map(|(fault, location, walls)| {
            let odd_line = self.lengths.odd_line(fault).map(|odd| odd.message);
            in_context(
                advice::mended(walls, fault.cause, location).help_if(odd_line).help(OTHER_FLAGS),
            )
        });
        Ok((sweep.finish()?, warning))
    }

    /// Reads until there are `count` numbers, or the castle's text has ended.
    fn read_to(&mut self, count: usize) -> Result<(), Failure> {
        while self.numbers.count() < count && !self.collector.is_done() {
            self.collector.read_token(self.source, &mut self.numbers)?;
            if self.numbers.lines.len() > BATCH {
                self.measure_lines();
            }
        }
        Ok(())
    }

    /// Moves the lines that have ended to `lengths`.
    fn measure_lines(&mut self) {
        let ended = self.numbers.lines.len() - usize::from(!self.collector.is_done());
        for line in &self.numbers.lines[..ended] {
            self.lengths.add(line, &self.numbers);
        }
        self.numbers.lines.drain(..ended);
    }

    /// Gives the sweep the row that starts at the index `first`.
    fn push_row(&mut self, first: usize, wanted: usize, sweep: &mut Sweep) -> Result<(), Fault> {
        let Self { numbers, size, source, options, mended, .. } = self;
        let width = size.width as usize;
        if numbers.count() < wanted || wanted > first + width {
            numbers.check_shape(HEADER, *size)?;
        }
        let values = &numbers.values[first - numbers.forgotten..][..width];
        let values = options.bits.to_contest(values);
        let locate = |error| numbers.locate(error, HEADER, *size);
        if !options.lenient {
            return sweep.push_numbers(&values).map_err(locate);
        }
        let result = sweep.push_numbers_lenient(&values, |error, walls| {
            let first = || (locate(error), source.locate(locate(error).place), 0);
            mended.get_or_insert_with(first).2 += u64::from(walls);
        });
        result.map_err(locate)
    }

    fn explain(&self, fault: Fault, location: Location, header: &Numbers) -> Diagnostic {
        if let Some(odd) = self.lengths.odd_line(fault).filter(|_| !header.may_be_no_castle()) {
            return advice::explain_odd_line(&odd, fault.cause, self.source);
        }
        let error = advice::explain(fault.cause, location);
        if fault.is_in_a_wall() {
            error.help(OTHER_FLAGS).help("if it is only a typo, --lenient mends it")
        } else {
            error
        }
    }
}
