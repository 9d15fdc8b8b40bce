//! Gathers checked cells into rows.

use heapless::Vec;

use crate::check::Surroundings;
use crate::scale::Word;
use crate::{Position, Side, Size, Walls};

/// The cells of one castle as they arrive.
#[derive(Clone)]
pub(super) struct Cells<const W: usize> {
    pub height: u32,
    /// The next cell, from 0.
    pub row: u32,
    pub column: usize,
    /// As wide as the castle: the row being read up to `column`, and the row above from there on.
    pub walls: Vec<Walls, W>,
}

impl<const W: usize> Cells<W> {
    pub const NEW: Self = Self { height: 0, row: 0, column: 0, walls: Vec::new() };

    /// The castle is at most `W` wide.
    pub fn start(&mut self, size: Size) {
        self.height = size.height;
        self.walls.clear();
        while self.walls.len() < size.width.as_usize() && self.walls.push(Walls::ALL).is_ok() {}
        (self.row, self.column) = (0, 0);
    }

    /// The south wall in the last row, and otherwise none.
    pub fn south_border(&self) -> Walls {
        Walls::NONE.with_if(Side::South, self.row + 1 == self.height)
    }

    pub fn size(&self) -> Size {
        Size::new(u32::truncated(self.walls.len()), self.height)
    }

    pub fn next(&self) -> Position {
        Position::new(self.row + 1, u32::truncated(self.column) + 1)
    }

    pub fn count(&self) -> u32 {
        self.row * self.size().width + u32::truncated(self.column)
    }

    pub fn west_neighbour(&self) -> Walls {
        self.walls.get(self.column.wrapping_sub(1)).copied().unwrap_or(Walls::ALL)
    }

    /// Adds the next cell, or returns the sides on which it is wrong. With `mend` it is added
    /// anyway, with every wall that either side declares.
    #[inline]
    pub fn add(&mut self, declared: Walls, mend: bool) -> Result<(), Walls> {
        let west = self.west_neighbour();
        let border = self.south_border().with_if(Side::East, self.column + 1 == self.walls.len());
        let cell = self.walls.get_mut(self.column).ok_or(Walls::ALL)?;
        let surroundings = Surroundings { west, north: *cell, border };
        let faults = surroundings.faults(declared);
        if faults != Walls::NONE && !mend {
            return Err(faults);
        }
        *cell = declared | surroundings.required();
        self.column += 1;
        Ok(())
    }
}
