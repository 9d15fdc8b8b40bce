//! The caller's memory: the width, the height, a state, and then a plan's words.

#![forbid(unsafe_code)]

use core::ffi::c_char;

use castle::{Side, Size, SlicePlan, Wall};

use crate::convert::{letter, narrow, position};
#[expect(clippy::wildcard_imports, reason = "the statuses")]
use crate::*;

// Values of the state. Any other means that there is no castle. They must not change, because users
// may have saved a `work` that contains them. `words_used` and `room_at` rely on their order.
/// The steps are under way, and a [`Progress`] follows the cells.
const STEPPING: u16 = 0xCA50;
const CHANGED: u16 = 0xCA51;
const SOLVED: u16 = 0xCA52;
/// As `SOLVED`, and the [`Progress`] holds the answer.
const SOLVED_IN_STEPS: u16 = 0xCA53;

pub struct Work<'a> {
    width: u16,
    height: u16,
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
        let (width, height) = (narrow(width), narrow(height));
        (*stored_width, *stored_height) = (width, height);
        let cells = rest.get_mut(..cells).ok_or(CASTLE_TOO_LITTLE_MEMORY)?;
        Ok(Self { width, height, state, cells })
    }

    /// How many words the castle with this header takes.
    pub fn words_used(header: &[u16]) -> Result<usize> {
        let &[width, height, STEPPING..=SOLVED_IN_STEPS] = header else {
            return Err(CASTLE_NO_CASTLE);
        };
        let cells = count_cells(width.into(), height.into()).or(Err(CASTLE_NO_CASTLE))?;
        Ok(CASTLE_HEADER_WORDS + cells)
    }

    /// Takes words whose header [`words_used`](Self::words_used) has accepted.
    pub fn resume(words: &'a mut [u16]) -> Result<Self> {
        let &mut [width, height, ..] = words else { return Err(CASTLE_NO_CASTLE) };
        Self::new(words, width.into(), height.into())
    }

    pub fn reset(&mut self) -> Result<()> {
        let size = self.size();
        SlicePlan::new(self.cells).reset(size).or(Err(CASTLE_TOO_LITTLE_MEMORY))?;
        *self.state = CHANGED;
        Ok(())
    }

    /// Checks and stores the cells. On an error, it writes the invalid cell to `answer`.
    pub fn load(&mut self, cells: &[u8], answer: &mut castle_answer) -> Result<()> {
        let size = self.size();
        SlicePlan::new(self.cells).load(size, cells).map_err(|error| answer.blame(error))
    }

    pub fn solve(&mut self, answer: &mut castle_answer) -> Result<()> {
        answer.set(self.plan()?.flood().or(Err(CASTLE_NO_CASTLE))?.answer());
        *self.state = SOLVED;
        Ok(())
    }

    /// The words before the [`Progress`].
    pub fn words(&self) -> usize {
        CASTLE_HEADER_WORDS + self.cells.len()
    }

    /// Whether the words after the cells hold the progress for these walls.
    pub fn has_progress(&self) -> bool {
        matches!(*self.state, STEPPING | SOLVED_IN_STEPS)
    }

    pub fn step(&mut self, progress: &mut Progress, answer: &mut castle_answer) -> Result<()> {
        *self.state = STEPPING;
        answer.set(progress.step(&mut self.plan()?).ok_or(CASTLE_NOT_SOLVED)?);
        *self.state = SOLVED_IN_STEPS;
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
        let wall = Wall { cell: position(row, column), side };
        // A solved castle stays solved unless the wall changes, so compare the word that stores the
        // wall before and after. That is the word of the later of its two cells. Reading the wall
        // through the plan would take 700 more bytes of flash on an AVR.
        let width = usize::from(self.width);
        let later = row.wrapping_sub(usize::from(side != Side::South)).wrapping_mul(width);
        let later = later.wrapping_add(column).wrapping_sub(usize::from(side != Side::East));
        let before = self.cells.get(later).copied();

        let mut plan = self.plan()?;
        if stands { plan.add_wall(wall) } else { plan.remove_wall(wall) }
            .or(Err(CASTLE_OUTSIDE))?;
        if self.cells.get(later).copied() != before {
            *self.state = CHANGED;
        }
        Ok(())
    }

    pub fn cell_at(&mut self, row: usize, column: usize) -> Result<u8> {
        self.plan()?.walls(position(row, column)).map(u8::from).ok_or(CASTLE_OUTSIDE)
    }

    pub fn room_at(&mut self, row: usize, column: usize) -> Result<castle_room> {
        if *self.state < SOLVED {
            return Err(CASTLE_NOT_SOLVED);
        }
        let room = self.plan()?.last_room_at(position(row, column)).ok_or(CASTLE_OUTSIDE)?;
        let id = (room.first_cell.row - 1) * u32::from(self.width) + room.first_cell.column - 1;
        Ok(castle_room { id: narrow(id), size: narrow(room.size) })
    }

    fn size(&self) -> Size {
        Size::new(self.width.into(), self.height.into())
    }

    #[expect(
        clippy::inline_always,
        reason = "copying the plan would take 60 bytes of an AVR's stack"
    )]
    #[inline(always)]
    fn plan(&mut self) -> Result<SlicePlan<'_>> {
        let size = self.size();
        SlicePlan::resume(self.cells, size).or(Err(CASTLE_TOO_LITTLE_MEMORY))
    }
}

fn count_cells(width: usize, height: usize) -> Result<usize> {
    match u32::from(narrow(width)) * u32::from(narrow(height)) {
        0 => Err(CASTLE_ZERO_SIZE),
        cells => Some(narrow(cells).into())
            .filter(|&cells| cells <= CASTLE_MAX_CELLS)
            .ok_or(CASTLE_TOO_LARGE),
    }
}
