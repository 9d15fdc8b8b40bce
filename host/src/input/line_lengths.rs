//! What the lengths of the lines say about a castle's rows. It needs no more memory for a larger castle.

use castle::{Cause, Place, Size};

use super::numbers::{Fault, NumberLine, Numbers};

pub struct LineLengths {
    /// The number of values before the first cell.
    header: usize,
    /// A file with a short row does not show the order of its header, so both sides are tried.
    by_width: Fit,
    by_height: Fit,
    /// Whether a cell is on the header's line, so that the lines cannot be rows.
    is_joined: bool,
}

/// How well the lines fit rows of one length.
#[derive(Default)]
struct Fit {
    len: usize,
    rows: usize,
    others: usize,
    first_odd: Option<OddLine>,
    /// The place of the first number that does not fit in its line's row.
    first_surplus: Option<Place>,
    has_row_after_odd: bool,
    /// Whether the first odd lines add up to whole rows, so that rows have only been split or joined.
    is_wrapped: bool,
}

/// A row that is too short or too long.
#[derive(Clone)]
pub struct OddLine {
    pub message: String,
    pub place: Place,
}

impl LineLengths {
    pub fn new(header: usize, size: Size) -> Self {
        let [by_width, by_height] =
            [size.width, size.height].map(|len| Fit { len: len as usize, ..Fit::default() });
        Self { header, by_width, by_height, is_joined: false }
    }

    /// For a castle whose lines are all kept.
    pub fn of(numbers: &Numbers, header: usize, size: Size) -> Self {
        let mut lengths = Self::new(header, size);
        numbers.lines.iter().for_each(|line| lengths.add(line, numbers));
        lengths
    }

    /// Takes the next line, which must have ended.
    pub fn add(&mut self, line: &NumberLine, numbers: &Numbers) {
        if line.values.start < self.header {
            self.is_joined |= line.values.end > self.header;
        } else if numbers.stray.is_none_or(|stray| stray.place.line != line.number) {
            self.by_width.add(line, numbers, self.header);
            self.by_height.add(line, numbers, self.header);
        }
    }

    /// Records where the last line exceeds a row, since that number may be forgotten before the line
    /// ends. Returns each place that [`odd_line`](Self::odd_line) may name.
    pub fn look_ahead(&mut self, numbers: &Numbers) -> impl Iterator<Item = Place> {
        let last = numbers.lines.last().filter(|line| line.values.start >= self.header);
        let places = [&mut self.by_width, &mut self.by_height].map(|fit| match &fit.first_odd {
            Some(odd) => Some(odd.place),
            None => fit.surplus(last?, numbers),
        });
        places.into_iter().flatten()
    }

    /// Whether each line holds one row only if the header's two numbers are swapped.
    pub fn fit_only_the_other_order(&self) -> bool {
        let Fit { rows, others, .. } = self.by_height;
        !self.is_joined && rows > 0 && others == 0 && self.by_width.rows == 0
    }

    /// The first row that is too short or too long, if the text has one row per line and no
    /// mistyped cell comes before it.
    pub fn odd_line(&self, fault: Fault) -> Option<OddLine> {
        let is_swapped = self.header > 0 && self.by_height.rows > self.by_width.rows;
        let fit = if is_swapped { &self.by_height } else { &self.by_width };
        let are_rows =
            self.header == 0 || !self.is_joined && !fit.is_wrapped && fit.rows >= fit.others;
        let is_mistyped = matches!(fault.cause, Cause::StrayByte { .. } | Cause::CellTooLarge(_));
        let is_first = |odd: &OddLine| !is_mistyped || odd.place.line < fault.place.line;
        fit.first_odd.clone().filter(|odd| are_rows && is_first(odd))
    }
}

impl Fit {
    fn add(
        &mut self,
        line @ NumberLine { values, .. }: &NumberLine,
        numbers: &Numbers,
        header: usize,
    ) {
        let (found, len) = (values.len(), self.len);
        if found == len {
            self.rows += 1;
            self.has_row_after_odd = self.others > 0;
            return;
        }
        self.others += 1;
        if !self.is_wrapped && !self.has_row_after_odd {
            self.is_wrapped = (values.end - header).is_multiple_of(len);
        }
        if self.first_odd.is_none() {
            self.first_odd = Some(self.describe(line, numbers));
        }
    }

    fn describe(&mut self, line: &NumberLine, numbers: &Numbers) -> OddLine {
        let (NumberLine { number, values }, len) = (line, self.len);
        let cells = if values.len() == 1 { "cell" } else { "cells" };
        let message = format!("line {number} has {} {cells}, but a row has {len}", values.len());
        let place = self.surplus(line, numbers).unwrap_or_else(|| numbers.place(values.end - 1));
        OddLine { message, place }
    }

    fn surplus(
        &mut self,
        NumberLine { values, .. }: &NumberLine,
        numbers: &Numbers,
    ) -> Option<Place> {
        let place = || numbers.place(values.start + self.len);
        (values.len() > self.len).then(|| *self.first_surplus.get_or_insert_with(place))
    }
}
