//! Faster versions of the flood's loops, for `Wide` slots. They avoid branching on walls, because a
//! host's processor mispredicts those branches.
//!
//! The speed-ups were measured on x86-64. Unless a comment says otherwise, the castles were random,
//! with 80% of the inner walls present.

use core::hint::select_unpredictable;

use super::{Findings, Stack, fill_room};
use crate::Side;
use crate::scale::Word;
use crate::slot::{RawRoom, Slot, room_of};

const BLOCK: usize = u32::BITS as usize;

/// A branch-free [`Stack::push`]. It makes the flood 1.4 times as fast on castles with 20% to 50%
/// of the inner walls present.
pub(super) fn push<T: Slot>(stack: &mut Stack, slots: &mut [T], cell: usize, is_open: bool) {
    let Some(slot) = slots.get_mut(cell) else { return };
    let is_pushed = is_open & slot.is_unreached(cell);
    let mut linked = *slot;
    linked.set_mark(stack.top);
    *slot = select_unpredictable(is_pushed, linked, *slot);
    stack.top = select_unpredictable(is_pushed, cell, stack.top);
}

/// Examines the cells in blocks of 32, and fills each room whose first cell is in a block. It stops
/// before the first block that reaches the last row, and returns the cell at which the caller must
/// continue. This takes half the time of testing each cell in turn.
pub(super) fn fill_blocks<T: Slot>(
    slots: &mut [T],
    width: usize,
    found: &mut Findings<T>,
) -> Option<usize> {
    let (mut first, mut closed_cells) = (0, 0);
    while let Some(Block { corners, closed }) = Block::at(slots, width, first) {
        // An unreached cell's mark is already that of a room of one cell.
        closed_cells += closed.count_ones().as_usize();
        let mut candidates = corners & !closed;
        while candidates != 0 {
            let cell = first + candidates.trailing_zeros().as_usize();
            if slots.get(cell)?.is_unreached(cell) {
                found.add_room(fill_room(slots, width, cell)?);
            }
            candidates &= candidates - 1;
        }
        first += BLOCK;
    }
    // At most two one-cell rooms can be among the two largest, so the rest are only counted.
    (0..closed_cells.min(2)).for_each(|_| found.add_room(1));
    found.rooms = found.rooms + T::truncated(closed_cells.saturating_sub(2));
    Some(first)
}

/// One bit for each of [`BLOCK`] cells.
struct Block {
    /// Unreached cells with a west and a north wall. A room's first cell is one of them.
    corners: u32,
    /// Cells with four walls.
    closed: u32,
}

impl Block {
    /// The block that starts at the cell `first`. The loop is branch-free, so that it vectorises.
    fn at<T: Slot>(slots: &[T], width: usize, first: usize) -> Option<Self> {
        let from = |cell: usize| slots.get(cell..)?.first_chunk::<BLOCK>();
        let cells = from(first)?.iter().zip(from(first + 1)?).zip(from(first + width)?);
        let (mut corners, mut closed) = (0, 0);
        for (bit, ((here, east), south)) in cells.enumerate() {
            let is_corner = *here == T::unreached_corner(first + bit);
            corners |= u32::from(is_corner) << bit;
            closed |= u32::from(east.has(Side::West) & south.has(Side::North)) << bit;
        }
        Some(Self { corners, closed: closed & corners })
    }
}

/// The size of the largest room that results from removing a wall in `column`. Only a column that
/// improves on the best wall need then be searched, which saves about a tenth of the command's
/// time.
pub(super) fn most_merged_in<T: Slot>(slots: &[T], width: usize, column: usize) -> Option<usize> {
    let merged = |one: RawRoom, other: RawRoom| {
        select_unpredictable(one.root == other.root, 0, one.size.wrapping_add(other.size))
    };
    let to_east = usize::from(column + 1 < width);
    let (mut cell, mut most) = (column, 0);
    let mut north = room_of(slots, cell)?;
    while let Some(room) = room_of(slots, cell) {
        most = most.max(merged(room, north).max(merged(room, room_of(slots, cell + to_east)?)));
        (north, cell) = (room, cell + width);
    }
    Some(most)
}
