//! The reader's fast paths. Each takes only text that the state machine would take with no event and
//! no error, and leaves the same state behind. Anything else is left to the state machine.

use core::hint::select_unpredictable;

use super::scanner::{is_line_end, is_separator};
use super::{Expect, ReaderOf, State, parse_cell};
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

    /// Takes valid cells from `input`, one at a time instead of one byte at a time. It stops before
    /// a row's last cell.
    pub(super) fn take_fast_path(&mut self, input: &mut &[u8]) {
        let State { expect, halted, scanner, .. } = &mut self.state;
        if *expect != Expect::Cell || *halted || !scanner.in_gap() {
            return;
        }
        let mut taken = 0;
        while !self.cells.is_at_east_border()
            && let Some((number, len)) = leading_cell(input, is_separator)
            && self.cells.add(Walls(number))
        {
            (*input, taken) = (input.get(len..).unwrap_or_default(), taken + len);
        }
        if taken > 0 {
            scanner.skip_numbers(taken, self.cells.west.bits());
        }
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
