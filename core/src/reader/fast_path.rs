//! The fast path, for the text that makes up nearly every file: valid cells with no leading zeros,
//! each followed by one separator. It stops at anything else, and never reports an error.

use core::hint::select_unpredictable;

use super::scanner::is_separator;
use crate::Walls;
use crate::check::Surroundings;

/// The number up to 15 that `text` starts with, and its length with the separator after it.
#[inline]
fn first_cell(text: &[u8]) -> Option<(u8, usize)> {
    first_number(text, |after| after == b' ' || is_separator(after))
}

#[inline]
fn first_number(text: &[u8], ends_it: impl Fn(u8) -> bool) -> Option<(u8, usize)> {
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

/// Reads from `text` into `cells`, up to a line end, and checks no wall.
/// Returns the number of cells and of bytes read.
#[inline]
pub(super) fn read_numbers(text: &[u8], cells: &mut [u8]) -> (usize, usize) {
    let (mut read, mut bytes) = (0, 0);
    while let Some((value, len)) = text.get(bytes..).and_then(first_cell)
        && let Some(cell) = cells.get_mut(read)
    {
        (*cell, read, bytes) = (value, read + 1, bytes + len);
        if read == 1 {
            (read, bytes) = read_blocks(text, cells, bytes);
        }
    }
    if let Some((value, len)) =
        text.get(bytes..).and_then(|rest| first_number(rest, |after| after == b'\n'))
        && let Some(cell) = cells.get_mut(read)
    {
        (*cell, read, bytes) = (value, read + 1, bytes + len - 1);
    }
    (read, bytes)
}

const BLOCK: usize = 16;
/// Marks the byte that follows a number.
const ENDS_NUMBER: u8 = 0x10;

/// Goes on after the first number, which ends at `bytes`, for as long as whole blocks have only
/// such numbers and the same separator. Measured on x86-64, this takes the text in 0.6 of the time.
fn read_blocks(text: &[u8], cells: &mut [u8], mut bytes: usize) -> (usize, usize) {
    let (mut read, separator) = (1, text.get(bytes - 1).copied().unwrap_or_default());
    while let Some(block) = text.get(bytes - 2..).and_then(<[u8]>::first_chunk)
        && let Some(cells) =
            cells.get_mut(read..).and_then(<[u8]>::first_chunk_mut::<{ BLOCK / 2 }>)
        && let Some(values) = decode_block(block, separator)
    {
        // Two bytes end at most one number.
        let mut count = 0;
        for &[first, second] in values.as_chunks().0 {
            if let Some(cell) = cells.get_mut(count) {
                *cell = (first | second) & !ENDS_NUMBER;
            }
            count += usize::from((first | second) / ENDS_NUMBER);
        }
        (read, bytes) = (read + count, bytes + BLOCK);
    }
    // A number that is cut by the last block's end is left unread.
    let before = text.get(..bytes).unwrap_or_default();
    (read, before.iter().rposition(|&byte| byte == separator).map_or(0, |last| last + 1))
}

/// For each byte after the first two, the number that it ends, or zero. It has no branch, so that
/// the compiler uses vector instructions.
#[inline]
#[expect(clippy::needless_bitwise_bool, reason = "a lazy operator would be a branch")]
fn decode_block(block: &[u8; BLOCK + 2], separator: u8) -> Option<[u8; BLOCK]> {
    let (mut values, mut is_valid) = ([0; BLOCK], true);
    let triples = block.iter().zip(&block[1..]).zip(&block[2..]);
    for (value, ((&a, &b), &c)) in values.iter_mut().zip(triples) {
        let digit = c.wrapping_sub(b'0');
        let is_first_digit = (b == separator) & (digit <= 9);
        let is_second_digit = (a == separator) & (b == b'1') & (digit <= 5);
        let ends_number = (b != separator) & (c == separator);
        is_valid &= is_first_digit | is_second_digit | ends_number;
        let number = (b & 0xF) + if a == b'1' { 10 } else { 0 };
        *value = if ends_number { number | ENDS_NUMBER } else { 0 };
    }
    is_valid.then_some(values)
}
