//! Serves the protocol on a blocking `embedded-io` stream.

use embedded_io::{Read, Write};

use super::stream::next_part;
use super::{Reply, Server};
use crate::Solver;

impl<S: Solver, const W: usize> Server<S, W> {
    /// Sends the banner, and then calls [`serve_next`](Self::serve_next) until the stream ends.
    /// It needs the feature `embedded-io`.
    ///
    /// # Errors
    ///
    /// As for `serve_next`.
    pub fn serve<U: Read + Write>(&mut self, uart: &mut U, board: &str) -> Result<(), U::Error> {
        let mut sent = send(self.restart(), uart, board)?;
        while sent.is_some() {
            sent = self.serve_next(uart, board)?;
        }
        Ok(())
    }

    /// Reads until a reply is due, sends and flushes that reply, and returns it. It sends a banner
    /// only if the client asks for one. `board` is the board's name for the banner.
    /// It needs the feature `embedded-io`.
    ///
    /// Returns `None` at the end of the stream: when a read returns no bytes, or a write takes none.
    /// A failed read counts as [lost bytes](super::LINE_ERROR), and reading continues.
    ///
    /// # Errors
    ///
    /// If a write or a flush fails, which discards the rest of the reply, or if 256 reads in a row fail.
    pub fn serve_next<U: Read + Write>(
        &mut self,
        uart: &mut U,
        board: &str,
    ) -> Result<Option<Reply>, U::Error> {
        loop {
            let mut buffer = [0];
            let result = uart.read(&mut buffer);
            let Some(byte) = self.failed_reads.filter(result, buffer)? else { return Ok(None) };
            if let Some(reply) = self.receive(byte) {
                return send(reply, uart, board);
            }
        }
    }
}

/// Returns the reply once it is flushed, or `None` if the stream has ended.
fn send<U: Write>(reply: Reply, uart: &mut U, board: &str) -> Result<Option<Reply>, U::Error> {
    let mut sent = 0;
    while let part @ [_, ..] = &next_part(&reply, board, sent)[..] {
        match uart.write(part)? {
            0 => return Ok(None),
            count => sent += count,
        }
    }
    uart.flush()?;
    Ok(Some(reply))
}
