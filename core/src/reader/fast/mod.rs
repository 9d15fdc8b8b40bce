//! The reader's fast paths. Each takes only text that the state machine would take with no event and
//! no error, and leaves the same state behind. Anything else is left to the state machine.

mod blocks;
mod cells;

use self::cells::{Taken, leading_cell};
use super::scanner::{is_line_end, is_separator};
use super::{Expect, ReaderOf, State, Tokenizer, parse_cell};
use crate::Walls;

impl<const W: usize> ReaderOf<W> {
    /// Consumes a separator or a line end between cells. If the byte ends a number, this also checks
    /// and stores that cell. It consumes nothing and returns `false` for any other byte, or if the
    /// cell is invalid or is the last of its row.
    ///
    /// Without this, text with four bytes per cell takes a third longer to parse on a Cortex-M0.
    pub(super) fn take_blank(&mut self, byte: u8) -> bool {
        let State { expect, scanner, .. } = &mut self.state;
        if *expect != Expect::Cell || !(is_separator(byte) || is_line_end(byte)) {
            return false;
        }
        if scanner.in_number() {
            if self.cells.is_at_east_border()
                || !parse_cell(scanner.number).is_some_and(|declared| self.cells.add(declared))
            {
                return false;
            }
        } else if !scanner.in_gap() {
            return false;
        }
        if is_line_end(byte) {
            scanner.end_line(byte);
        } else {
            scanner.skip(1);
        }
        true
    }

    /// Takes as many whole cells from `input` as the fast paths can read.
    pub(super) fn take_fast_path(&mut self, input: &mut &[u8]) {
        if self.state.expect != Expect::Cell || self.state.halted || !self.state.scanner.in_gap() {
            return;
        }
        if blocks::suit(W) {
            if self.take_cells(input, blocks::TRIAL, cells::read_cells) < blocks::TRIAL {
                return;
            }
            while self.take_cells(input, blocks::BATCH, blocks::read_cells) > 0 {}
        }
        self.take_cells(input, W, cells::read_cells);
    }

    /// Lets `read` take up to `most` cells, never the row's last, and returns how many it took.
    fn take_cells(
        &mut self,
        input: &mut &[u8],
        most: usize,
        read: impl Fn(&[u8], &mut [Walls], Walls, Walls) -> Taken,
    ) -> usize {
        let cells = &mut self.cells;
        let end = cells.walls.len().saturating_sub(1).min(cells.column + most);
        let rest = cells.walls.get_mut(cells.column..end).unwrap_or_default();
        let Taken { cells: count, bytes } = read(input, rest, cells.west, cells.south_border);
        let Some(&last) = rest.get(count.wrapping_sub(1)) else { return 0 };
        (cells.west, cells.column) = (last, cells.column + count);
        self.state.scanner.skip_numbers(bytes, last.bits());
        *input = input.get(bytes..).unwrap_or_default();
        count
    }
}

impl Tokenizer {
    /// A fast path for [`feed`](Self::feed), which may read nothing. It moves numbers up to 15 from
    /// the front of `input` to `cells`, and returns how many. It stops at a leading zero, or at two
    /// consecutive separators.
    #[doc(hidden)]
    pub fn feed_cells(&mut self, input: &mut &[u8], cells: &mut [u8]) -> usize {
        if !self.0.in_gap() {
            return 0;
        }
        let mut taken = blocks::read_numbers(input, cells);
        let rest = input.get(taken.bytes..).unwrap_or_default();
        if let Some((value, len)) = leading_cell(rest, |after| after == b'\n')
            && let Some(cell) = cells.get_mut(taken.cells)
        {
            // The line end is left for `feed`.
            *cell = value;
            taken.add_cell(len - 1);
        }
        if taken.cells > 0 {
            self.0.skip(taken.bytes);
            *input = input.get(taken.bytes..).unwrap_or_default();
        }
        taken.cells
    }
}
