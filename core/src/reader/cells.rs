//! Checks each cell against its neighbours and the border, and gathers cells into rows.

use super::Cause;
use crate::scale::Word;
use crate::{Position, Side, Size, Wall, Walls};

pub(super) const WEST: u8 = Side::West as u8;
pub(super) const NORTH: u8 = Side::North as u8;
const EAST: u8 = Side::East as u8;
const SOUTH: u8 = Side::South as u8;
/// Stands in for the neighbour of a cell on the border.
const OUTSIDE: Walls = Walls(0b1111);

/// The west and north walls that a cell's earlier neighbours declare for it.
#[inline]
pub(super) fn implied_walls(west: Walls, north: Walls) -> u8 {
    (west.bits() & EAST | north.bits() & SOUTH) >> 2
}

/// The cells of one castle as they arrive.
pub(super) struct Cells<const W: usize> {
    pub width: usize,
    pub height: u32,
    /// The next cell, from 0.
    pub row: u32,
    pub column: usize,
    /// [`SOUTH`] in the last row, and otherwise 0.
    pub south_border: u8,
    /// The row being read up to `column`, and the row above from there on.
    pub walls: [Walls; W],
}

impl<const W: usize> Cells<W> {
    pub const NEW: Self =
        Self { width: 0, height: 0, row: 0, column: 0, south_border: 0, walls: [Walls::NONE; W] };

    pub fn start(&mut self, size: Size) {
        (self.width, self.height) = (size.width.get(), size.height);
        self.walls.iter_mut().take(self.width).for_each(|above| *above = OUTSIDE);
        self.start_row(0);
    }

    pub fn start_row(&mut self, row: u32) {
        (self.row, self.column) = (row, 0);
        self.south_border = if row + 1 == self.height { SOUTH } else { 0 };
    }

    pub fn size(&self) -> Size {
        Size::new(u32::new(self.width), self.height)
    }

    pub fn next(&self) -> Position {
        Position::new(self.row + 1, u32::new(self.column) + 1)
    }

    pub fn count(&self) -> u32 {
        self.row * u32::new(self.width) + u32::new(self.column)
    }

    pub fn west_neighbour(&self) -> Walls {
        self.walls.get(self.column.wrapping_sub(1)).copied().unwrap_or(OUTSIDE)
    }

    /// Adds the next cell, or gives the sides on which it is wrong. With `mend` it is added anyway,
    /// with every wall that either side declares.
    #[inline]
    pub fn add(&mut self, declared: Walls, mend: bool) -> Result<(), Walls> {
        let west = self.west_neighbour();
        let border = self.south_border | if self.column + 1 == self.width { EAST } else { 0 };
        let cell = self.walls.get_mut(self.column).ok_or(OUTSIDE)?;
        let implied = implied_walls(west, *cell) | border;
        let faults = (declared.bits() ^ implied) & (WEST | NORTH | border);
        if faults != 0 && !mend {
            return Err(Walls(faults));
        }
        *cell = Walls(declared.bits() | implied);
        self.column += 1;
        Ok(())
    }

    /// Names the first of the sides that `add` has refused.
    pub fn wall_fault(&self, declared: Walls, faults: Walls) -> Cause {
        let (side, on_border) = if faults.has(Side::West) {
            (Side::West, self.column == 0)
        } else if faults.has(Side::North) {
            (Side::North, self.row == 0)
        } else {
            (if faults.has(Side::East) { Side::East } else { Side::South }, true)
        };
        let wall = Wall { cell: self.next(), side };
        if on_border {
            Cause::OpenBorder(wall)
        } else {
            Cause::OneSidedWall(if declared.has(side) { wall } else { wall.flipped() })
        }
    }
}
