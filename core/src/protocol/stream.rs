//! What the blocking and the async server share.

use heapless::Vec;

use super::{LINE_ERROR, Reply};

const PART: usize = 128;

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

/// A reply's text in one part, or in several if the board has a very long name.
///
/// The servers send each part with `write`, because `write_all` panics if a write takes no bytes.
pub(super) fn parts(reply: &Reply, board: &str) -> impl Iterator<Item = Vec<u8, PART>> {
    let mut next_start = Some(0);
    core::iter::from_fn(move || {
        let (start, mut part, mut index) = (next_start.take()?, Vec::new(), 0);
        reply.write(board, |byte| {
            if index >= start && part.push(byte).is_err() {
                next_start = Some(start + PART);
            }
            index += 1;
        });
        Some(part)
    })
}
