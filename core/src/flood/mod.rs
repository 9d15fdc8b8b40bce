//! The flood solver: a depth-first flood fill, with an explicit stack in place of recursion.
//!
//! It works in the plan's own slots, whose marks [`crate::slot`] explains.

mod best_wall;
mod stack;
mod wide;

use self::stack::Stack;
use crate::scale::Word;
use crate::slot::Slot;
use crate::{Answer, Side};

/// Fills every room, and then finds the best wall. `None` is an internal fault.
///
/// The outer north and west walls must stand in `slots`.
pub(crate) fn solve<T: Slot>(slots: &mut [T], width: usize, height: usize) -> Option<Answer> {
    let Census { rooms, largest, second_largest } = fill_rooms(slots, width)?;
    let best = match rooms {
        1 => None,
        _ => Some(best_wall::find(slots, width, height, largest + second_largest)?),
    };
    Some(Answer::new(u32::truncated(rooms), u32::truncated(largest), best))
}

/// Fills the room whose first cell is `root`, and returns its size.
fn fill_room<T: Slot>(slots: &mut [T], width: usize, root: usize) -> Option<usize> {
    let mut stack = Stack::new(slots, root)?;
    let (mut next, mut size) = (Some(root), 0);
    while let Some(cell) = next {
        size += 1;
        let here = *slots.get(cell)?;
        let (west, north) = (cell.wrapping_sub(1), cell.wrapping_sub(width));
        let (east, south) = (cell + 1, cell + width);
        stack.push(slots, west, !here.has(Side::West));
        stack.push(slots, north, !here.has(Side::North));
        stack.push(slots, east, is_open(slots, east, Side::West));
        stack.push(slots, south, is_open(slots, south, Side::North));
        next = stack.pop(slots);
    }
    slots.get_mut(root)?.set_room_size(root, size);
    Some(size)
}

/// Whether there is such a cell, and it has no wall on `side`.
fn is_open<T: Slot>(slots: &[T], cell: usize, side: Side) -> bool {
    slots.get(cell).is_some_and(|slot| !slot.has(side))
}

#[derive(Default)]
struct Census {
    rooms: usize,
    largest: usize,
    second_largest: usize,
}

impl Census {
    #[inline] // Saves the flood up to 3 Cortex-M0 instructions a cell.
    fn add(&mut self, size: usize) {
        self.rooms += 1;
        if size > self.second_largest {
            self.second_largest = size.min(self.largest);
            self.largest = size.max(self.largest);
        }
    }
}

/// Starts a fill at each cell that no earlier fill has reached.
#[inline(never)] // Tests find the flood's instructions by this symbol.
fn fill_rooms<T: Slot>(slots: &mut [T], width: usize) -> Option<Census> {
    for (cell, slot) in slots.iter_mut().enumerate() {
        slot.set_unreached(cell);
    }
    let mut census = Census::default();
    let first = if T::IS_WIDE { wide::fill_blocks(slots, width, &mut census)? } else { 0 };
    for cell in first..slots.len() {
        if slots.get(cell)?.is_unreached(cell) {
            census.add(fill_room(slots, width, cell)?);
        }
    }
    Some(census)
}
