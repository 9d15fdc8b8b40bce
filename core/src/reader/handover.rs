//! Passes a text from one reader or tokenizer to another. The `castle` command does this so that it
//! can look at a header before it chooses a solver.

use super::{Place, ReadError, ReaderOf, State, Step, Tokenizer};
use crate::{Position, Sink, Size, SolveError};

impl<const W: usize> ReaderOf<W> {
    /// Returns a second reader that interprets the header in the other order. Call it right after
    /// [`Event::Header`](crate::Event::Header) if you do not know the order, and then feed both
    /// readers the same bytes.
    ///
    /// # Errors
    ///
    /// If that reader or `sink` cannot take the other size, or the header is not the last thing read.
    #[deprecated(note = "read the text again after `reset` with the other `HeaderOrder`")]
    pub fn fork_transposed<const V: usize>(
        &self,
        sink: &mut impl Sink,
    ) -> Result<ReaderOf<V>, ReadError> {
        let (mut fork, size) = (
            ReaderOf { state: self.state, header: self.header, ..ReaderOf::new() },
            self.cells.size(),
        );
        let step = if self.cell() == Some(Position::new(1, 1)) {
            fork.start_castle(Size::new(size.height, size.width), sink)
        } else {
            fork.refuse(SolveError::WrongShape)
        };
        if step == Step::Halted { Err(fork.error()) } else { Ok(fork) }
    }

    /// Takes over from a tokenizer that has just read the header of a castle of this size, which
    /// began at `header`. [`tokenizer`](Self::tokenizer) takes the text back after the castle.
    ///
    /// # Errors
    ///
    /// If the reader or `sink` cannot take that size.
    #[doc(hidden)]
    pub fn take_over(
        &mut self,
        tokenizer: Tokenizer,
        header: Place,
        size: Size,
        sink: &mut impl Sink,
    ) -> Result<(), ReadError> {
        (self.state, self.header) = (State { scanner: tokenizer.0, ..State::NEW }, header);
        if self.start_castle(size, sink) == Step::Halted { Err(self.error()) } else { Ok(()) }
    }

    /// A tokenizer for the text from the next byte on.
    #[doc(hidden)]
    pub fn tokenizer(&self) -> Tokenizer {
        Tokenizer(self.state.scanner)
    }
}
