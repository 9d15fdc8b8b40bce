//! One cell of a plan in one word: two walls, and the cell's place in the room map.
//!
//! Cells are numbered in reading order, and a room's first cell is its *head*. A flooded cell
//! holds a *mark*. In a head at `i`, the mark is `i + size - 1`, which is never below `i` and, as
//! the room lies at or after `i`, never past the last cell. In any other cell it is an earlier cell
//! of the same room. So one field serves for both the label and the size.

use crate::scale::Word;
use crate::{Side, Walls};

const WEST: usize = Side::West as usize;
const NORTH: usize = Side::North as usize;
const WALLS: usize = WEST | NORTH;
const WET: usize = 4;
const MARK_SHIFT: u32 = 3;

#[derive(Clone, Copy)]
pub(crate) struct Slot<T>(T);

impl<T: Word> Slot<T> {
    pub const OPEN: Self = Self(T::ZERO);
    /// How many cells a mark can tell apart.
    pub const CELLS: u64 = 1 << (T::BITS - MARK_SHIFT);

    /// A dry slot with the west and north ones of `walls`.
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

    pub fn is_wet(self) -> bool {
        self.0.get() & WET != 0
    }

    pub fn dry(&mut self) {
        self.0 = T::new(self.0.get() & WALLS);
    }

    pub fn mark(self) -> usize {
        self.0.get() >> MARK_SHIFT
    }

    pub fn set_mark(&mut self, mark: usize) {
        self.0 = T::new(self.0.get() & WALLS | WET | mark << MARK_SHIFT);
    }
}

/// One step toward the head of a flooded cell's room. In a finished map, that is the head.
pub(crate) fn head_of<T: Word>(slots: &[Slot<T>], cell: usize) -> Option<usize> {
    Some(slots.get(cell)?.mark().min(cell))
}

/// The size of the room with this head.
pub(crate) fn size_of_room<T: Word>(slots: &[Slot<T>], head: usize) -> Option<usize> {
    Some(slots.get(head)?.mark().wrapping_sub(head).wrapping_add(1))
}
