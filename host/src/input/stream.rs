//! A castle that is too large to store. Its numbers go to the sweep a row at a time, and are forgotten.

use castle::{Answer, Side, Sink, Size, Solver};

use super::advice;
use super::collect::Collector;
use super::line_lengths::LineLengths;
use super::numbers::Fault;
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

/// Solves the castle whose header `input` has just read. The warning is for walls that were mended.
pub fn solve(input: &mut Collector, size: Size) -> Result<(Answer, Option<Diagnostic>), Failure> {
    let (header, sweep, width) = (input.numbers.clone(), &mut *sweep(), size.width as usize);
    let lengths = LineLengths::new(HEADER, size);
    let mut stream =
        Stream { input, size, row: Vec::new(), lengths, do_lines_end_in_walls: true, mended: None };
    let mut progress = Progress::new(size.cells(), "cells");
    sweep.start(size)?;
    for index in 0..size.height {
        let first = HEADER + index as usize * width;
        // The last row includes the rest of its line, on which another number is an error.
        let wanted = first + width + usize::from(index + 1 == size.height);
        stream.read_to(wanted)?;
        if let Err(fault) = stream.push_row(first, wanted, sweep) {
            let mut error = advice::explain_at(fault, &stream.input.source);
            // Two more rows show whether the text has one row per line.
            stream.read_to(wanted.saturating_add(2 * width + 1))?;
            stream.measure_lines();
            if let Some(odd) = stream.lengths.odd_line(fault).filter(|_| !header.may_be_no_castle())
            {
                error = advice::explain_odd_line(&odd, fault.cause, &stream.input.source);
            } else if fault.is_in_a_wall() {
                let is_typo = stream
                    .mended
                    .is_some_and(|(.., walls)| walls <= (u64::from(size.width) / 10).max(2));
                error = error
                    .help(OTHER_FLAGS)
                    .help_if(is_typo.then_some("if it is a typo, --lenient mends it"));
            }
            return Err(advice::with_context(error, &header).into());
        }
        if first + width - stream.input.numbers.forgotten > BATCH {
            stream.measure_lines();
            stream.input.numbers.forget_before(first + width);
        }
        progress.advance(size.width.into());
    }
    stream.measure_lines();
    let Stream { input, lengths, mended, do_lines_end_in_walls, .. } = stream;
    if input.options.judge.is_none() && lengths.fit_only_the_other_order() && do_lines_end_in_walls
    {
        return Err(advice::ambiguous_order(size, input.source.locate(header.place(0))).into());
    }
    let warning = mended.map(|(fault, location, walls)| {
        let odd_line = lengths.odd_line(fault).map(|odd| odd.message);
        let warning = advice::mended(walls, fault.cause, location).help_if(odd_line);
        advice::with_context(warning.help(OTHER_FLAGS), &header)
    });
    Ok((sweep.finish()?, warning))
}

struct Stream<'a> {
    input: &'a mut Collector,
    size: Size,
    row: Vec<u8>,
    lengths: LineLengths,
    /// If any line lacks an east wall at its end, the lines cannot be the rows of the other order.
    do_lines_end_in_walls: bool,
    /// The first fault in a wall, and the number of walls mended.
    mended: Option<(Fault, Location, u64)>,
}

impl Stream<'_> {
    /// Reads until there are `count` numbers, or the castle's text has ended.
    fn read_to(&mut self, count: usize) -> Result<(), Failure> {
        while self.input.numbers.count() < count && self.input.advance()? {
            if self.input.numbers.lines.len() > BATCH {
                self.measure_lines();
            }
        }
        Ok(())
    }

    /// Moves the lines that have ended to `lengths`.
    fn measure_lines(&mut self) {
        let ended = self.input.numbers.lines.len() - usize::from(!self.input.is_done());
        let Collector { numbers, options, .. } = &mut *self.input;
        for line in &numbers.lines[..ended] {
            self.lengths.add(line, numbers);
            if self.do_lines_end_in_walls && line.values.end > HEADER {
                let last = [numbers.values[line.values.end - 1 - numbers.forgotten]];
                self.do_lines_end_in_walls =
                    options.bits.to_contest(&last)[0] & Side::East as u8 != 0;
            }
        }
        numbers.lines.drain(..ended);
    }

    /// Gives the sweep the row that starts at the index `first`.
    fn push_row(&mut self, first: usize, wanted: usize, sweep: &mut Sweep) -> Result<(), Fault> {
        let (Collector { numbers, source, options, .. }, size) = (&*self.input, self.size);
        let width = size.width as usize;
        if numbers.count() < wanted || wanted > first + width {
            numbers.check_shape(HEADER, size)?;
        }
        let cells = &numbers.values[first - numbers.forgotten..][..width];
        (*options.bits.to_contest(cells)).clone_into(&mut self.row);
        let locate = |error| numbers.locate(error, HEADER, size);
        let on_mend = |error, walls| {
            let first = || (locate(error), source.locate(locate(error).place), 0);
            self.mended.get_or_insert_with(first).2 += u64::from(walls);
        };
        // Even without `--lenient`, the number of wrong walls in the row shows whether this is a typo.
        sweep.push_numbers_lenient(&mut self.row, on_mend).map_err(locate)?;
        self.mended.as_ref().filter(|_| !options.lenient).map_or(Ok(()), |&(fault, ..)| Err(fault))
    }
}
