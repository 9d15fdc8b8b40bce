//! The [fast path](super::cells) for a host: it decodes 16 bytes at a time, in loops that the
//! compiler vectorises. On x86-64 this reduces the command's total time by 10%.

use super::cells::{Taken, leading_cell};
use crate::reader::scanner::is_separator;
use crate::{Walls, check};

const BLOCK: usize = 16;
/// Marks the byte that follows a number.
const ENDS_NUMBER: u8 = 0x10;
/// The most cells that are decoded before their walls are checked.
pub(super) const BATCH: usize = 256;
/// This many cells are read one by one before a batch is tried. Otherwise, in irregularly spaced
/// text, a batch would be tried and abandoned at every cell.
pub(super) const TRIAL: usize = 8;

/// Whether a reader of this width gains from [`read_cells`]. If not, that code is not linked.
pub(super) const fn suit(width: usize) -> bool {
    usize::BITS >= 64 && width >= BATCH
}

/// As [`cells::read_cells`](super::cells::read_cells) for one batch. If any wall in the batch is
/// wrong, it takes no cells.
pub(super) fn read_cells(text: &[u8], cells: &mut [Walls], west: Walls, border: Walls) -> Taken {
    let mut batch = [0; BATCH];
    let taken = read_numbers(text, batch.get_mut(..cells.len()).unwrap_or_default());
    let numbers = batch.get(..taken.cells).unwrap_or_default();
    if !check::are_valid(west, cells, numbers, border) {
        return Taken::default();
    }
    for (cell, &number) in cells.iter_mut().zip(numbers) {
        *cell = Walls(number);
    }
    taken
}

/// Reads numbers up to 15, each with one separator after it. It does not check walls.
pub(super) fn read_numbers(text: &[u8], numbers: &mut [u8]) -> Taken {
    let mut taken = Taken::default();
    while let Some((value, len)) =
        leading_cell(text.get(taken.bytes..).unwrap_or_default(), is_separator)
        && let Some(number) = numbers.get_mut(taken.cells)
    {
        *number = value;
        taken.add_cell(len);
        if taken.cells == 1 {
            taken = read_blocks(text, numbers, taken);
        }
    }
    taken
}

/// Reads whole blocks after the first number, as long as they contain only cells and the separator
/// that followed that number.
fn read_blocks(text: &[u8], numbers: &mut [u8], Taken { mut cells, mut bytes }: Taken) -> Taken {
    let separator = text.get(bytes - 1).copied().unwrap_or_default();
    while let Some(block) = text.get(bytes - 2..).and_then(<[u8]>::first_chunk)
        && let Some(numbers) =
            numbers.get_mut(cells..).and_then(<[u8]>::first_chunk_mut::<{ BLOCK / 2 }>)
        && let Some(values) = decode_block(block, separator)
    {
        (cells, bytes) = (cells + pack(&values, numbers), bytes + BLOCK);
    }
    // A number that is cut by the last block's end is left unread.
    let before = text.get(..bytes).unwrap_or_default();
    Taken {
        cells,
        bytes: before.iter().rposition(|&byte| byte == separator).map_or(0, |last| last + 1),
    }
}

/// Decodes 16 bytes. The two bytes before them are only context.
///
/// A separator that ends a number gives `number | ENDS_NUMBER`, and any other byte gives 0. The
/// result is `None` unless the text has only numbers from 0 to 15, with single separators.
#[expect(clippy::needless_bitwise_bool, reason = "`&&` and `||` would add branches")]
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

/// Moves a block's numbers to the front of `numbers`, and returns how many there are.
fn pack(values: &[u8; BLOCK], numbers: &mut [u8; BLOCK / 2]) -> usize {
    let mut count = 0;
    for word in values.as_chunks().0.iter().map(|&bytes| u64::from_le_bytes(bytes)) {
        // In each pair of bytes, at most one ends a number.
        let [a, _, b, _, c, _, d, _] = (word | word >> 8).to_le_bytes();
        for value in [a, b, c, d] {
            // The remainder changes nothing, and removes the bounds check.
            if let Some(number) = numbers.get_mut(count % (BLOCK / 2)) {
                *number = value & !ENDS_NUMBER;
            }
            count += usize::from(value / ENDS_NUMBER);
        }
    }
    count
}
