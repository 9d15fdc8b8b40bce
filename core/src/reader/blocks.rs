//! Decodes cells 16 bytes at a time, in loops that the compiler vectorises for a host.
//!
//! Without this, the command takes 1.2 times as long on most castles, and 1.4 to 1.8 times as long
//! if every wall is present.

const BLOCK: usize = 16;
/// Marks the byte that follows a number.
const ENDS_NUMBER: u8 = 0x10;

/// Reads on from the first number of `text`, which is in `numbers` already and takes `bytes` bytes
/// with its separator. It stops before the first block that holds anything but cells and that
/// separator. Returns the numbers and the bytes that have been read in all.
pub(super) fn read_after_first(
    text: &[u8],
    numbers: &mut [u8],
    mut bytes: usize,
) -> (usize, usize) {
    let (mut count, separator) = (1, text.get(bytes - 1).copied().unwrap_or_default());
    while let Some(block) = text.get(bytes - 2..).and_then(<[u8]>::first_chunk)
        && let Some(numbers) = numbers.get_mut(count..).and_then(<[u8]>::first_chunk_mut)
        && let Some(values) = decode_block(block, separator)
    {
        (count, bytes) = (count + pack(&values, numbers), bytes + BLOCK);
    }
    // A number that is cut by the last block's end is left unread.
    let before = text.get(..bytes).unwrap_or_default();
    (count, before.iter().rposition(|&byte| byte == separator).map_or(0, |last| last + 1))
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
