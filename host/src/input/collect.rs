//! Collects one castle's numbers, up to the end of the line on which the castle should end.

use castle::{Cause, ReadError, Size, Token, Tokenizer};

use super::advice;
use super::numbers::{Fault, Numbers};
use super::options::Options;
use super::reading::Reading;
use super::skipping::Skipping;
use super::source::{LINE_ENDS, Source};
use crate::model::limits::STORED;
use crate::report::diagnostic::Diagnostic;
use crate::report::failure::Failure;

const MAX_SIDE: usize = STORED.0.width as usize;
/// After this many numbers, the collector stops without waiting for the end of the line.
const MAX_NUMBERS: usize = (MAX_SIDE + 1) * MAX_SIDE + 2;

pub struct Collector {
    pub skipping: Skipping,
    tokenizer: Tokenizer,
    state: State,
    options: Options,
    line_has_comment: bool,
    castles: u64,
}

/// What the collector is waiting for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    FirstDimension,
    SecondDimension {
        first: u32,
    },
    /// The cells of a castle. `total` counts its cells and the two numbers of its header.
    Cells {
        total: u64,
    },
    /// Rows with no header, so their number is not known.
    Rows,
    /// A cell is invalid, so only the rest of its line is still needed.
    LineEnd,
    Done,
}

impl Collector {
    pub fn new(options: Options) -> Self {
        let (skipping, tokenizer) = (Skipping::new(options), Tokenizer::new());
        Self {
            skipping,
            tokenizer,
            state: State::Done,
            options,
            line_has_comment: false,
            castles: 0,
        }
    }

    /// The next castle's numbers, or `None` after the last castle. If the castle is too large to
    /// store, this stops after its header, and the caller continues with `read_token`.
    pub fn next(&mut self, source: &mut Source) -> Result<Option<Numbers>, Failure> {
        let mut numbers = Numbers { earlier_castles: self.castles, ..Numbers::default() };
        self.state = if self.options.no_header { State::Rows } else { State::FirstDimension };
        source.forget();
        while !self.is_done() && numbers.too_large.is_none() && numbers.count() <= MAX_NUMBERS {
            self.read_token(source, &mut numbers)?;
        }
        if self.options.no_header {
            self.skip_caption(source, &mut numbers)?;
            let width = numbers.lines.first().map_or(0, |row| row.values.len());
            self.skipping.expect_no_row_of(width)?;
        }
        let is_nothing = numbers.count() == 0 && numbers.stray.is_none() && self.castles > 0;
        self.castles += 1;
        Ok((!is_nothing).then_some(numbers))
    }

    /// Whether the castle's text has ended.
    pub fn is_done(&self) -> bool {
        self.state == State::Done
    }

    /// Reads one more token of the castle, and perhaps a run of cells before it.
    pub fn read_token(
        &mut self,
        source: &mut Source,
        numbers: &mut Numbers,
    ) -> Result<(), Failure> {
        self.state = match self.token(source, numbers)? {
            Some(token) => self.next_state(token, source, numbers)?,
            None => State::Done,
        };
        Ok(())
    }

    /// Reads to the end of the file, where a second castle is an error.
    pub fn expect_end(&mut self, source: &mut Source) -> Result<(), Failure> {
        match self.skip_to_end(source)? {
            Some(Fault { cause, place }) => {
                Err(advice::explain(cause, source.locate(place)).into())
            }
            None => Ok(()),
        }
    }

    /// The state after `token`, which is in `numbers` already if it is a number.
    fn next_state(
        &self,
        token: Token,
        source: &mut Source,
        numbers: &mut Numbers,
    ) -> Result<State, Failure> {
        Ok(match (self.state, token) {
            (State::FirstDimension | State::SecondDimension { .. }, Token::Number(0, _)) => {
                State::Done
            }
            (State::FirstDimension, Token::Number(first, _)) => State::SecondDimension { first },
            (State::SecondDimension { first }, Token::Number(second, _)) => {
                numbers.may_start_with_count =
                    numbers.lines.len() == 2 && self.has_one_number_left(source)?;
                let order = self.options.judge.unwrap_or_default().header_order();
                after_header(order.size(first, second), numbers)
            }
            // The first two numbers may be a header that was left in, which the advice will name.
            (State::Rows, Token::Number(..)) if numbers.count() <= 2 => self.state,
            (State::Cells { .. } | State::Rows, Token::Number(16.., _)) => State::LineEnd,
            (State::Cells { total }, Token::LineEnd) if numbers.count() as u64 >= total => {
                State::Done
            }
            (State::Rows, Token::LineEnd) if are_too_many_or_too_long(numbers) => State::Done,
            (State::LineEnd, Token::LineEnd) => State::Done,
            (state, _) => state,
        })
    }

