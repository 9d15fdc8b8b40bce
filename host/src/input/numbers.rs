//! One castle's numbers and their places in the text.

use std::ops::Range;

use castle::{Cause, LoadError, Place, Position, ReadError, Size};

use crate::model::floor::index_of;
use crate::model::limits::STORED;

/// This many lines show how a castle starts, so they are never forgotten.
pub const FIRST_LINES: usize = 3;

#[derive(Clone, Default)]
pub struct Numbers {
    /// Which of the input's castles this is, counted from 1.
    pub castle: u64,
    /// The header and the cells, from the index `forgotten` on. Any number above 255 is stored as 255.
    pub values: Vec<u8>,
    /// How many of the first values are no longer kept. This is 0 unless the castle is `too_large`.
    pub forgotten: usize,
    /// The index and the place of the first value in each [`push`](Self::push).
    pub starts: Vec<(usize, Place)>,
    /// The lines that hold numbers.
    pub lines: Vec<NumberLine>,
    /// The invalid character that ended the numbers, if there is one.
    pub stray: Option<ReadError>,
    /// Whether a whole number was written as a float.
    pub has_floats: bool,
    /// Whether it is known that no number follows.
    pub is_last: bool,
    /// The size in the header, if it is too large to store.
    pub too_large: Option<Size>,
    /// Whether the first line has one number and the second has two, like a count above a header.
    pub may_start_with_count: bool,
}

#[derive(Clone)]
pub struct NumberLine {
    pub number: usize,
    /// Indexes into the values.
    pub values: Range<usize>,
}

impl Numbers {
    /// Starts again, in the same memory.
    pub fn begin_next_castle(&mut self) {
        let Self { castle, mut values, mut starts, mut lines, .. } = std::mem::take(self);
        values.clear();
        starts.clear();
        lines.clear();
        *self = Self { castle: castle + 1, values, starts, lines, ..Self::default() };
    }

    /// How many numbers have been read.
    pub fn count(&self) -> usize {
        self.forgotten + self.values.len()
    }

    /// Adds numbers that start at `place`, and are separated by single characters.
    pub fn push(&mut self, values: &[u8], place: Place) {
        let added = self.count()..self.count() + values.len();
        self.values.extend_from_slice(values);
        self.starts.push((added.start, place));
        match self.lines.last_mut() {
            Some(line) if line.number == place.line => line.values.end = added.end,
            _ => self.lines.push(NumberLine { number: place.line, values: added }),
        }
    }

    /// Frees most of the values before `index`. The place of the very first one is kept.
    pub fn forget_before(&mut self, index: usize) {
        let kept = self.start_of(index);
        self.values.drain(..self.starts[kept].0 - self.forgotten);
        self.forgotten = self.starts[kept].0;
        self.starts.drain(1..kept.max(1));
    }

    /// The place of the value at `index`, or of the last value if `index` is past the end.
    pub fn place(&self, index: usize) -> Place {
        let index = index.min(self.count().saturating_sub(1));
        let Some(&(first, place)) = self.starts.get(self.start_of(index)) else {
            return Place { line: 1, column: 1 };
        };
        let before = self.values.iter().skip(first.saturating_sub(self.forgotten));
        let lengths = before.take(index - first).map(|&value| 2 + usize::from(value > 9));
        Place { column: place.column + lengths.sum::<usize>(), ..place }
    }

    /// The entry of `starts` that covers the value at `index`.
    fn start_of(&self, index: usize) -> usize {
        self.starts.partition_point(|&(first, _)| first <= index).saturating_sub(1)
    }

    /// Whether the numbers follow a castle, and start like an answer, with one number per line.
    pub fn may_be_an_answer(&self) -> bool {
        let are_lone = self.lines.iter().take(FIRST_LINES).all(|line| line.values.len() == 1);
        let has_rooms = self.forgotten > 0 || self.values.first().is_some_and(|&rooms| rooms > 0);
        self.castle > 1 && has_rooms && are_lone
    }

    /// Whether the numbers may be a count of castles or a pasted answer, rather than a castle.
    pub fn may_be_no_castle(&self) -> bool {
        self.may_start_with_count || self.may_be_an_answer()
    }

    /// Checks everything except the walls, which mean nothing unless the rest is right. `header` is
    /// the number of values before the first cell.
    pub fn check_shape(&self, header: usize, size: Size) -> Result<(), Fault> {
        let at = |index, cause| Err(Fault { cause, place: self.place(index) });
        let (read, expected) = (self.count() - header, size.width as usize * size.height as usize);
        let position = |index: usize| {
            let (row, column) = if header == 0 {
                let row = self.lines.iter().position(|line| line.values.contains(&index))?;
                (row, index - self.lines[row].values.start)
            } else {
                (index < expected)
                    .then(|| (index / size.width as usize, index % size.width as usize))?
            };
            Some(Position::new(u32::try_from(row + 1).ok()?, u32::try_from(column + 1).ok()?))
        };
        let (sides, cells) = self.values.split_at(header.saturating_sub(self.forgotten));
        if let Some(zero) = sides.iter().position(|&side| side == 0) {
            return at(zero, Cause::ZeroDimension);
        }
        if header == 0 && read > 0 {
            STORED.check(size).or_else(|error| at(0, Cause::Refused(error)))?;
        }
        // A fold has no early exit, so it vectorises.
        if cells.iter().fold(0, |all, cell| all | cell) > 15
            && let Some(offset) = cells.iter().position(|&cell| cell > 15)
            && let index = read - cells.len() + offset
            && let Some(cell) = position(index)
        {
            return at(header + index, Cause::CellTooLarge(cell));
        }
        if let Some(ReadError { cause: Cause::StrayByte { byte, .. }, place, .. }) = self.stray {
            return Err(Fault { cause: Cause::StrayByte { byte, cell: position(read) }, place });
        }
        match header {
            0 if read == 0 => at(0, Cause::NoCastle),
            0 => {
                let odd = self.lines.iter().find(|line| line.values.len() != size.width as usize);
                odd.map_or(Ok(()), |NumberLine { values, .. }| {
                    at(
                        values.start,
                        Cause::WrongLength { expected: size.width, found: values.len() },
                    )
                })
            }
            1 => at(0, Cause::HalfAHeader),
            _ if read > expected => at(header + expected, Cause::ExtraNumber),
            _ if read < expected => {
                let (header_line, read) = (self.place(0).line, read.try_into().unwrap_or(0));
                at(usize::MAX, Cause::MissingCells { size, header_line, read })
            }
            _ => Ok(()),
        }
    }

    /// The fault that the core's check of the walls has found.
    pub fn locate(&self, error: LoadError, header: usize, size: Size) -> Fault {
        let index = error.cell.map_or(0, |cell| header + index_of(size, cell));
        Fault { cause: error.cause, place: self.place(index) }
    }
}

#[derive(Clone, Copy)]
pub struct Fault {
    pub cause: Cause,
    pub place: Place,
}

impl Fault {
    /// Whether this is a fault in a wall, which `--lenient` can mend.
    pub fn is_in_a_wall(self) -> bool {
        matches!(self.cause, Cause::OpenBorder(_) | Cause::OneSidedWall(_))
    }
}
