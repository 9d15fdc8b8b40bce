//! The caller's memory: the width, the height, a state, and then a plan's words.

#![forbid(unsafe_code)]

use core::ffi::c_char;

use castle::{Cause, Position, Side, Size, SlicePlan, Wall};

#[expect(clippy::wildcard_imports, reason = "the statuses")]
use crate::*;

/// Values of the state. Any other means that there is no castle.
const CHANGED: u16 = 0xCA51;
const SOLVED: u16 = 0xCA52;

pub struct Work<'a> {
    size: Size,
    state: &'a mut u16,
    cells: &'a mut [u16],
}

impl<'a> Work<'a> {
    /// Takes zeroed words for a new castle.
    pub fn new(words: &'a mut [u16], width: usize, height: usize) -> Result<Self> {
        let cells = count_cells(width, height)?;
        let Some(([stored_width, stored_height, state], rest)) = words.split_first_chunk_mut()
        else {
            return Err(CASTLE_TOO_LITTLE_MEMORY);
        };
        (*stored_width, *stored_height) = (narrow(width), narrow(height));
        let size = Size::new((*stored_width).into(), (*stored_height).into());
        Ok(Self { size, state, cells: rest.get_mut(..cells).ok_or(CASTLE_TOO_LITTLE_MEMORY)? })
    }

    /// How many words the castle with this header takes.
    pub fn words_used(header: &[u16]) -> Result<usize> {
        let &[width, height, CHANGED | SOLVED] = header else { return Err(CASTLE_NO_CASTLE) };
        let cells = count_cells(width.into(), height.into()).or(Err(CASTLE_NO_CASTLE))?;
        Ok(CASTLE_HEADER_WORDS + cells)
    }

    /// Takes words whose header [`words_used`](Self::words_used) has accepted.
    pub fn resume(words: &'a mut [u16]) -> Result<Self> {
        let &mut [width, height, ..] = words else { return Err(CASTLE_NO_CASTLE) };
        Self::new(words, width.into(), height.into())
    }

    pub fn reset(&mut self) -> Result<()> {
        SlicePlan::new(self.cells).reset(self.size).or(Err(CASTLE_TOO_LITTLE_MEMORY))?;
        *self.state = CHANGED;
        Ok(())
    }

    /// Names the cell at fault in `answer`.
    pub fn load(&mut self, cells: &[u8], answer: &mut castle_answer) -> Result<()> {
        let Err(error) = SlicePlan::new(self.cells).load(self.size, cells) else { return Ok(()) };
        let (status, cell, side) = match error.cause {
            Cause::CellTooLarge(cell) => (CASTLE_CELL_TOO_LARGE, cell, None),
            Cause::OpenBorder(wall) => (CASTLE_OPEN_BORDER, wall.cell, Some(wall.side)),
            Cause::OneSidedWall(wall) => (CASTLE_ONE_SIDED_WALL, wall.cell, Some(wall.side)),
            _ => return Err(CASTLE_TOO_LITTLE_MEMORY),
        };
        name(cell, side, answer);
        Err(status)
    }

    pub fn solve(&mut self, answer: &mut castle_answer) -> Result<()> {
        let found = self.plan()?.flood().or(Err(CASTLE_NO_CASTLE))?.answer();
        (answer.rooms, answer.largest) = (narrow(found.rooms), narrow(found.largest));
        answer.merged = narrow(found.merged);
        if let Some(wall) = found.wall {
            name(wall.cell, Some(wall.side), answer);
        }
        *self.state = SOLVED;
        Ok(())
    }

    pub fn set_wall(
        &mut self,
        row: usize,
        column: usize,
        side: c_char,
        stands: bool,
    ) -> Result<()> {
        let side =
            Side::ALL.into_iter().find(|&known| letter(known) == side).ok_or(CASTLE_OUTSIDE)?;
        let (wall, mut plan) = (Wall { cell: position(row, column), side }, self.plan()?);
        if stands { plan.add_wall(wall) } else { plan.remove_wall(wall) }
            .or(Err(CASTLE_OUTSIDE))?;
        *self.state = CHANGED;
        Ok(())
    }

    pub fn room_at(&mut self, row: usize, column: usize) -> Result<castle_room> {
        if *self.state != SOLVED {
            return Err(CASTLE_NOT_SOLVED);
        }
        let room = self.plan()?.last_room_at(position(row, column)).ok_or(CASTLE_OUTSIDE)?;
        let id = (room.first_cell.row - 1) * self.size.width + room.first_cell.column - 1;
        Ok(castle_room { id: narrow(id), size: narrow(room.size) })
    }

    fn plan(&mut self) -> Result<SlicePlan<'_>> {
        SlicePlan::resume(self.cells, self.size).or(Err(CASTLE_TOO_LITTLE_MEMORY))
    }
}

fn count_cells(width: usize, height: usize) -> Result<usize> {
    // Two 16-bit factors need no 64-bit product.
    match u32::from(narrow(width)) * u32::from(narrow(height)) {
        0 => Err(CASTLE_ZERO_SIZE),
        cells => Some(narrow(cells).into())
            .filter(|&cells| cells <= CASTLE_MAX_CELLS)
            .ok_or(CASTLE_TOO_LARGE),
    }
}

fn name(cell: Position, side: Option<Side>, answer: &mut castle_answer) {
    (answer.row, answer.column) = (narrow(cell.row), narrow(cell.column));
    answer.side = side.map_or(0, letter);
}

fn letter(side: Side) -> c_char {
    c_char::from_ne_bytes([side.letter() as u8])
}

fn position(row: usize, column: usize) -> Position {
    Position::new(narrow(row).into(), narrow(column).into())
}

/// A value that does not fit becomes one that is past every limit.
fn narrow(value: impl TryInto<u16>) -> u16 {
    value.try_into().unwrap_or(u16::MAX)
}
