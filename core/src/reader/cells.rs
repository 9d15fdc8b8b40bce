//! Gathers checked cells into rows.

use heapless::Vec;

use crate::check::Surroundings;
use crate::scale::Word;
use crate::{Position, Side, Size, Walls};

/// The cells of one castle as they arrive.
#[derive(Clone)]
#[repr(C)] // For the same reason as on `ReaderOf`.
pub(super) struct Cells<const W: usize> {
    /// The next cell's west neighbour, or [`Walls::ALL`] in the first column.
    pub west: Walls,
    /// The south wall in the last row, and otherwise none.
    south_border: Walls,
    /// The row and the column of the next cell, counted from 0.
    row: u32,
    column: usize,
    height: u32,
    /// The header's first number, kept until the second one arrives.
    pub first_dimension: u32,
    /// One entry per column. Those before `column` belong to the row that is being read, and the
    /// rest still belong to the row above.
    pub walls: Vec<Walls, W>,
}

impl<const W: usize> Cells<W> {
    pub const NEW: Self = Self {
        west: Walls::NONE,
        south_border: Walls::NONE,
        row: 0,
        column: 0,
        height: 0,
        first_dimension: 0,
        walls: Vec::new(),
    };

    /// Begins a castle, which must be at most `W` wide.
    pub fn start(&mut self, size: Size) {
        self.height = size.height;
        self.walls.clear();
        while self.walls.len() < size.width.as_usize() && self.walls.push(Walls::ALL).is_ok() {}
        self.start_row(0);
    }

    /// Moves to the next row, and returns whether the castle has one.
    pub fn next_row(&mut self) -> bool {
        self.start_row(self.row + 1);
        self.row < self.height
    }

    fn start_row(&mut self, row: u32) {
        (self.row, self.column, self.west) = (row, 0, Walls::ALL);
        self.south_border = Walls::NONE.with_if(Side::South, self.height - row == 1);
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

    /// Whether the next cell is its row's last.
    pub fn is_at_east_border(&self) -> bool {
        self.column + 1 == self.walls.len()
    }

    pub fn is_row_complete(&self) -> bool {
        self.column == self.walls.len()
    }

    /// What is known of the next cell's walls.
    #[inline] // Parsing takes 12% fewer instructions on a Cortex-M0.
    pub fn surroundings(&self) -> Surroundings {
        let north = self.walls.get(self.column).copied().unwrap_or(Walls::ALL);
        let border = self.south_border.with_if(Side::East, self.is_at_east_border());
        Surroundings { west: self.west, north, border }
    }

    /// Adds the next cell if its walls are right, and returns whether it did so.
    #[inline] // Parsing takes 8% fewer instructions on a Cortex-M0.
    pub fn add(&mut self, declared: Walls) -> bool {
        let faults = self.surroundings().faults(declared);
        match self.walls.get_mut(self.column) {
            Some(cell) if faults == Walls::NONE => *cell = declared,
            _ => return false,
        }
        (self.west, self.column) = (declared, self.column + 1);
        true
    }
}
