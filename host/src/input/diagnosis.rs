//! Decides what to do about an invalid castle of any size: mend it, or name the likeliest cause.

use castle::{Cause, Size};

use super::advice::{explain_at, with_context};
use super::line_lengths::{LineLengths, OddLine};
use super::numbers::{Fault, Numbers};
use super::options::Options;
use super::reading::Reading;
use super::source::Source;
use super::{other_flags, rows};
use crate::model::floor::Floor;
use crate::report::diagnostic::Diagnostic;

/// The mended castle and a warning, if `--lenient` applies to a stored castle. Otherwise the error.
pub fn of_stored(
    reading: &Reading<'_>,
    fault: Fault,
    options: Options,
    source: &Source,
) -> Result<(Floor, Diagnostic), Diagnostic> {
    let Reading { numbers, size, ref cells, .. } = *reading;
    // Here `--lenient` would answer a castle that the user did not mean.
    if let Some(flags) = other_flags::fewest_that_pass(numbers, options) {
        let error = Diagnostic::new("these numbers are a valid castle only with other flags");
        return Err(error.at(source.locate(numbers.place(0))).help(flags));
    }
    let lengths = reading.line_lengths();
    let mut diagnosis = Diagnosis { numbers, source, options, lengths, fault, other_flags: None };
    let mended = fault.is_in_a_wall().then(|| Floor::mend(size, cells).ok()).flatten();
    let Some((floor, walls)) = mended else { return Err(diagnosis.of_shape()) };
    diagnosis.other_flags = other_flags::order_that_mends_less(reading, options.bits, walls);
    Ok((floor, diagnosis.of_walls(walls.into(), size)?))
}

pub struct Diagnosis<'a> {
    /// Of a castle that is too large to store, this has only the first lines and the last values.
    pub numbers: &'a Numbers,
    pub source: &'a Source,
    pub options: Options,
    pub lengths: LineLengths,
    pub fault: Fault,
    /// Advice on flags with which fewer walls may be wrong.
    pub other_flags: Option<String>,
}

/// Whether so few walls are missing that the cause may be a typo.
pub fn is_a_typo(missing_walls: u64, size: Size) -> bool {
    missing_walls <= (size.cells() / 10).max(4)
}

impl Diagnosis<'_> {
    /// The error for a fault that is not in a wall.
    pub fn of_shape(&self) -> Diagnostic {
        self.error(self.advice_on_missing_header().filter(|_| !self.options.no_header))
    }

    /// For a castle in which only walls are wrong: the warning with `--lenient`, and otherwise the error.
    pub fn of_walls(&self, missing_walls: u64, size: Size) -> Result<Diagnostic, Diagnostic> {
        let (Fault { cause, place }, other_flags) = (self.fault, self.other_flags.as_deref());
        if !self.options.lenient {
            return Err(self.error(if is_a_typo(missing_walls, size) {
                self.advice_on_typos()
            } else {
                other_flags
            }));
        }
        let warning = Diagnostic::new(match missing_walls {
            1 => format!("mended 1 wall: {cause}"),
            walls => format!("mended {walls} walls; the first fault: {cause}"),
        });
        Ok(with_context(warning.at(self.source.locate(place)), self.numbers)
            .help_if(self.advice_on_decimal_commas())
            .help_if(self.odd_line().map(|odd| odd.message))
            .help_if(other_flags))
    }

    /// Names a short or long row if there is one, and otherwise the fault, with `advice`.
    fn error(&self, advice: Option<&str>) -> Diagnostic {
        let cause = self.fault.cause;
        let error = match self.odd_line() {
            Some(OddLine { message, place }) => Diagnostic::new(message)
                .at(self.source.locate(place))
                .help_if(matches!(cause, Cause::MissingCells { .. }).then_some(cause)),
            None => explain_at(self.fault, self.source).help_if(advice),
        };
        with_context(error, self.numbers).help_if(self.advice_on_decimal_commas())
    }

    fn odd_line(&self) -> Option<OddLine> {
        let are_rows = !self.numbers.may_be_no_castle() && self.fault.cause != Cause::SecondCastle;
        self.lengths.odd_line(self.fault).filter(|_| are_rows)
    }

    fn advice_on_typos(&self) -> Option<&'static str> {
        let may_be_numbered =
            self.options.no_header && rows::without_numbering(self.numbers).is_some();
        (!self.numbers.may_be_no_castle()).then_some(match self.fault.cause {
            _ if may_be_numbered => "if the first row or column is numbering, remove it",
            Cause::OpenBorder(_) => "correct the cell, or pass --lenient to close the border",
            _ => "correct one of the two cells, or pass --lenient to build the wall",
        })
    }

    /// The faulty line may only number the columns, so this looks at the last line too.
    fn advice_on_decimal_commas(&self) -> Option<&'static str> {
        let places = [self.fault.place, self.numbers.place(usize::MAX)];
        let mut excerpts = places.into_iter().filter_map(|place| self.source.locate(place).excerpt);
        let help = "these may be decimal commas, but a comma separates cells: save whole numbers";
        excerpts.any(|at| at.line.contains(",0") && at.line.contains([';', '\t'])).then_some(help)
    }

    fn advice_on_missing_header(&self) -> Option<&'static str> {
        let (first, below) = self.numbers.lines.split_first()?;
        let is_row = below.first().is_some_and(|second| second.values.len() == first.values.len());
        let is_numbering =
            self.numbers.forgotten == 0 && rows::are_numbering(self.numbers, first.values.clone());
        (first.values.len() > 2 && is_row || first.values.len() > 1 && is_numbering)
            .then_some("if the first line is a row or numbers the columns, pass --no-header")
    }
}
