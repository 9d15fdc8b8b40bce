//! Collects one castle's numbers, up to the end of the line on which the castle should end.

use std::mem;

use castle::{Cause, Token, Tokenizer};

use super::numbers::{Fault, Numbers};
use super::options::Options;
use super::reading::{passes, unnumbered};
use super::rows::MAX_SIDE;
use super::skipping::Skipping;
use super::source::Source;
use super::{advice, floats};
use crate::model::limits::STORED;
use crate::report::diagnostic::Diagnostic;
use crate::report::failure::Failure;

/// After this many numbers, the collector stops without waiting for the end of the line.
const MAX_NUMBERS: usize = MAX_SIDE * MAX_SIDE;
/// The fast path stops after this many numbers, so that a caller can free them.
const BATCH: usize = 1000;

pub struct Collector {
    pub source: Source,
    pub options: Options,
    /// The latest castle's numbers.
    pub numbers: Numbers,
    pub skipping: Skipping,
    tokenizer: Tokenizer,
    state: State,
    line_has_comment: bool,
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
    /// A number is invalid, so only the rest of its line is still needed.
    LineEnd,
    Done,
}

impl Collector {
    pub fn new(source: Source, options: Options) -> Self {
        let (skipping, state) = (Skipping::new(options), State::Done);
        let (numbers, tokenizer, line_has_comment) = Default::default();
        Self { source, options, numbers, skipping, tokenizer, state, line_has_comment }
    }

    /// Collects the next castle's numbers, and returns `false` after the last castle. If the castle
    /// is too large to store, this stops after its header, and the caller continues with `advance`.
    pub fn next(&mut self) -> Result<bool, Failure> {
        self.numbers.begin_next_castle();
        self.source.forget();
        self.state = if self.options.no_header { State::Rows } else { State::FirstDimension };
        while self.numbers.too_large.is_none()
            && self.numbers.count() <= MAX_NUMBERS
            && self.advance()?
        {}
        if self.options.no_header {
            self.skip_caption()?;
            self.skipping
                .expect_no_row_of(last_line_len(&self.numbers), self.numbers.has_floats)?;
            if let Some(cells) = unnumbered(&self.numbers, self.options) {
                self.numbers = cells;
            }
        }
        Ok(self.numbers.count() > 0 || self.numbers.stray.is_some() || self.numbers.castle == 1)
    }

    /// Reads any plain cells that have arrived and one more token, and returns whether its text goes on.
    pub fn advance(&mut self) -> Result<bool, Failure> {
        if self.state != State::Done {
            if self.source.unread().starts_with(|symbol: char| symbol.is_ascii_digit()) {
                self.take_plain_cells()?;
            }
            self.state = self.token()?.map_or(Ok(State::Done), |token| self.state_after(token))?;
        }
        Ok(self.state != State::Done)
    }

    /// Reads to the end of the file, where a second castle is an error.
    pub fn expect_end(&mut self) -> Result<(), Failure> {
        self.skip_to_end()?
            .map_or(Ok(()), |fault| Err(advice::explain_at(fault, &self.source).into()))
    }

    /// The state after `token`, which is in `numbers` already if it is a number.
    fn state_after(&mut self, token: Token) -> Result<State, Failure> {
        let count = self.numbers.count();
        Ok(match (self.state, token) {
            (State::FirstDimension | State::SecondDimension { .. }, Token::Number(0, _)) => {
                State::LineEnd
            }
            (State::FirstDimension, Token::Number(first, _)) => State::SecondDimension { first },
            (State::SecondDimension { first }, Token::Number(second, _)) => {
                self.numbers.may_start_with_count =
                    self.numbers.lines.len() == 2 && self.has_one_number_left()?;
                let size =
                    self.options.judge.unwrap_or_default().header_order().size(first, second);
                self.numbers.too_large = STORED.check(size).is_err().then_some(size);
                State::Cells { total: size.cells().saturating_add(2) }
            }
            (State::Cells { .. }, Token::Number(16.., _)) => State::LineEnd,
            (State::Cells { total }, Token::LineEnd) if count as u64 >= total => State::Done,
            (State::Rows, Token::LineEnd) if are_too_many_or_too_long(&self.numbers) => State::Done,
            (State::LineEnd, Token::LineEnd) => State::Done,
            (state, _) => state,
        })
    }

