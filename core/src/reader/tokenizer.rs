//! The reader's scanner by itself, for callers that interpret the numbers themselves.

use super::fast::leading_cell;
use super::scanner::{Ended, Scanner, is_line_end, is_separator};
use super::{Place, ReadError, blocks};
use crate::Cause;

/// A piece of a castle's text. Separators and comments are not tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Token {
    /// A number and the place of its first digit. A number that is too large becomes `u32::MAX`.
    Number(u32, Place),
    /// The end of a line other than a title. CRLF produces two.
    LineEnd,
    /// The end of a title line.
    Title,
}

/// Splits text into tokens exactly as a [`Reader`](crate::Reader) does, but does not check walls.
///
/// ```
/// use castle::{Place, Token, Tokenizer};
///
/// let (mut tokenizer, mut text) = (Tokenizer::new(), &b"Title\n 07 # width\n"[..]);
/// assert_eq!(tokenizer.feed(&mut text, true)?, Some(Token::Title));
/// let place = Place { line: 2, column: 2 };
/// assert_eq!(tokenizer.feed(&mut text, true)?, Some(Token::Number(7, place)));
/// assert_eq!(tokenizer.feed(&mut text, false)?, Some(Token::LineEnd));
/// # Ok::<(), castle::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tokenizer(Scanner);

impl Tokenizer {
    /// A tokenizer at the start of a text.
    pub const fn new() -> Self {
        Self(Scanner::NEW)
    }

    /// Reads the next token from the front of `input`, and leaves the rest there. `None` means that
    /// `input` is exhausted. A last number needs a line end after it.
    ///
    /// # Errors
    ///
    /// [`Cause::StrayByte`]. A title is also such an error, unless `between_castles` is true.
    ///
    /// The byte that revealed the error stays at the front of `input`, and has not changed the tokenizer.
    /// So you may go on, with other bytes in its place:
    ///
    /// ```
    /// use castle::{Token, Tokenizer};
    ///
    /// let (mut tokenizer, mut text) = (Tokenizer::new(), &b"11.0"[..]);
    /// assert!(tokenizer.feed(&mut text, false).is_err());
    /// assert_eq!(text, b".0");
    /// assert!(matches!(tokenizer.feed(&mut &b"  "[..], false), Ok(Some(Token::Number(11, _)))));
    /// ```
    pub fn feed(
        &mut self,
        input: &mut &[u8],
        between_castles: bool,
    ) -> Result<Option<Token>, ReadError> {
        while let Some((&byte, rest)) = input.split_first() {
            if self.0.take_digit(byte) {
                *input = rest;
                continue;
            }
            if let Some(number) = self.0.number_ended_by(byte) {
                self.0.end_number();
                // With the separator gone, `feed_cells` can take the next number.
                if is_separator(byte) {
                    self.0.skip(1);
                    *input = rest;
                }
                return Ok(Some(Token::Number(number, self.0.number_place())));
            }
            let token = match self.0.take_other(byte, between_castles) {
                Ended::Nothing => None,
                Ended::Line => Some(Token::LineEnd),
                Ended::Title => Some(Token::Title),
                Ended::Stray => {
                    let (byte, place) = self.0.stray(byte);
                    return Err(ReadError { place, cause: Cause::StrayByte { byte, cell: None } });
                }
            };
            *input = rest;
            if token.is_some() {
                return Ok(token);
            }
        }
        Ok(None)
    }

    /// Moves a run of cells from the front of `input` to `cells`, and returns how many. This is
    /// several times as fast as [`feed`](Self::feed), which you call for whatever it leaves.
    ///
    /// It takes only numbers from 0 to 15 on one line, with no leading zeros and one separator
    /// between them. So their places follow from [`place`](Self::place). It may take nothing.
    ///
    /// ```
    /// let (mut text, mut cells) = (&b"11 6 16\n"[..], [0; 50]);
    /// let count = castle::Tokenizer::new().feed_cells(&mut text, &mut cells);
    /// assert_eq!((&cells[..count], text), (&[11, 6][..], &b"16\n"[..]));
    /// ```
    pub fn feed_cells(&mut self, input: &mut &[u8], cells: &mut [u8]) -> usize {
        if !self.0.in_gap() {
            return 0;
        }
        let (text, mut count, mut bytes) = (*input, 0, 0);
        let rest = |bytes: usize| text.get(bytes..).unwrap_or_default();
        while let Some((number, len)) = leading_cell(rest(bytes), is_separator)
            && let Some(cell) = cells.get_mut(count)
        {
            *cell = number;
            (count, bytes) = if count == 0 {
                blocks::read_after_first(text, cells, len)
            } else {
                (count + 1, bytes + len)
            };
        }
        if let Some((number, len)) = leading_cell(rest(bytes), is_line_end)
            && let Some(cell) = cells.get_mut(count)
        {
            // The line end is left for `feed`.
            (*cell, count, bytes) = (number, count + 1, bytes + len - 1);
        }
        if count > 0 {
            self.0.skip(bytes);
            *input = rest(bytes);
        }
        count
    }

    /// The place of the next byte.
    pub fn place(&self) -> Place {
        self.0.place()
    }
}

impl Default for Tokenizer {
    fn default() -> Self {
        Self::new()
    }
}
