//! Whole numbers that are written as floats, such as `11.0` or `1.1e+01`.

use castle::{Token, Tokenizer};

use super::source::Source;
use crate::report::failure::Failure;

/// No program writes a float with this many bytes after its first digits.
const MAX_LEN: usize = 100;

/// The value of a float that is whole and has no sign.
pub fn whole_number(word: &str) -> Option<u32> {
    let value: f64 = word.parse().ok()?;
    let is_whole = value.fract() == 0.0 && word.starts_with(|symbol: char| symbol.is_ascii_digit());
    #[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "it saturates")]
    is_whole.then_some(value as u32)
}

/// Whether a word is digits, or a whole float with a point. Without one, as in `2E1`, it may be a name.
pub fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
        || word.contains('.') && whole_number(word).is_some()
}

/// If `tokenizer` has stopped at the point or the exponent of a whole float, this moves it and `source`
/// past that float, and returns the number.
pub fn finish(source: &mut Source, tokenizer: &mut Tokenizer) -> Result<Option<Token>, Failure> {
    source.wait_for_line(MAX_LEN)?;
    let (word, rest) = source.word_at_cursor();
    let Some(value) = whole_number(word).filter(|_| rest < MAX_LEN) else { return Ok(None) };
    // The tokenizer counts columns, so it gets a space for each byte that it must not see.
    let spaces = &mut &[b' '; MAX_LEN][..rest];
    let Ok(Some(Token::Number(_, place))) = tokenizer.feed(spaces, false) else { return Ok(None) };
    let _no_token = tokenizer.feed(spaces, false);
    source.advance(source.unread().len() - rest, tokenizer.place());
    Ok(Some(Token::Number(value, place)))
}

/// Whether a word in a title suggests a damaged row of floats. A first or last row has cells with two
/// walls or more, so one with fewer, as in `version 2.0`, does not.
pub fn may_be_in_a_row(word: &str) -> bool {
    word.parse().is_ok_and(f64::is_nan)
        || whole_number(word).is_some_and(|cell| cell < 16 && cell.count_ones() >= 2)
}
