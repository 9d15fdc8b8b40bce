//! A fast path that reads one cell at a time instead of one byte. It handles the text that makes up
//! nearly every file: valid cells with no leading zeros, each followed by one separator. It stops at
//! anything else, and never reports an error.

use core::hint::select_unpredictable;

use crate::Walls;
use crate::check::Surroundings;
use crate::reader::scanner::is_separator;

/// How much of a text has been read.
#[derive(Clone, Copy, Default)]
pub(super) struct Taken {
    pub cells: usize,
    pub bytes: usize,
}

impl Taken {
    pub fn add_cell(&mut self, bytes: usize) {
        (self.cells, self.bytes) = (self.cells + 1, self.bytes + bytes);
    }
}

/// Parses a number from 0 to 15 at the start of `text`, which must have at least three bytes. The
/// number must have no leading zero, and `ends_it` must accept the byte after it. Returns the number
/// and its length, including that byte.
pub(super) fn leading_cell(text: &[u8], ends_it: impl Fn(u8) -> bool) -> Option<(u8, usize)> {
    let &[first, second, third] = text.first_chunk()?;
    // A number's length is unpredictable, so no branch depends on it.
    let short = second.wrapping_sub(b'0') > 5;
    let units = select_unpredictable(short, first, second).wrapping_sub(b'0');
    let tens = select_unpredictable(short, b'1', first);
    let after = select_unpredictable(short, second, third);
    let value = select_unpredictable(short, units, units.wrapping_add(10));
    let is_cell = units <= 9 && tens == b'1' && ends_it(after);
    is_cell.then_some((value, 3 - usize::from(short)))
}

/// Reads from `text` into `cells`, which hold the row above and exclude the row's last cell.
/// `border` is the south wall in the last row, and otherwise empty.
pub(super) fn read_cells(
    text: &[u8],
    cells: &mut [Walls],
    mut west: Walls,
    border: Walls,
) -> Taken {
    let mut taken = Taken::default();
    for cell in cells {
        let rest = text.get(taken.bytes..).unwrap_or_default();
        let Some((value, len)) = leading_cell(rest, is_separator) else { break };
        if (Surroundings { west, north: *cell, border }).faults(Walls(value)) != Walls::NONE {
            break;
        }
        (west, *cell) = (Walls(value), Walls(value));
        taken.add_cell(len);
    }
    taken
}
