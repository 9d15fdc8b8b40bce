//! Distinguishes a drawing from numbers. It reads no further than a castle in numbers needs.

use super::numbering::is_ruler;
use super::outline::{Border, Outline};
use crate::input::source::Source;
use crate::model::console::Console;
use crate::model::diagnostic::Failure;

/// The text of the largest drawing, with cells of 30 characters.
const MAX_BYTES: usize = 4 << 20;

/// Reads ahead to the first line of numbers. A text without one is a drawing if it has a border.
pub fn detect(source: &mut Source, console: &mut Console) -> Result<bool, Failure> {
    let (mut start, mut margin, mut has_ruler) = (0, None, false);
    loop {
        let searched = source.unread().len();
        if !source.fill(console)? {
            return Ok(margin.is_some());
        }
        let text = source.unread();
        let end = text[searched..].rfind('\n').map_or(start, |end| searched + end + 1);
        for line in text[std::mem::replace(&mut start, end)..end].lines() {
            let code = line.split('#').next().unwrap_or_default();
            if !code.trim_start_matches([' ', '\t', ',', ';', '"', '\x1A']).starts_with(is_digit) {
                margin = Border::of(line).map(|border| border.indent).or(margin);
            } else if is_ruler(code) && (margin.is_some() || !has_ruler) {
                has_ruler = true;
            } else if !has_word(code) && !margin.is_some_and(|margin| is_row_number(line, margin)) {
                return Ok(false);
            }
        }
        if text.len() > MAX_BYTES {
            // Either a drawing that is to be refused, or numbers on a long line or under long comments.
            return Ok(
                margin.is_some() && Outline::find(text).is_some_and(|found| found.is_too_large())
            );
        }
    }
}

fn is_digit(mark: char) -> bool {
    mark.is_ascii_digit()
}

/// A title or a caption may start with a digit, as `1st floor` does.
fn has_word(text: &str) -> bool {
    text.split(|mark: char| !mark.is_alphabetic()).any(|word| word.len() > 1)
}

/// Whether a line's first number stands alone, left of a drawing that starts at `margin`.
fn is_row_number(line: &str, margin: usize) -> bool {
    let rest = line.trim_start().trim_start_matches(is_digit);
    let next = rest.trim_start_matches([' ', '\t', ',', ';']).chars().next();
    line.len() - rest.len() <= margin && next.is_some_and(|mark| !is_digit(mark))
}
