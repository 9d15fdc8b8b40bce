//! Finds the best wall, once every room is filled: first its column, and then its row and side.
//!
//! Among equally good walls, the westmost wins, then the southmost, then north before east. Both
//! searches go in that order, and keep the first best wall.
//!
//! They are `inline` because otherwise `solve` and [`super::steps`] share one copy, which adds up to
//! 700 bytes to a C program that only calls `castle_solve`.

use super::{Findings, wide};
use crate::slot::{Slot, room_of};

/// Records `column` in `found` if one of its walls makes a larger room than any wall farther west.
#[inline]
pub(super) fn search_column<T: Slot>(
    slots: &[T],
    width: usize,
    column: usize,
    found: &mut Findings<T>,
) -> Option<()> {
    if found.may_merge_more() {
        let most_merged_in = if T::IS_WIDE { wide::most_merged_in } else { most_merged_in };
        let merged = T::truncated(most_merged_in(slots, width, column)?);
        if merged > found.merged {
            (found.merged, found.column) = (merged, T::truncated(column));
        }
    }
    Some(())
}

/// The size of the largest room that results from removing a north or an east wall in `column`.
/// It is 0 if no such wall separates two rooms.
fn most_merged_in<T: Slot>(slots: &[T], width: usize, column: usize) -> Option<usize> {
    // In the last column each cell is compared with itself, and so merges with nothing.
    let to_east = usize::from(column + 1 < width);
    let (mut cell, mut most) = (column, 0);
    let mut north = room_of(slots, cell)?;
    while let Some(room) = room_of(slots, cell) {
        if north.root != room.root {
            most = most.max(room.size + north.size);
        }
        if let Some(east) = room_of(slots, cell + to_east)
            && east.root != room.root
        {
            most = most.max(room.size + east.size);
        }
        (north, cell) = (room, cell + width);
    }
    Some(most)
}

/// Records the best wall's row and side in `found`, after every column has been searched.
#[inline]
pub(super) fn find_row_and_side<T: Slot>(
    slots: &[T],
    width: usize,
    height: usize,
    found: &mut Findings<T>,
) -> Option<()> {
    let (merged, column) = (found.merged.as_usize(), found.column.as_usize());
    for row in (0..height).rev() {
        let cell = row * width + column;
        let room = room_of(slots, cell)?;
        let is_best_with =
            |other| room_of(slots, other).and_then(|other| room.merged_with(other)) == Some(merged);
        let is_north = is_best_with(cell.wrapping_sub(width));
        if is_north || column + 1 < width && is_best_with(cell + 1) {
            (found.row, found.is_north) = (T::truncated(row), is_north);
            return Some(());
        }
    }
    // No wall was found. That is an internal error, unless the castle has only one room.
    (found.second_largest == T::ZERO).then_some(())
}
