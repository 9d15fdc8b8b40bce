//! Converts between the library's types and C's.

#![forbid(unsafe_code)]

use core::ffi::c_char;

use castle::{Answer, Cause, LoadError, Position, Side, Size};

#[expect(clippy::wildcard_imports, reason = "the statuses")]
use crate::*;

impl castle_answer {
    pub(crate) fn set(&mut self, found: Answer) {
        (self.rooms, self.largest) = (narrow(found.rooms), narrow(found.largest));
        self.merged = narrow(found.merged);
        if let Some(wall) = found.wall {
            self.name(wall.cell, Some(wall.side));
        }
    }

    /// Records the invalid cell in this answer, and returns the status for the fault.
    pub(crate) fn blame(&mut self, error: LoadError) -> castle_status {
        let (status, cell, side) = match error.cause {
            Cause::CellTooLarge(cell) => (CASTLE_CELL_TOO_LARGE, cell, None),
            Cause::OpenBorder(wall) => (CASTLE_OPEN_BORDER, wall.cell, Some(wall.side)),
            Cause::OneSidedWall(wall) => (CASTLE_ONE_SIDED_WALL, wall.cell, Some(wall.side)),
            // The size and the length have been checked already, so this is a sweep's row too many.
            _ => return CASTLE_WRONG_ROW_COUNT,
        };
        self.name(cell, side);
        status
    }

    fn name(&mut self, cell: Position, side: Option<Side>) {
        (self.row, self.column) = (narrow(cell.row), narrow(cell.column));
        self.side = side.map_or(0, letter);
    }
}

pub fn letter(side: Side) -> c_char {
    c_char::from_ne_bytes([side.letter() as u8])
}

pub fn position(row: usize, column: usize) -> Position {
    Position::new(narrow(row).into(), narrow(column).into())
}

pub fn size(width: usize, height: usize) -> Size {
    Size::new(narrow(width).into(), narrow(height).into())
}

/// A value that does not fit becomes one that exceeds every limit.
pub fn narrow(value: impl TryInto<u16>) -> u16 {
    value.try_into().unwrap_or(u16::MAX)
}
