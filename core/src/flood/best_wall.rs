//! Finds the best wall, once every room is filled.

use super::wide;
use crate::scale::Word;
use crate::slot::{Slot, room_of};
use crate::{Side, Wall};

/// The size of the largest room that removing a wall makes, and that wall. The castle has two or
/// more rooms, and no two have more than `bound` cells together.
///
/// It searches in tie-break order, so the first best wall wins.
pub(super) fn find<T: Slot>(
    slots: &[T],
    width: usize,
    height: usize,
    bound: usize,
) -> Option<(u32, Wall)> {
    let (mut merged, mut best_column) = (0, 0);
    let most_merged_in = if T::IS_WIDE { wide::most_merged_in } else { most_merged_in };
    for column in 0..width {
        let in_column = most_merged_in(slots, width, column)?;
        if in_column > merged {
            (merged, best_column) = (in_column, column);
        }
        if merged == bound {
            break;
        }
    }

    let wall = (0..height).rev().find_map(|row| {
        let cell = row * width + best_column;
        let merged_with = |other| room_of(slots, cell)?.merged_with(room_of(slots, other)?);
        let side = if merged_with(cell.wrapping_sub(width)) == Some(merged) {
            Side::North
        } else if best_column + 1 < width && merged_with(cell + 1) == Some(merged) {
            Side::East
        } else {
            return None;
        };
        Some(Wall::new(u32::truncated(row + 1), u32::truncated(best_column + 1), side))
    });
    Some((u32::truncated(merged), wall?))
}

/// The size of the largest room that removing a north or an east wall in `column` makes, or 0.
#[inline(never)] // Tests find the flood's instructions by this symbol.
fn most_merged_in<T: Slot>(slots: &[T], width: usize, column: usize) -> Option<usize> {
    // In the last column each cell is compared with itself, and so merges with nothing.
    let to_east = usize::from(column + 1 < width);
    let (mut cell, mut most) = (column, 0);
    let mut room = room_of(slots, cell)?;
    while let Some(next) = room_of(slots, cell) {
        if next.root != room.root {
            most = most.max(room.size + next.size);
            room = next;
        }
        if let Some(east) = room_of(slots, cell + to_east)
            && east.root != room.root
        {
            most = most.max(room.size + east.size);
        }
        cell += width;
    }
    Some(most)
}
