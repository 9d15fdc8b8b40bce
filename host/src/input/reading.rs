//! Interprets a castle's numbers under a set of flags. The result depends on nothing else.

use std::borrow::Cow;

use castle::{Cause, HeaderOrder, Side, Size};

use super::line_lengths::LineLengths;
use super::numbers::{Fault, Numbers};
use super::options::{Bits, Options};
use super::rows;
use crate::model::floor::Floor;

pub struct Reading<'a> {
    pub numbers: &'a Numbers,
    /// `None` if there is no header.
    pub order: Option<HeaderOrder>,
    /// Whether height-first order was inferred from the line lengths.
    pub is_guessed_height_first: bool,
    /// Whether width-first order is valid too, in spite of the line lengths.
    pub is_ambiguous: bool,
    pub size: Size,
    /// The cells, converted to the contest's wall values.
    pub cells: Cow<'a, [u8]>,
    pub result: Result<Floor, Fault>,
}

impl<'a> Reading<'a> {
    /// Without `--judge`, this also tries height first if the length of every line equals the
    /// header's second number. It keeps that reading unless only width first is valid.
    pub fn of(numbers: &'a Numbers, options: Options) -> Self {
        let order = (!options.no_header).then(|| options.judge.unwrap_or_default().header_order());
        let stated = Self::in_order(numbers, order, options.bits);
        if options.judge.is_none()
            && order.is_some()
            && stated.size.width != stated.size.height
            && stated.line_lengths().fit_only_the_other_order()
        {
            let other = Self::in_order(numbers, Some(HeaderOrder::HeightFirst), options.bits);
            if other.result.is_ok() || stated.result.is_err() {
                return Self {
                    is_guessed_height_first: true,
                    is_ambiguous: stated.result.is_ok(),
                    ..other
                };
            }
        }
        stated
    }

    pub fn in_order(numbers: &'a Numbers, order: Option<HeaderOrder>, bits: Bits) -> Self {
        let value = |index: usize| numbers.values.get(index).map_or(0, |&value| value.into());
        let size = order
            .map_or_else(|| rows::size(&numbers.lines), |order| order.size(value(0), value(1)));
        let header = if order.is_some() { numbers.count().min(2) } else { 0 };
        let mut cells = bits.to_contest(&numbers.values[header..]);
        // Reading stopped before the end of the file, so the last row read may not be the castle's
        // last. Add south walls to it, so that it is not reported as an open border.
        if order.is_none() && !numbers.is_last {
            let last_row = cells.to_mut().iter_mut().rev().take(size.width as usize);
            last_row.for_each(|cell| *cell |= Side::South as u8);
        }
        let is_one =
            if order.is_none() { rows::expect_one_castle(numbers, &cells) } else { Ok(()) };
        let result = is_one.and_then(|()| numbers.check_shape(header, size)).and_then(|()| {
            Floor::load(size, &cells).map_err(|error| numbers.locate(error, header, size))
        });
        Self {
            numbers,
            order,
            is_guessed_height_first: false,
            is_ambiguous: false,
            size,
            cells,
            result,
        }
    }

    pub fn line_lengths(&self) -> LineLengths {
        LineLengths::of(self.numbers, self.numbers.count() - self.cells.len(), self.size)
    }
}

/// The numbers without their numbering, if `options` says that they are rows. One or two numbers
/// may be mistyped cells, so they are left out only if the rest is then a valid castle, or two.
pub fn unnumbered(numbers: &Numbers, options: Options) -> Option<Numbers> {
    let rest = options.no_header.then(|| rows::without_numbering(numbers))??;
    let fault = Reading::of(&rest, options).result.err();
    let is_sound = fault.is_none_or(|fault| fault.cause == Cause::SecondCastle);
    (is_sound || numbers.count() - rest.count() >= 3).then_some(rest)
}

/// Whether the numbers are a valid castle under these flags.
pub fn passes(numbers: &Numbers, options: Options) -> bool {
    Reading::of(unnumbered(numbers, options).as_ref().unwrap_or(numbers), options).result.is_ok()
}