    /// Decides what an invalid character means at the start of a line below rows with no
    /// header:
    ///
    /// - If no more numbers follow, it starts a caption, which is skipped.
    /// - If more numbers follow and the rows are a whole castle, the error is a second castle.
    /// - Otherwise the character itself is the error.
    fn skip_caption(&mut self, source: &mut Source, numbers: &mut Numbers) -> Result<(), Failure> {
        let starts_line = |stray: &ReadError| {
            numbers.lines.last().is_some_and(|row| row.number < stray.place.line)
        };
        let Some(stray) = numbers.stray.filter(starts_line) else { return Ok(()) };
        let before = self.skipping.clone();
        (numbers.stray, numbers.is_last) = (None, true);
        let Some(Fault { cause, place }) = self.skip_to_end(source)? else { return Ok(()) };
        if place != stray.place && Reading::of(numbers, self.options).result.is_ok() {
            return Err(advice::explain(cause, source.locate(place)).into());
        }
        (numbers.stray, numbers.is_last) = (Some(stray), false);
        self.skipping = before;
        Ok(())
    }

    /// Skips titles and comments. Returns the first number or invalid character, if there is one.
    fn skip_to_end(&mut self, source: &mut Source) -> Result<Option<Fault>, Failure> {
        let mut rest = Numbers::default();
        while let Some(token) = self.token(source, &mut rest)? {
            if let Token::Number(_, place) = token {
                return Ok(Some(Fault { cause: Cause::SecondCastle, place }));
            }
        }
        Ok(rest.stray.map(|stray| Fault { cause: stray.cause, place: stray.place }))
    }

    /// Reads the next token, and adds it to `numbers` if it is a number. The fast path may add some
    /// cells before it. Returns `None` at the end of the file or at an invalid character.
    fn token(
        &mut self,
        source: &mut Source,
        numbers: &mut Numbers,
    ) -> Result<Option<Token>, Failure> {
        while source.has_text_for(self.tokenizer)? {
            let (line, mut text) = (self.tokenizer.place().line, source.unread().as_bytes());
            if numbers.count() >= 2 && text.first().is_some_and(u8::is_ascii_digit) {
                let (place, mut cells) = (self.tokenizer.place(), [0; MAX_SIDE]);
                if let read @ 1.. = self.tokenizer.feed_cells(&mut text, &mut cells) {
                    numbers.push(&cells[..read], place);
                }
            }
            let after_cells = text;
            let result = self.tokenizer.feed(&mut text, numbers.count() == 0);
            self.line_has_comment |= after_cells[..after_cells.len() - text.len()].contains(&b'#');
            source.advance(text.len(), self.tokenizer.place());
            match result {
                Ok(None) => continue,
                Ok(Some(Token::Number(value, place))) => {
                    numbers.push(&[value.try_into().unwrap_or(u8::MAX)], place);
                }
                Ok(Some(end)) => self.end_line(end, line, source, numbers)?,
                Err(stray) => {
                    self.skipping.stray(line, source)?;
                    numbers.stray = Some(stray);
                }
            }
            return Ok(result.unwrap_or_default());
        }
        self.skipping.end_picture(source)?;
        numbers.is_last = true;
        Ok(None)
    }

    fn end_line(
        &mut self,
        end: Token,
        line: usize,
        source: &Source,
        numbers: &Numbers,
    ) -> Result<(), Diagnostic> {
        let has_comment = std::mem::take(&mut self.line_has_comment);
        if end == Token::Title {
            self.skipping.title(line, source)
        } else if has_comment {
            self.skipping.comment(line, source)
        } else if numbers.lines.last().is_some_and(|last| last.number == line) {
            self.skipping.end_picture(source)
        } else {
            Ok(())
        }
    }

    /// Whether the rest of the line holds exactly one number.
    fn has_one_number_left(&self, source: &mut Source) -> Result<bool, Failure> {
        while !source.unread().contains(LINE_ENDS)
            && source.unread().len() < MAX_SIDE
            && source.fill()?
        {}
        let (mut tokenizer, mut text) = (self.tokenizer, source.unread().as_bytes());
        let mut next_is_number =
            || matches!(tokenizer.feed(&mut text, false), Ok(Some(Token::Number(..))));
        Ok(next_is_number() && !next_is_number())
    }
}

fn after_header(size: Size, numbers: &mut Numbers) -> State {
    if STORED.check(size).is_ok() {
        numbers.reserve(size);
    } else {
        numbers.too_large = Some(size);
    }
    State::Cells { total: size.cells().saturating_add(2) }
}

/// Whether rows with no header exceed the size limit. Earlier rows have been checked already.
fn are_too_many_or_too_long(rows: &Numbers) -> bool {
    let last_row_len = rows.lines.last().map_or(0, |row| row.values.len());
    rows.lines.len() > MAX_SIDE || last_row_len > MAX_SIDE
}
