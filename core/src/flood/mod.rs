//! The flood solver: a depth-first flood fill, with an explicit stack in place of recursion.
//!
//! It works in the plan's own slots, whose marks [`crate::slot`] explains. [`solve`] runs it in one
//! call, and [`steps`] runs the same pieces a little at a time. `IS_WIDE` is true for the 32-bit
//! slots that a host uses. On a board it is false, and the compiler removes those branches.

mod best_wall;
mod findings;
mod stack;
mod steps;
mod wide;

use self::findings::Findings;
use self::stack::Stack;
pub use self::steps::Flood;
use crate::Side;
use crate::slot::Slot;

/// Fills every room, and then finds the best wall. `None` means an internal error.
///
/// The outer north and west walls must be set in `slots`.
fn solve<T: Slot>(
    slots: &mut [T],
    width: usize,
    height: usize,
    found: &mut Findings<T>,
) -> Option<()> {
    found.clear();
    clear(slots, 0);
    let first = if T::IS_WIDE { wide::fill_blocks(slots, width, found)? } else { 0 };
    for cell in first..slots.len() {
        if slots.get(cell)?.is_unreached(cell) {
            found.add_room(fill_room(slots, width, cell)?);
        }
    }
    for column in 0..width {
        if found.may_merge_more()
            && (!T::IS_WIDE
                || wide::most_merged_in(slots, width, column)? > found.merged.as_usize())
        {
            best_wall::search_column(slots, width, height, column, found)?;
        }
    }
    Some(())
}

/// Fills the room whose first cell is `root`, and returns its size.
fn fill_room<T: Slot>(slots: &mut [T], width: usize, root: usize) -> Option<usize> {
    let (mut stack, mut cell) = (Stack::new(root), root);
    loop {
        push_neighbours(slots, width, cell, &mut stack)?;
        if stack.is_empty() {
            return stack.room_size(slots);
        }
        cell = stack.pop(slots)?;
    }
}

/// Pushes each unreached neighbour that no wall separates from `cell`.
#[inline] // On a Cortex-M0, `castle_solve` takes 11% fewer instructions, and a step in C 15% fewer.
fn push_neighbours<T: Slot>(
    slots: &mut [T],
    width: usize,
    cell: usize,
    stack: &mut Stack,
) -> Option<()> {
    let here = *slots.get(cell)?;
    let (west, north) = (cell.wrapping_sub(1), cell.wrapping_sub(width));
    // After a row's last cell comes the next row's first, whose outer west wall stops the fill.
    let (east, south) = (cell + 1, cell + width);
    stack.push(slots, west, !here.has(Side::West));
    stack.push(slots, north, !here.has(Side::North));
    stack.push(slots, east, is_open(slots, east, Side::West));
    stack.push(slots, south, is_open(slots, south, Side::North));
    Some(())
}

/// Whether `cell` exists and has no wall on `side`.
fn is_open<T: Slot>(slots: &[T], cell: usize, side: Side) -> bool {
    slots.get(cell).is_some_and(|slot| !slot.has(side))
}

/// Marks cells as not reached. `first` is the index of the first one.
fn clear<T: Slot>(slots: &mut [T], first: usize) {
    for (offset, slot) in slots.iter_mut().enumerate() {
        slot.set_unreached(first + offset);
    }
}
