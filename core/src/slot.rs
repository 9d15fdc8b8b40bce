//! One cell of a plan in one word: two walls, and the cell's place in the room map.
//!
//! Cells are numbered in reading order, and a room's first cell is its *head*. A flooded cell
//! holds a *mark*. In a head at `i`, the mark is `i + size - 1`, which is never below `i` and, as
//! the room lies at or after `i`, never past the last cell. In any other cell it is the head. So
//! one field serves for both the label and the size.

use core::hint::select_unpredictable;

use crate::scale::Word;
use crate::{Side, Walls};

const WALLS: usize = Side::West as usize | Side::North as usize;
const MARK_SHIFT: u32 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Slot<T>(T);

impl<T: Word> Slot<T> {
    pub const OPEN: Self = Self(T::ZERO);
    /// How many cells a mark can tell apart.
    pub const CELLS: u64 = 1 << (T::BITS - MARK_SHIFT);

    /// A slot with the west and north ones of `walls`.
    pub fn new(walls: Walls) -> Self {
        Self(T::new(usize::from(walls.bits()) & WALLS))
    }

    /// Whether a wall stands on `side`, which is west or north.
    pub fn has(self, side: Side) -> bool {
        self.0.get() & side as usize != 0
    }

    /// Builds or removes the wall on `side`, which is west or north.
    pub fn set(&mut self, side: Side, stands: bool) {
        let side = side as usize;
        self.0 = T::new(self.0.get() & !side | if stands { side } else { 0 });
    }

    /// Whether neither wall stands.
    pub fn is_open(self) -> bool {
        self.0.get() & WALLS == 0
    }

    pub fn mark(self) -> usize {
        self.0.get() >> MARK_SHIFT
    }

    pub fn with_mark(self, mark: usize) -> Self {
        Self(T::new(self.0.get() & WALLS | mark << MARK_SHIFT))
    }

    /// A head, with more cells in its room.
    pub fn grown(self, cells: usize) -> Self {
        Self(self.0 + T::new(cells << MARK_SHIFT))
    }
}

/// The head and the size of a cell's room.
#[inline]
pub(crate) fn room_of<T: Word>(slots: &[Slot<T>], cell: usize) -> Option<(usize, usize)> {
    let mark = slots.get(cell)?.mark();
    let head = select_unpredictable(mark < cell, mark, cell);
    Some((head, slots.get(head)?.mark().wrapping_sub(head).wrapping_add(1)))
}