    /// Decides what an invalid character means at the start of a line below rows with no header:
    ///
    /// - If no more numbers follow, it starts a caption, which is skipped.
    /// - If more numbers follow and the rows are a whole castle, the error is a second castle.
    /// - Otherwise the character itself is the error.
    fn skip_caption(&mut self) -> Result<(), Failure> {
        let last_row = self.numbers.lines.last().map_or(usize::MAX, |row| row.number);
        let Some(stray) = self.numbers.stray.take_if(|stray| stray.place.line > last_row) else {
            return Ok(());
        };
        let before = self.skipping.clone();
        self.numbers.is_last = true;
        let Some(fault) = self.skip_to_end()? else { return Ok(()) };
        if fault.place != stray.place && passes(&self.numbers, self.options) {
            return Err(advice::explain_at(fault, &self.source).into());
        }
        (self.numbers.stray, self.numbers.is_last, self.skipping) = (Some(stray), false, before);
        Ok(())
    }

    /// Skips titles and comments. Returns the first number or invalid character, if there is one.
    fn skip_to_end(&mut self) -> Result<Option<Fault>, Failure> {
        let castle = mem::take(&mut self.numbers);
        while self.numbers.count() == 0 && self.token()?.is_some() {}
        let rest = mem::replace(&mut self.numbers, castle);
        let second =
            rest.starts.first().map(|&(_, place)| Fault { cause: Cause::SecondCastle, place });
        Ok(second.or(rest.stray.map(|stray| Fault { cause: stray.cause, place: stray.place })))
    }

    /// Reads the next token, and adds it to `numbers` if it is a number. Returns `None` at the end of
    /// the file or at an invalid character.
    fn token(&mut self) -> Result<Option<Token>, Failure> {
        let Self { source, numbers, skipping, tokenizer, line_has_comment, .. } = self;
        while source.has_text_for(*tokenizer)? {
            let (place, unread) = (tokenizer.place(), source.unread().as_bytes());
            let mut text = unread;
            let mut result = tokenizer.feed(&mut text, numbers.count() == 0);
            *line_has_comment |= unread[..unread.len() - text.len()].contains(&b'#');
            source.advance(text.len(), tokenizer.place());
            if result.is_err()
                && let Some(number) = floats::finish(source, tokenizer)?
            {
                numbers.has_floats = true;
                result = Ok(Some(number));
            }
            let has_numbers = numbers.lines.last().is_some_and(|last| last.number == place.line);
            match result {
                Ok(None) => continue,
                Ok(Some(Token::Number(value, place))) => {
                    numbers.push(&[value.try_into().unwrap_or(u8::MAX)], place);
                }
                Ok(Some(end)) => match (end, mem::take(line_has_comment)) {
                    (Token::Title, _) => skipping.title(place.line, source)?,
                    (_, true) => skipping.comment(place.line, source)?,
                    _ if has_numbers => skipping.end_picture(source)?,
                    _ => {}
                },
                Err(stray) => {
                    skipping.stray(place.line, source)?;
                    numbers.stray = Some(stray);
                }
            }
            return Ok(result.unwrap_or_default());
        }
        skipping.end_picture(source)?;
        numbers.is_last = true;
        Ok(None)
    }

    /// The fast path: takes cells, and the line ends between them up to the castle's last line. Going
    /// on over line ends saves a third of the instructions if the rows are very short.
    fn take_plain_cells(&mut self) -> Result<(), Diagnostic> {
        let Self { source, numbers, skipping, tokenizer, state, .. } = self;
        let line = tokenizer.place().line;
        let total = if let State::Cells { total } = *state { total } else { 0 };
        let (mut text, mut cells) = (source.unread().as_bytes(), [0; MAX_SIDE]);
        let batch = 2..numbers.count() + BATCH;
        while batch.contains(&numbers.count())
            && let place = tokenizer.place()
            && let read @ 1.. = tokenizer.feed_cells(&mut text, &mut cells)
        {
            numbers.push(&cells[..read], place);
            while matches!(text, [b'\n' | b'\r', ..]) && (numbers.count() as u64) < total {
                let _line_end = tokenizer.feed(&mut text, false);
            }
        }
        source.advance(text.len(), tokenizer.place());
        if tokenizer.place().line > line { skipping.end_picture(source) } else { Ok(()) }
    }

    /// Whether the rest of the line holds exactly one number.
    fn has_one_number_left(&mut self) -> Result<bool, Failure> {
        self.source.wait_for_line(MAX_SIDE)?;
        let (mut tokenizer, mut text) = (self.tokenizer, self.source.unread().as_bytes());
        let mut next_is_number =
            || matches!(tokenizer.feed(&mut text, false), Ok(Some(Token::Number(..))));
        Ok(next_is_number() && !next_is_number())
    }
}

/// Whether rows with no header exceed the size limit. Earlier rows have been checked already.
fn are_too_many_or_too_long(rows: &Numbers) -> bool {
    rows.lines.len().max(last_line_len(rows)) > MAX_SIDE
}

fn last_line_len(numbers: &Numbers) -> usize {
    numbers.lines.last().map_or(0, |line| line.values.len())
}
