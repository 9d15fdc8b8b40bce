//! The fast path, for the text that makes up nearly every file: valid cells with no leading zeros,
//! each followed by one separator. It stops at anything else, and never reports an error.

use core::hint::select_unpredictable;

use super::scanner::is_separator;
use crate::Walls;
use crate::check::Surroundings;

/// The number up to 15 that `text` starts with, and its length with the separator after it.
#[inline]
pub(super) fn first_cell(text: &[u8]) -> Option<(u8, usize)> {
    let &[first, second, third] = text.first_chunk()?;
    // A number's length is unpredictable, so no branch depends on it.
    let short = second.wrapping_sub(b'0') > 5;
    let units = select_unpredictable(short, first, second).wrapping_sub(b'0');
    let tens = select_unpredictable(short, b'1', first);
    let after = select_unpredictable(short, second, third);
    let value = select_unpredictable(short, units, units.wrapping_add(10));
    let is_cell = units <= 9 && tens == b'1' && (after == b' ' || is_separator(after));
    is_cell.then_some((value, 3 - usize::from(short)))
}

/// Reads from `text` into `cells`, which hold the row above. None is a row's last cell.
/// `border` is the south wall if they need one. Returns the number of cells and of bytes read.
#[inline]
pub(super) fn read_cells(
    text: &[u8],
    cells: &mut [Walls],
    mut west: Walls,
    border: Walls,
) -> (usize, usize) {
    let (mut read, mut bytes) = (0, 0);
    for cell in cells {
        let Some((value, len)) = text.get(bytes..).and_then(first_cell) else { break };
        if (Surroundings { west, north: *cell, border }).faults(Walls(value)) != Walls::NONE {
            break;
        }
        west = Walls(value);
        *cell = west;
        (read, bytes) = (read + 1, bytes + len);
    }
    (read, bytes)
}
