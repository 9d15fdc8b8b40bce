//! The one check of the walls, which text, numbers and rows all go through.
//!
//! Both cells of an inner wall must declare it, and a cell on the border must declare the outer wall.

use core::cell::Cell;

use crate::scale::Word;
use crate::{Cause, LoadError, Position, Side, Wall, Walls};

const WEST_AND_NORTH: u8 = Side::West as u8 | Side::North as u8;

/// What is known of a cell's walls before it is read.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings {
    /// The cell to the west, or [`Walls::ALL`] in the first column.
    pub west: Walls,
    /// The cell to the north, or [`Walls::ALL`] in the first row.
    pub north: Walls,
    /// The east and south sides that are on the border.
    pub border: Walls,
}

impl Surroundings {
    /// The walls that the cell must have.
    fn required(self) -> Walls {
        let facing = self.west.bits() & Side::East as u8 | self.north.bits() & Side::South as u8;
        // A shift by two turns east into west, and south into north.
        Walls(facing >> 2) | self.border
    }

    /// The sides on which `declared` is wrong.
    #[inline] // Parsing takes 10% fewer instructions on a Cortex-M0.
    pub fn faults(self, declared: Walls) -> Walls {
        Walls((declared.bits() ^ self.required().bits()) & (WEST_AND_NORTH | self.border.bits()))
    }
}

/// The error for the first of a cell's `faults`.
pub(crate) fn first_fault(cell: Position, declared: Walls, faults: Walls) -> Cause {
    let (side, on_border) = if faults.has(Side::West) {
        (Side::West, cell.column == 1)
    } else if faults.has(Side::North) {
        (Side::North, cell.row == 1)
    } else {
        (if faults.has(Side::East) { Side::East } else { Side::South }, true)
    };
    let wall = Wall { cell, side };
    if on_border {
        Cause::OpenBorder(wall)
    } else {
        Cause::OneSidedWall(if declared.has(side) { wall } else { wall.flipped() })
    }
}

/// Where a solver stores the row that it is given next. Each word holds a cell's number.
///
/// The words are in `Cell`s because a sweep keeps only one row, so its two slices are the same.
pub(crate) struct NextRow<'a, T> {
    /// Counted from 1.
    pub row: u32,
    pub is_last: bool,
    /// Each slice has at least a word for each cell. In the first row, the contents of `above` do not matter.
    pub above: &'a [Cell<T>],
    pub cells: &'a [Cell<T>],
}

impl<T: Word> NextRow<'_, T> {
    /// Stores a row that is known to be valid.
    pub fn store(&self, numbers: &[impl Copy + Into<u8>]) {
        for (cell, &number) in self.cells.iter().zip(numbers) {
            cell.set(T::truncated(number.into().into()));
        }
    }

    /// Stores a row, or refuses it at its first fault.
    pub fn check(&self, numbers: &[impl Copy + Into<u8>]) -> Result<(), LoadError> {
        self.check_with(numbers, |fault, _| Err(fault))
    }

    /// Stores a row. For each cell with wrong walls, `on_fault` gets the first fault and the number
    /// of those walls. They are built, unless it returns an error.
    pub fn check_with(
        &self,
        numbers: &[impl Copy + Into<u8>],
        mut on_fault: impl FnMut(LoadError, u32) -> Result<(), LoadError>,
    ) -> Result<(), LoadError> {
        if self.is_valid(numbers) {
            self.store(numbers);
            return Ok(());
        }
        let south = Walls::NONE.with_if(Side::South, self.is_last);
        let mut west = Walls::ALL;
        for (index, (stored, &number)) in self.cells.iter().zip(numbers).enumerate() {
            let cell = Position::new(self.row, u32::truncated(index + 1));
            let at_cell = |cause| LoadError { cell: Some(cell), cause };
            let declared =
                Walls::from_bits(number.into()).ok_or(at_cell(Cause::CellTooLarge(cell)))?;
            let north = self.above.get(index).map_or(Walls::ALL, |word| self.north_in(word));
            let border = south.with_if(Side::East, index + 1 == numbers.len());
            let surroundings = Surroundings { west, north, border };
            let faults = surroundings.faults(declared);
            if faults != Walls::NONE {
                on_fault(at_cell(first_fault(cell, declared, faults)), faults.bits().count_ones())?;
            }
            stored.set(T::truncated((declared | surroundings.required()).bits().into()));
            west = declared;
        }
        Ok(())
    }

    /// A shortcut for the usual row. Its loop is branch-free, so that it vectorises on a host. On a
    /// Cortex-M0, `load` takes 44% fewer instructions with it.
    pub fn is_valid(&self, numbers: &[impl Copy + Into<u8>]) -> bool {
        let mut west = Walls::ALL;
        // A bit is set where some cell differs from what its neighbours require.
        let mut mismatches = 0;
        for (word, &number) in self.above.iter().zip(numbers) {
            let north = Walls(u8::truncated(word.get().as_usize()));
            let required = Surroundings { west, north, border: Walls::NONE }.required();
            mismatches |= number.into() ^ required.bits();
            west = Walls(number.into());
        }
        let all_agree = |side| !Walls(mismatches).has(side);
        let all_have = |side| numbers.iter().all(|&number| Walls(number.into()).has(side));
        mismatches <= Walls::ALL.bits()
            && all_agree(Side::West)
            && west.has(Side::East)
            && if self.row == 1 { all_have(Side::North) } else { all_agree(Side::North) }
            && (!self.is_last || all_have(Side::South))
    }

    /// The walls in a word of `above`. Above the first row is the border.
    fn north_in(&self, word: &Cell<T>) -> Walls {
        Walls(u8::truncated(word.get().as_usize())).with_if(Side::South, self.row == 1)
    }
}
