//! The check of one cell's walls, which the reader and `load` share.
//!
//! Both cells of an inner wall must declare it, and a cell on the border must declare the outer wall.

use crate::{Cause, Position, Side, Wall, Walls};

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
    pub fn required(self) -> Walls {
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

/// Whether consecutive cells of one row are all valid. It does not check the east border.
///
/// `above` holds the cells north of `numbers`, and `west` is the cell before the first one. The
/// result is `false` if either slice is empty.
///
/// The loop is branch-free, so that it vectorises on a host. On a Cortex-M0, `load` takes 14 fewer
/// instructions per cell with it.
pub(crate) fn are_valid<T: Copy + Into<u8>>(
    west: Walls,
    above: &[T],
    numbers: &[u8],
    south_border: Walls,
) -> bool {
    let faults = |west, north: T, number: u8| {
        let (west, north) = (Walls(west), Walls(north.into()));
        let faults = Surroundings { west, north, border: south_border }.faults(Walls(number));
        faults.bits() | number & !Walls::ALL.bits()
    };
    let (Some((&north, above)), Some((&first, rest))) =
        (above.split_first(), numbers.split_first())
    else {
        return false;
    };
    let mut all = faults(west.bits(), north, first);
    for ((&west, &north), &number) in numbers.iter().zip(above).zip(rest) {
        all |= faults(west, north, number);
    }
    all == 0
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
