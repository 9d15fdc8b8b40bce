//! One cell of a plan in one word.
//!
//! ```text
//!  15 (31 if Wide)            2     1       0
//! ┌────────────────────────────┬───────┬──────┐
//! │            mark            │ north │ west │
//! └────────────────────────────┴───────┴──────┘
//! ```
//!
//! A cell's east and south walls are its neighbours' west and north walls. While a castle is being
//! loaded, the mark holds those two walls as declared, so that the next row can be checked against them.
//!
//! Cells are indexed in reading order, and a room's first cell is its *root*. In the cell at index
//! `i`, the mark is:
//!
//! | The cell is | Mark | Range |
//! |---|---|---|
//! | not reached yet | `i`, as for a room of one cell | `i` |
//! | on the stack | the next cell on the stack | not `i` |
//! | in a filled room | the room's root | below `i` |
//! | the root of a room | `i + size - 1`, for the cells so far | `i` or above |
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

    /// The west and north walls.
    fn walls(self) -> Walls {
        Walls(u8::truncated(self.as_usize() & WALLS))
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

    fn increment_mark(&mut self) {
        *self = Self::truncated(self.as_usize().wrapping_add(1 << MARK_SHIFT));
    }

    /// The size of the room whose root is this slot, at the index `root`.
    fn room_size(self, root: usize) -> usize {
        self.mark().wrapping_sub(root).wrapping_add(1)
    }
}

impl Slot for u16 {
    type Scale = Compact;
}

impl Slot for u32 {
    type Scale = Wide;
}

/// A room of a [`RawPlan`](crate::RawPlan).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RawRoom {
    /// The index of the room's first cell in reading order, from 0.
    pub root: usize,
    /// The number of cells.
    pub size: usize,
}

/// The room of a cell, once every room is filled. `None` if there is no such cell.
pub(crate) fn room_of<T: Slot>(slots: &[T], cell: usize) -> Option<RawRoom> {
    let root = slots.get(cell)?.mark().min(cell);
    Some(RawRoom { root, size: slots.get(root)?.room_size(root) })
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
