//! Decides what to do about a stored castle that is invalid: mend it, or name the likeliest cause.

use castle::Cause;

use super::advice::{explain_at, explain_odd_line, mended, with_context};
use super::line_lengths::OddLine;
use super::numbers::Fault;
use super::options::Options;
use super::other_flags;
use super::reading::Reading;
use super::rows;
use super::source::Source;
use crate::model::floor::Floor;
use crate::report::diagnostic::Diagnostic;

pub struct Diagnosis<'a> {
    pub reading: &'a Reading<'a>,
    pub fault: Fault,
    pub options: Options,
    pub source: &'a Source,
}

impl Diagnosis<'_> {
    /// The mended castle and a warning, if `--lenient` applies. Otherwise the error.
    pub fn conclude(&self) -> Result<(Floor, Diagnostic), Diagnostic> {
        // Here `--lenient` would answer a castle that the user did not mean.
        if let Some(error) = self.other_layout() {
            return Err(error);
        }
        let Reading { numbers, size, cells, .. } = self.reading;
        let mendable =
            if self.fault.is_in_a_wall() { Floor::mend(*size, cells).ok() } else { None };
        match mendable {
            Some((floor, walls)) if self.options.lenient => Ok((floor, self.warning(walls))),
            Some((floor, _)) => Err(with_context(self.error(Some(&floor)), numbers)),
            None => Err(with_context(self.error(None), numbers)),
        }
    }

    fn other_layout(&self) -> Option<Diagnostic> {
        let flags = other_flags::fewest_that_pass(self.reading.numbers, self.options)?;
        let start = self.source.locate(self.reading.numbers.place(0));
        Some(
            Diagnostic::new("these numbers are a valid castle only with other flags")
                .at(start)
                .help(flags),
        )
    }

    fn warning(&self, walls: u32) -> Diagnostic {
        let location = self.source.locate(self.fault.place);
        with_context(mended(walls.into(), self.fault.cause, location), self.reading.numbers)
            .help_if(self.odd_line().map(|odd| odd.message))
            .help_if(other_flags::order_that_mends_less(self.reading, self.options.bits, walls))
    }

    /// `mended` is the castle that `--lenient` would make, if it could make one.
    fn error(&self, mended: Option<&Floor>) -> Diagnostic {
        let cause = self.fault.cause;
        if let Some(odd) = self.odd_line() {
            explain_odd_line(&odd, cause, self.source)
        } else if let Some(mended) = mended {
            explain_at(self.fault, self.source).help_if(self.advice_on_typos(mended))
        } else {
            explain_at(self.fault, self.source).help_if(self.advice_on_missing_header())
        }
    }

    fn odd_line(&self) -> Option<OddLine> {
        let odd = self.reading.line_lengths().odd_line(self.fault);
        odd.filter(|_| {
            !self.reading.numbers.may_be_no_castle() && self.fault.cause != Cause::SecondCastle
        })
    }

    /// Suggests `--lenient` only if few cells are wrong. If many are, the cause is not a typo.
    fn advice_on_typos(&self, mended: &Floor) -> Option<&'static str> {
        let Reading { numbers, cells, .. } = self.reading;
        let pairs = mended.cells().iter().zip(cells.iter());
        let wrong = pairs.filter(|&(walls, &number)| walls.bits() != number).count();
        if wrong > (cells.len() / 10).max(2) || numbers.may_be_no_castle() {
            return None;
        }
        Some(match self.fault.cause {
            Cause::OpenBorder(_) => "correct the cell, or pass --lenient to close the border",
            _ => "correct one of the two cells, or pass --lenient to build the wall",
        })
    }

    fn advice_on_missing_header(&self) -> Option<&'static str> {
        let numbers = self.reading.numbers;
        let (first, below) = numbers.lines.split_first().filter(|_| !self.options.no_header)?;
        let is_row = below.first().is_some_and(|second| second.values.len() == first.values.len());
        let is_numbering =
            numbers.forgotten == 0 && rows::are_numbering(numbers, first.values.clone());
        (first.values.len() > 2 && is_row || first.values.len() > 1 && is_numbering)
            .then_some("if the first line is a row or numbers the columns, pass --no-header")
    }
}
