//! One cell of a plan in one word.
//!
//! ```text
//!  15 (31 if Wide)            2     1       0
//! ┌────────────────────────────┬───────┬──────┐
//! │            mark            │ north │ west │
//! └────────────────────────────┴───────┴──────┘
//! ```
//!
//! A cell's east and south walls are its neighbours' west and north walls. The mark means nothing
//! until a flood has cleared it.
//!
//! Cells are indexed in reading order, and a room's first cell is its *root*. In the cell at index
//! `i`, the mark is:
//!
//! | The cell is | Mark | Range |
//! |---|---|---|
//! | not reached yet | `i`, as for a room of one cell | `i` |
//! | on the stack | the next cell on the stack | not `i` |
//! | in a filled room | the room's root | below `i` |
//! | the root of a filled room | `i + size - 1` | `i` or above |
//!
//! No cell of a room comes before its root, so `i + size - 1` is a valid index, like every other
//! mark. That is why 14 bits are enough for 16,384 cells. [`room_of`] decodes the marks in the last
//! two rows of the table.

use crate::scale::Word;
use crate::{Compact, Scale, Side, Walls, Wide};

const WALLS: usize = Side::West as usize | Side::North as usize;
const MARK_SHIFT: u32 = 2;

/// A plan's word, `u16` or `u32`, and accessors for its fields. Not exported.
pub trait Slot: Word {
    type Scale: Scale<Count = Self>;
    /// How many cells a mark can index.
    const MAX_CELLS: u32 = 1 << (Self::BITS - MARK_SHIFT);
    /// Whether these are a host's slots, for which some of the flood's loops have faster versions.
    const IS_WIDE: bool = Self::BITS > 16;

    /// A slot that holds the west and north walls from `walls`.
    fn of(walls: Walls) -> Self {
        Self::truncated(usize::from(walls.bits()) & WALLS)
    }

    /// Whether there is a wall on `side`, which is west or north.
    fn has(self, side: Side) -> bool {
        self.as_usize() & side as usize != 0
    }

    /// Builds or removes the wall on `side`, which is west or north.
    fn set_wall(&mut self, side: Side, stands: bool) {
        let side = side as usize;
        *self = Self::truncated(self.as_usize() & !side | if stands { side } else { 0 });
    }

    fn mark(self) -> usize {
        self.as_usize() >> MARK_SHIFT
    }

    fn set_mark(&mut self, mark: usize) {
        *self = Self::truncated(self.as_usize() & WALLS | mark << MARK_SHIFT);
    }

    fn set_unreached(&mut self, cell: usize) {
        self.set_mark(cell);
    }

    fn is_unreached(self, cell: usize) -> bool {
        self.mark() == cell
    }

    /// The slot of an unreached cell with a west and a north wall.
    fn unreached_corner(cell: usize) -> Self {
        Self::truncated(cell << MARK_SHIFT | WALLS)
    }

    fn set_room_size(&mut self, root: usize, size: usize) {
        self.set_mark(root + size - 1);
    }
}

impl Slot for u16 {
    type Scale = Compact;
}

impl Slot for u32 {
    type Scale = Wide;
}

/// A filled room.
#[derive(Clone, Copy)]
pub(crate) struct Filled {
    pub root: usize,
    pub size: usize,
}

impl Filled {
    /// The size of both rooms together, unless they are the same room.
    pub fn merged_with(self, other: Self) -> Option<usize> {
        (self.root != other.root).then_some(self.size + other.size)
    }
}

/// The room of a cell, once every room is filled. `None` if there is no such cell.
pub(crate) fn room_of<T: Slot>(slots: &[T], cell: usize) -> Option<Filled> {
    let root = slots.get(cell)?.mark().min(cell);
    Some(Filled { root, size: slots.get(root)?.mark().wrapping_sub(root).wrapping_add(1) })
}

/// All four walls of a cell. `None` if there is no such cell.
pub(crate) fn walls_around<T: Slot>(slots: &[T], width: usize, cell: usize) -> Option<Walls> {
    // A row's last cell is followed by the next row's first, whose west wall is the outer wall.
    let word = |cell: usize| slots.get(cell).map_or(WALLS, |slot| slot.as_usize());
    let own = slots.get(cell)?.as_usize() & WALLS;
    let facing = word(cell + 1) & Side::West as usize | word(cell + width) & Side::North as usize;
    // A shift by two turns west into east, and north into south.
    Some(Walls(u8::truncated(own | facing << 2)))
}
