//! One castle's numbers and their places in the text, not yet interpreted.

use std::ops::Range;

use castle::{Place, ReadError, Size};

#[derive(Default)]
pub struct Numbers {
    /// How many castles the input has before this one.
    pub earlier_castles: u64,
    /// The header and the cells. Any number above 255 is stored as 255.
    pub values: Vec<u8>,
    /// The index and the column of the first value in each [`push`](Self::push).
    pub starts: Vec<(usize, usize)>,
    /// The lines that hold numbers.
    pub lines: Vec<NumberLine>,
    /// The invalid character that ended the numbers, if there is one.
    pub stray: Option<ReadError>,
    /// Whether it is known that no number follows.
    pub is_last: bool,
    /// The size in the header, if it is too large to store. The cells are then left unread.
    pub too_large: Option<Size>,
    /// Whether the first line has one number and the second has two, like a count above a header.
    pub may_start_with_count: bool,
}

pub struct NumberLine {
    pub number: usize,
    /// Indexes into the values.
    pub values: Range<usize>,
}

impl Numbers {
    /// Makes room for a castle with a row on each line.
    pub fn reserve(&mut self, Size { width, height }: Size) {
        self.values.reserve((width * height) as usize);
        self.starts.reserve(height as usize);
        self.lines.reserve(height as usize);
    }

    /// Adds numbers that start at `place`, and are separated by single characters.
    pub fn push(&mut self, values: &[u8], place: Place) {
        let added = self.values.len()..self.values.len() + values.len();
        self.values.extend_from_slice(values);
        self.starts.push((added.start, place.column));
        match self.lines.last_mut() {
            Some(line) if line.number == place.line => line.values.end = added.end,
            _ => self.lines.push(NumberLine { number: place.line, values: added }),
        }
    }

    /// The place of the value at `index`, or of the last value if `index` is past the end.
    pub fn place(&self, index: usize) -> Place {
        let index = index.min(self.values.len().saturating_sub(1));
        let line = self.lines.iter().rfind(|line| line.values.start <= index);
        let &(first, column) =
            self.starts.iter().rfind(|start| start.0 <= index).unwrap_or(&(0, 1));
        let before = self.values[first..index].iter().map(|&value| 2 + usize::from(value > 9));
        Place { line: line.map_or(1, |line| line.number), column: column + before.sum::<usize>() }
    }

    /// Whether the numbers follow a castle, and start like an answer, with one number per line.
    pub fn may_be_an_answer(&self) -> bool {
        let are_lone = self.lines.iter().take(3).all(|line| line.values.len() == 1);
        let has_rooms = self.values.first().is_some_and(|&rooms| rooms > 0);
        self.earlier_castles > 0 && has_rooms && are_lone
    }

    /// Whether the numbers could be a drawing's column and row numbers. Each line must count up, or
    /// have only one number.
    pub fn may_number_a_drawing(&self) -> bool {
        let values =
            |line: &NumberLine| self.values[line.values.clone()].iter().map(|&n| Some(n.into()));
        self.earlier_castles == 0
            && !self.lines.is_empty()
            && self.lines.iter().all(|line| line.values.len() == 1 || counts_up(values(line)))
    }

    /// Whether the numbers may be a count of castles or a pasted answer, rather than a castle.
    pub fn may_be_no_castle(&self) -> bool {
        self.may_start_with_count || self.may_be_an_answer()
    }

    pub fn first_line_not_of(&self, len: usize) -> Option<&NumberLine> {
        self.lines.iter().find(|line| line.values.len() != len)
    }

    /// The complete lines after the header, or `None` if a cell is on the header's line.
    pub fn lines_of_cells(&self) -> Option<&[NumberLine]> {
        let header_end = self.lines.iter().position(|line| line.values.end == 2)?;
        let is_cut =
            |line: &NumberLine| self.stray.is_some_and(|stray| stray.place.line == line.number);
        self.lines[header_end + 1..].split(is_cut).next()
    }
}

/// Whether numbers count up from 0 or 1, like column numbers. They may show only their last digit.
pub fn counts_up(numbers: impl Iterator<Item = Option<u32>> + Clone) -> bool {
    let digits = numbers.map(|number| Some(number? % 10));
    (0..=1).any(|first| digits.clone().zip(first..).all(|(digit, count)| digit == Some(count % 10)))
}
