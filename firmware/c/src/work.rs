//! The caller's memory: the width, the height, a state, a plan's words, and for steps a `Flood`.

#![forbid(unsafe_code)]

use core::ffi::c_char;

use castle::{Flood, RawPlan, Side, Size, SlicePlan, Wall};

use crate::convert::{letter, narrow, position};
#[expect(clippy::wildcard_imports, reason = "the statuses")]
use crate::*;

// The values of the state word. Users may have stored a `work`, so a value never changes its meaning.
//
// | Value  | Written by | Read as                                                  |
// |--------|------------|----------------------------------------------------------|
// | 0xCA4F | version 2  | `STEPPING`                                               |
// | 0xCA50 | version 1  | `CHANGED`: its steps were under way, and start again     |
// | 0xCA51 | both       | `CHANGED`                                                |
// | 0xCA52 | both       | `SOLVED`                                                 |
// | 0xCA53 | version 1  | `SOLVED`: its rooms are there, and its steps start again |
// | 0xCA54 | version 2  | `SOLVED_IN_STEPS`                                        |
//
// Version 1 of `work` kept the steps' progress in another layout, which is why that is not read. Any
// other value means that there is no castle.

/// The steps are under way, and their `Flood` follows the cells.
const STEPPING: u16 = 0xCA4F;
/// The walls have changed since the last flood.
const CHANGED: u16 = 0xCA51;
/// This and the higher states are solved.
const SOLVED: u16 = 0xCA52;
/// The `Flood` holds the answer.
const SOLVED_IN_STEPS: u16 = 0xCA54;

/// Lets `fill` make a castle of this size in zeroed words.
pub fn create(
    words: &mut [u16],
    size: Size,
    fill: impl FnOnce(&mut SlicePlan<'_>) -> Result<()>,
) -> Result<()> {
    let used = words.get_mut(..words_for(size)?).and_then(<[u16]>::split_first_chunk_mut);
    let ([width, height, state], cells) = used.ok_or(CASTLE_TOO_LITTLE_MEMORY)?;
    fill(&mut SlicePlan::new(cells))?;
    (*width, *height, *state) = (narrow(size.width), narrow(size.height), CHANGED);
    Ok(())
}

/// The size of the castle with this header.
pub fn size_in(header: &[u16]) -> Result<Size> {
    let &[width, height, STEPPING..=SOLVED_IN_STEPS] = header else { return Err(CASTLE_NO_CASTLE) };
    Ok(Size::new(width.into(), height.into()))
}

/// `CASTLE_WORDS`, for a size whose sides fit a `u16`.
pub fn words_for(size: Size) -> Result<usize> {
    match usize::from(narrow(size.width * size.height)) {
        0 => Err(CASTLE_ZERO_SIZE),
        cells @ ..=CASTLE_MAX_CELLS => Ok(CASTLE_HEADER_WORDS + cells),
        _ => Err(CASTLE_TOO_LARGE),
    }
}

/// Words that hold a castle.
pub struct Work<'a> {
    state: &'a mut u16,
    plan: RawPlan<'a>,
    /// The number of words before the `Flood`.
    pub words: usize,
}

impl<'a> Work<'a> {
    pub fn new(words: &'a mut [u16], size: Size) -> Result<Self> {
        let len = words.len();
        let ([_, _, state], cells) = words.split_first_chunk_mut().ok_or(CASTLE_NO_CASTLE)?;
        let plan = RawPlan::new(cells, size).or(Err(CASTLE_TOO_LITTLE_MEMORY))?;
        Ok(Self { state, plan, words: len })
    }

    /// Whether the words after the cells hold the flood for these walls.
    pub fn has_flood(&self) -> bool {
        matches!(*self.state, STEPPING | SOLVED_IN_STEPS)
    }

    pub fn solve(&mut self, answer: &mut castle_answer) -> Result<()> {
        let mut flood = Flood::NEW;
        *self.state = 0;
        self.plan.flood(&mut flood).or(Err(CASTLE_NO_CASTLE))?;
        answer.set(flood.answer().ok_or(CASTLE_NO_CASTLE)?);
        *self.state = SOLVED;
        Ok(())
    }

    pub fn step(&mut self, flood: &mut Flood, answer: &mut castle_answer) -> Result<()> {
        // If the step notices damage, no castle is left.
        *self.state = 0;
        self.plan.flood_step(flood).or(Err(CASTLE_NO_CASTLE))?;
        *self.state = STEPPING;
        answer.set(flood.answer().ok_or(CASTLE_NOT_SOLVED)?);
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
        if self.plan.set_wall(wall, stands).or(Err(CASTLE_OUTSIDE))? {
            *self.state = CHANGED;
        }
        Ok(())
    }

    pub fn cell_at(&self, row: usize, column: usize) -> Result<u8> {
        self.plan.walls(position(row, column)).map(u8::from).ok_or(CASTLE_OUTSIDE)
    }

    pub fn room_at(&self, row: usize, column: usize) -> Result<castle_room> {
        if *self.state < SOLVED {
            return Err(CASTLE_NOT_SOLVED);
        }
        let room = self.plan.room_at(position(row, column)).ok_or(CASTLE_OUTSIDE)?;
        Ok(castle_room { id: narrow(room.root), size: narrow(room.size) })
    }
}
