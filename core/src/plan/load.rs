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
    mut slots: &mut [T],
    size: Size,
    mut cells: &[u8],
    on_fault: OnFault,
) -> Result<u32, LoadError> {
    if cells.len() != slots.len() {
        let cause =
            Cause::WrongLength { expected: u32::truncated(slots.len()), found: cells.len() };
        return Err(LoadError { cell: None, cause });
    }
    let (width, mut above, mut mended) = (size.width.as_usize(), &[][..], 0);
    for row in 1..=size.height {
        // `chunks` would link a division routine of 400 bytes on a Cortex-M0.
        let (slots, numbers) = slots
            .split_off_mut(..width)
            .zip(cells.split_off(..width))
            .ok_or(SolveError::Internal)?;
        let south = Walls::NONE.with_if(Side::South, row == size.height);
        for (slot, &number) in slots.iter_mut().zip(numbers) {
            *slot = T::of(Walls(number));
        }
        // This is false for the first row, because `above` is empty. That row, and any row with a
        // fault, is then checked cell by cell.
        let is_valid = check::are_valid(Walls::ALL, above, numbers, south)
            && numbers.last().is_some_and(|&last| Walls(last).has(Side::East));
        if !is_valid {
            let mut west = Walls::ALL;
            for (index, (slot, &number)) in slots.iter_mut().zip(numbers).enumerate() {
                let north = above.get(index).map_or(Walls::ALL, |&number| Walls(number));
                let border = south.with_if(Side::East, index + 1 == width);
                let surroundings = Surroundings { west, north, border };
                let cell = Position::new(row, u32::truncated(index + 1));
                mended += walls_to_mend(cell, number, surroundings, on_fault)?;
                west = Walls(number);
                // Store the cell's own walls, and any that a neighbour or the border requires.
                *slot = T::of(Walls(number) | surroundings.required());
            }
        }
        above = numbers;
    }
    Ok(mended)
}

/// The number of a cell's walls that are wrong. With [`OnFault::Refuse`], any is an error.
fn walls_to_mend(
    cell: Position,
    number: u8,
    surroundings: Surroundings,
    on_fault: OnFault,
) -> Result<u32, LoadError> {
    let refusal = |cause| LoadError { cell: Some(cell), cause };
    let declared = Walls::from_bits(number).ok_or(refusal(Cause::CellTooLarge(cell)))?;
    match (surroundings.faults(declared), on_fault) {
        (Walls::NONE, _) => Ok(0),
        (faults, OnFault::Mend) => Ok(faults.bits().count_ones()),
        (faults, OnFault::Refuse) => Err(refusal(check::first_fault(cell, declared, faults))),
    }
}
