//! Serves the protocol on an `embedded-io` stream.
//!
//! `write_all` panics if a write takes nothing, so the loops here call `write` themselves.

use heapless::Vec;

use super::{LINE_ERROR, Reply, Server};
use crate::Solver;

impl<S: Solver, const W: usize> Server<S, W> {
    /// Sends the banner, and then answers castles until the stream ends. `board` is one word, for
    /// the banner. It needs the feature `embedded-io`.
    ///
    /// Each reply is flushed. A failed read counts as [lost bytes](LINE_ERROR), and reading goes on.
    /// The stream has ended when a read returns no bytes, or a write takes none.
    ///
    /// # Errors
    ///
    /// The error of a write or a flush.
    #[cfg(feature = "embedded-io")]
    pub fn serve<U>(&mut self, uart: &mut U, board: &str) -> Result<(), U::Error>
    where
        U: embedded_io::Read + embedded_io::Write,
    {
        let mut reply = Some(self.restart());
        loop {
            if let Some(reply) = &reply {
                for part in parts(reply, board) {
                    let mut sent = 0;
                    while let Some(rest @ [_, ..]) = part.get(sent..) {
                        match uart.write(rest)? {
                            0 => return Ok(()),
                            count => sent += count,
                        }
                    }
                }
                uart.flush()?;
            }
            let mut byte = [0];
            reply = match uart.read(&mut byte) {
                Ok(0) => return Ok(()),
                Ok(_) => self.receive(byte[0]),
                Err(_) => self.receive(LINE_ERROR),
            };
        }
    }

    /// As `serve`, for an async stream. It needs the feature `embedded-io-async`.
    ///
    /// It yields only where the stream does, and a [`Plan`](crate::Plan) floods in one call. A
    /// [`Sweep`](crate::Sweep) holds the executor for a row at a time.
    ///
    /// # Errors
    ///
    /// The error of a write or a flush.
    #[cfg(feature = "embedded-io-async")]
    pub async fn serve_async<U>(&mut self, uart: &mut U, board: &str) -> Result<(), U::Error>
    where
        U: embedded_io_async::Read + embedded_io_async::Write,
    {
        let mut reply = Some(self.restart());
        loop {
            if let Some(reply) = &reply {
                for part in parts(reply, board) {
                    let mut sent = 0;
                    while let Some(rest @ [_, ..]) = part.get(sent..) {
                        match uart.write(rest).await? {
                            0 => return Ok(()),
                            count => sent += count,
                        }
                    }
                }
                uart.flush().await?;
            }
            let mut byte = [0];
            reply = match uart.read(&mut byte).await {
                Ok(0) => return Ok(()),
                Ok(_) => self.receive(byte[0]),
                Err(_) => self.receive(LINE_ERROR),
            };
        }
    }
}

/// A reply's text in one part, or in several if the board has a very long name.
fn parts(reply: &Reply, board: &str) -> impl Iterator<Item = Vec<u8, { Reply::MAX_LEN }>> {
    let mut next_start = Some(0);
    core::iter::from_fn(move || {
        let (start, mut part, mut index) = (next_start.take()?, Vec::new(), 0);
        reply.write(board, |byte| {
            if index >= start && part.push(byte).is_err() {
                next_start = Some(start + Reply::MAX_LEN);
            }
            index += 1;
        });
        Some(part)
    })
}
