//! Checks a slice of the contest's numbers, and stores its walls.

use core::fmt;

use crate::check::{self, Surroundings};
use crate::scale::Word;
use crate::slot::Slot;
use crate::{Cause, Position, Side, Size, SolveError, Walls};

/// Why a plan could not load a slice of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct LoadError {
    /// The first cell that is wrong, or for a one-sided wall the later of its two cells. `None` if
    /// the size or the length is wrong.
    pub cell: Option<Position>,
    /// With a cell, [`Cause::CellTooLarge`], [`Cause::OpenBorder`] or [`Cause::OneSidedWall`].
    /// Without one, [`Cause::Refused`] or [`Cause::WrongLength`].
    pub cause: Cause,
}

impl From<SolveError> for LoadError {
    fn from(error: SolveError) -> Self {
        Self { cell: None, cause: Cause::Refused(error) }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl core::error::Error for LoadError {}

/// What to do about a wall that is one-sided, or missing from the border.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OnFault {
    Refuse,
    Mend,
}

/// Stores `cells` in `slots`, one for each cell of the castle. Returns the number of walls mended.
pub(super) fn load<T: Slot>(
    slots: &mut [T],
    size: Size,
    cells: &[u8],
    on_fault: OnFault,
) -> Result<u32, LoadError> {
    if cells.len() != slots.len() {
        let cause =
            Cause::WrongLength { expected: u32::truncated(slots.len()), found: cells.len() };
        return Err(LoadError { cell: None, cause });
    }
    let (mut cell, mut west, mut mended) = (Position::new(1, 1), Walls::ALL, 0);
    for (index, (slot, &number)) in slots.iter_mut().zip(cells).enumerate() {
        let refusal = |cause| LoadError { cell: Some(cell), cause };
        let declared = Walls::from_bits(number).ok_or(refusal(Cause::CellTooLarge(cell)))?;
        let north = cells.get(index.wrapping_sub(size.width.as_usize()));
        let north = north.map_or(Walls::ALL, |&number| Walls(number));
        let border = Walls::NONE.with_if(Side::South, cell.row == size.height);
        let border = border.with_if(Side::East, cell.column == size.width);

        let surroundings = Surroundings { west, north, border };
        let faults = surroundings.faults(declared);
        if faults != Walls::NONE {
            if on_fault == OnFault::Refuse {
                return Err(refusal(check::first_fault(cell, declared, faults)));
            }
            mended += faults.bits().count_ones();
        }
        // At a row's end this has an east wall, which requires the next row's west wall.
        west = declared | surroundings.required();
        *slot = T::of(west);
        cell = if border.has(Side::East) {
            Position::new(cell.row + 1, 1)
        } else {
            Position::new(cell.row, cell.column + 1)
        };
    }
    Ok(mended)
}
