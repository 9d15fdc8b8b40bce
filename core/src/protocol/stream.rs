//! What the blocking and the async server share.

use heapless::Vec;

use super::{LINE_ERROR, Reply};

/// The most bytes in one write. embassy-stm32 refuses a write that is longer than its buffer.
const MAX_WRITE: usize = 16;

/// How many reads in a row have failed.
///
/// Noise on a UART makes a few reads fail, but a closed stream makes all of them fail.
#[derive(Debug)]
pub(super) struct FailedReads(u8);

impl FailedReads {
    pub const NONE: Self = Self(0);

    /// Turns the `result` of reading into `buffer` into a byte for the server, or `None` at the end
    /// of the stream. A failed read becomes [`LINE_ERROR`], but the 256th in a row is returned.
    pub fn filter<E>(
        &mut self,
        result: Result<usize, E>,
        buffer: [u8; 1],
    ) -> Result<Option<u8>, E> {
        match result {
            Ok(count) => {
                *self = Self::NONE;
                Ok((count > 0).then_some(buffer[0]))
            }
            Err(error) => {
                let is_256th;
                (self.0, is_256th) = self.0.overflowing_add(1);
                if is_256th { Err(error) } else { Ok(Some(LINE_ERROR)) }
            }
        }
    }
}

/// The bytes to write next, after `sent` bytes of a reply. It is empty at the reply's end.
///
/// The servers send it with `write`, because `write_all` panics if a write takes no bytes, and loses
/// count if its future is dropped.
pub(super) fn next_part(reply: &Reply, board: &str, sent: usize) -> Vec<u8, MAX_WRITE> {
    let (mut part, mut to_skip) = (Vec::new(), sent);
    reply.write(board, |byte| match to_skip.checked_sub(1) {
        Some(rest) => to_skip = rest,
        // Bytes that do not fit belong to a later part.
        None => _ = part.push(byte),
    });
    part
}
