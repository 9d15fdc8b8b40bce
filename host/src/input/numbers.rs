//! One castle's numbers as they stand in the text, before any meaning is given to them.

use std::ops::Range;

use castle::{Place, ReadError, Size};

#[derive(Default)]
pub struct Numbers {
    /// How many castles the input has before this one.
    pub earlier_castles: u64,
    /// The header too. Any number above 255 is 255.
    pub values: Vec<u8>,
    pub columns: Vec<usize>,
    /// The lines that hold numbers.
    pub lines: Vec<Line>,
    /// The character at which they stop, if one is out of place.
    pub stray: Option<ReadError>,
    /// Whether it is known that no number follows.
    pub is_last: bool,
    /// The size in a header that is past what can be stored. The cells are then left unread.
    pub too_large: Option<Size>,
    /// Whether the first line is a lone number, and the second holds two.
    pub may_start_with_count: bool,
}

pub struct Line {
    pub number: usize,
    /// Indexes into the values.
    pub values: Range<usize>,
}

impl Numbers {
    #[inline]
    pub fn push(&mut self, value: u8, column: usize) {
        self.values.push(value);
        self.columns.push(column);
    }

    /// Puts the values that have been pushed since the last call on this line.
    pub fn assign_to_line(&mut self, number: usize) {
        let (start, end) = (self.lines.last().map_or(0, |line| line.values.end), self.values.len());
        match self.lines.last_mut() {
            Some(line) if line.number == number => line.values.end = end,
            _ if start < end => self.lines.push(Line { number, values: start..end }),
            _ => {}
        }
    }

    /// Where a value is. Past the last one, where that is.
    pub fn place(&self, index: usize) -> Place {
        let index = index.min(self.values.len().saturating_sub(1));
        let line = self.lines.iter().find(|line| line.values.contains(&index));
        line.map_or(Place { line: 1, column: 1 }, |line| Place {
            line: line.number,
            column: self.columns[index],
        })
    }

    /// Whether they follow a castle, and start as an answer does: with numbers on lines of their own.
    pub fn may_be_an_answer(&self) -> bool {
        let are_lone = self.lines.iter().take(3).all(|line| line.values.len() == 1);
        self.earlier_castles > 0 && !self.lines.is_empty() && are_lone
    }

    pub fn may_be_no_castle(&self) -> bool {
        self.may_start_with_count || self.may_be_an_answer()
    }

    /// The whole lines after the header, unless a cell shares a line with it.
    pub fn lines_of_cells(&self) -> Option<&[Line]> {
        let header_end = self.lines.iter().position(|line| line.values.end == 2)?;
        let is_cut = |line: &Line| self.stray.is_some_and(|stray| stray.place.line == line.number);
        self.lines[header_end + 1..].split(is_cut).next()
    }
}
