//! Collects one castle's numbers, up to the end of the line on which the castle should end.

use castle::{Cause, Token, Tokenizer};

use super::advice;
use super::numbers::Numbers;
use super::options::Options;
use super::source::Source;
use crate::model::limits::STORED;
use crate::report::failure::Failure;
use crate::report::skipped::Skipped;

const MAX_SIDE: usize = STORED.0.width as usize;
/// Past this many numbers, not even the line's end is waited for.
const MAX_NUMBERS: usize = (MAX_SIDE + 1) * MAX_SIDE + 2;

#[derive(Default)]
pub struct Collector {
    pub options: Options,
    pub tokenizer: Tokenizer,
    pub skipped: Skipped,
    pub castles: u64,
}

impl Collector {
    /// The next castle's numbers, or `None` after the last castle.
    pub fn next(&mut self, source: &mut Source) -> Result<Option<Numbers>, Failure> {
        let options = self.options;
        let mut numbers = Numbers { earlier_castles: self.castles, ..Numbers::default() };
        source.forget();
        // How many numbers the castle should have. A fault ends it sooner.
        let (mut first, mut expected) = (0, usize::MAX);
        while numbers.values.len() <= MAX_NUMBERS {
            match self.token(source, &mut numbers)? {
                Some(Token::Number(value, _))
                    if !options.no_header && numbers.values.len() <= 2 =>
                {
                    if value == 0 {
                        break;
                    } else if numbers.values.len() == 1 {
                        first = value;
                        continue;
                    }
                    let size = options.judge.unwrap_or_default().header_order().size(first, value);
                    numbers.may_start_with_count =
                        numbers.lines.len() == 2 && self.has_one_number_left(source)?;
                    if STORED.check(size).is_err() {
                        numbers.too_large = Some(size);
                        break;
                    }
                    expected = 2 + (first * value) as usize;
                    numbers.reserve(size);
                }
                Some(Token::Number(16.., _)) if numbers.values.len() > 2 => expected = 0,
                Some(Token::LineEnd) => {
                    let longest = numbers.lines.last().map_or(0, |line| line.values.len());
                    let is_too_large = numbers.lines.len().max(longest) > MAX_SIDE;
                    if numbers.values.len() >= expected || options.no_header && is_too_large {
                        break;
                    }
                }
                Some(Token::Title) if !numbers.values.is_empty() => {
                    self.expect_end(source)?;
                    numbers.is_last = true;
                    break;
                }
                Some(_) => {}
                None => break,
            }
        }
        let is_nothing = numbers.values.is_empty() && numbers.stray.is_none() && self.castles > 0;
        self.castles += 1;
        Ok((!is_nothing).then_some(numbers))
    }

    /// Reads to the end of the file, where a second castle is an error.
    pub fn expect_end(&mut self, source: &mut Source) -> Result<(), Failure> {
        let mut numbers = Numbers::default();
        while let Some(token) = self.token(source, &mut numbers)? {
            if let Token::Number(_, place) = token {
                return Err(advice::explain(Cause::SecondCastle, source.locate(place)).into());
            }
        }
        numbers.stray.map_or(Ok(()), |stray| {
            Err(advice::explain(stray.cause, source.locate(stray.place)).into())
        })
    }

    /// Reads a token, and perhaps cells before it, into `numbers`. `None` if they can go no further.
    fn token(
        &mut self,
        source: &mut Source,
        numbers: &mut Numbers,
    ) -> Result<Option<Token>, Failure> {
        let no_header = self.options.no_header;
        while source.has_text_for(self.tokenizer)? {
            let (line, mut text) = (self.tokenizer.place().line, source.unread().as_bytes());
            if numbers.values.len() >= 2 && text.first().is_some_and(u8::is_ascii_digit) {
                let (place, mut cells) = (self.tokenizer.place(), [0; MAX_SIDE]);
                if let read @ 1.. = self.tokenizer.feed_cells(&mut text, &mut cells) {
                    numbers.push(&cells[..read], place);
                }
            }
            // Rows with no header may have a caption under them.
            let may_be_title =
                numbers.lines.last().is_none_or(|last| no_header && last.number < line);
            let token = self.tokenizer.feed(&mut text, may_be_title);
            // With no header, nothing else would show that a comment has hidden a row or a column.
            let read = &source.unread().as_bytes()[..source.unread().len() - text.len()];
            if token == Ok(Some(Token::Title)) || no_header && read.contains(&b'#') {
                self.skipped.add(line);
            }
            source.advance(text.len(), self.tokenizer.place());
            match token {
                Ok(Some(Token::Number(value, place))) => {
                    numbers.push(&[value.try_into().unwrap_or(u8::MAX)], place);
                }
                Ok(Some(_)) => {}
                Ok(None) => continue,
                Err(stray) => numbers.stray = Some(stray),
            }
            return Ok(token.unwrap_or_default());
        }
        numbers.is_last = true;
        Ok(None)
    }

    /// Whether the rest of the line holds exactly one number.
    fn has_one_number_left(&self, source: &mut Source) -> Result<bool, Failure> {
        while !source.unread().contains('\n')
            && source.unread().len() < MAX_SIDE
            && source.fill()?
        {}
        let (mut tokenizer, mut text) = (self.tokenizer, source.unread().as_bytes());
        let is_number =
            |_: &_| matches!(tokenizer.feed(&mut text, false), Ok(Some(Token::Number(..))));
        Ok((0..2).take_while(is_number).count() == 1)
    }
}
