//! A castle that is too large to store. Its numbers go to the sweep a row at a time, and are forgotten.

use castle::{Answer, Side, Sink, Size, Solver};

use super::collect::Collector;
use super::diagnosis::{Diagnosis, is_a_typo};
use super::line_lengths::LineLengths;
use super::numbers::{FIRST_LINES, Fault};
use super::{advice, other_flags};
use crate::model::limits::STREAMED;
use crate::model::sweep::{Sweep, sweep};
use crate::report::diagnostic::Diagnostic;
use crate::report::failure::Failure;
use crate::report::progress::Progress;

const HEADER: usize = 2;

/// Solves the castle whose header `input` has just read. The warning is for walls that were mended.
pub fn solve(input: &mut Collector, size: Size) -> Result<(Answer, Option<Diagnostic>), Failure> {
    let (lengths, sweep) = (LineLengths::new(HEADER, size), &mut *sweep());
    input.source.pin(input.numbers.place(0));
    input.source.shorten_history();
    let mut stream = Stream {
        input,
        size,
        lengths,
        measured: 0,
        do_lines_end_in_walls: true,
        wall_fault: None,
        missing_walls: 0,
    };
    stream.send_rows(sweep)?;
    let shape_fault = stream.input.numbers.check_shape(HEADER, size).err();
    if let Some(fault) = shape_fault {
        stream.input.source.pin(fault.place);
        // The error may give the length of this line.
        stream.read_to(stream.input.numbers.count() + STREAMED.0.width as usize)?;
    }
    stream.measure_lines(0);

    let Stream { input, lengths, do_lines_end_in_walls, wall_fault, missing_walls, .. } = stream;
    let Collector { ref numbers, ref source, options, .. } = *input;
    let fault = shape_fault.or(wall_fault);
    // A stored castle would now be tried in the other order.
    let is_in_doubt = options.judge.is_none() && (fault.is_some() || do_lines_end_in_walls);
    let are_many_wrong = !is_a_typo(missing_walls, size);
    if lengths.fit_only_the_other_order() && (is_in_doubt || are_many_wrong) {
        let header = source.locate(numbers.place(0));
        return Err(advice::ambiguous_order(size, options.judge, header).into());
    }
    // Without the numbers, other flags cannot be tried, so they can only be suggested.
    let other_flags = are_many_wrong.then(|| {
        let order = other_flags::advice_on_other_order(options.judge.unwrap_or_default());
        format!("{order}; if the walls have other values, pass --bits")
    });
    match fault.map(|fault| Diagnosis { numbers, source, options, lengths, fault, other_flags }) {
        None => Ok((sweep.finish()?, None)),
        Some(diagnosis) if shape_fault.is_some() => Err(diagnosis.of_shape().into()),
        Some(diagnosis) => Ok((sweep.finish()?, Some(diagnosis.of_walls(missing_walls, size)?))),
    }
}

struct Stream<'a> {
    input: &'a mut Collector,
    size: Size,
    lengths: LineLengths,
    /// How many of the collector's lines are in `lengths` already.
    measured: usize,
    /// If any line lacks an east wall at its end, the lines cannot be the rows of the other order.
    do_lines_end_in_walls: bool,
    /// The first fault in a wall.
    wall_fault: Option<Fault>,
    /// How many walls `--lenient` builds.
    missing_walls: u64,
}

impl Stream<'_> {
    /// Gives the sweep each row, up to any fault that is not in a wall. It mends the walls even without
    /// `--lenient`, because the rest of the castle shows what has caused a wrong wall.
    fn send_rows(&mut self, sweep: &mut Sweep) -> Result<(), Failure> {
        let (size, width) = (self.size, self.size.width as usize);
        let (mut progress, mut row) = (Progress::new(size.cells(), "cells"), vec![0; width]);
        sweep.start(size)?;
        for end in (1..=size.height as usize).map(|rows| HEADER + rows * width) {
            if self.input.numbers.count() < end {
                self.measure_lines(1);
                self.input.numbers.forget_before(end - width);
                self.read_to(end)?;
            }
            let Collector { numbers, source, options, .. } = &mut *self.input;
            let Some(cells) = numbers.values[end - width - numbers.forgotten..].get(..width) else {
                return Ok(());
            };
            row.copy_from_slice(&options.bits.to_contest(cells));
            let on_mend = |error, walls| {
                self.missing_walls += u64::from(walls);
                self.wall_fault.get_or_insert_with(|| {
                    let fault = numbers.locate(error, HEADER, size);
                    source.pin(fault.place);
                    fault
                });
            };
            if sweep.push_numbers_lenient(&mut row, on_mend).is_err() {
                return Ok(());
            }
            progress.advance(size.width.into());
        }
        // Another number on the last line is an error.
        self.read_to(HEADER + size.height as usize * width + 1)
    }

    /// Reads until there are `count` numbers, or the castle's text has ended.
    fn read_to(&mut self, count: usize) -> Result<(), Failure> {
        while self.input.numbers.count() < count && self.input.advance()? {
            // A wide row may have a line for each cell.
            if self.input.numbers.lines.len() > 2 * FIRST_LINES {
                self.measure_lines(1);
            }
        }
        Ok(())
    }

    /// Moves the lines to `lengths`, but for the last `unfinished` ones.
    fn measure_lines(&mut self, unfinished: usize) {
        let Collector { numbers, options, source, .. } = &mut *self.input;
        let ended = numbers.lines.len() - unfinished;
        for line in &numbers.lines[self.measured..ended] {
            self.lengths.add(line, numbers);
            if self.do_lines_end_in_walls && line.values.end > HEADER {
                let last = [numbers.values[line.values.end - 1 - numbers.forgotten]];
                self.do_lines_end_in_walls =
                    options.bits.to_contest(&last)[0] & Side::East as u8 != 0;
            }
        }
        self.lengths.look_ahead(numbers).for_each(|place| source.pin(place));
        self.measured = ended.min(FIRST_LINES);
        numbers.lines.drain(self.measured..ended);
    }
}
