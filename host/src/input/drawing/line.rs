//! A line of a drawing, with its box-drawing characters translated to `+`, `-` and `|`.

use castle::Place;
use unicode_width::UnicodeWidthChar;

use crate::input::source::to_ascii;
use crate::report::diagnostic::{Excerpt, Location};

const ACROSS: &str = "─━═┄┅┈┉╌╍╼╾";
const DOWN: &str = "│┃║┆┇┊┋╎╏╽╿｜";
/// What `castle draw` prints for the wall to remove, in either direction.
const BLOCK: char = '█';

pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// One for each column, and a space for any blank. A line that starts with `//` has none.
    pub symbols: Vec<char>,
    /// Whether a character takes as many columns as an editor shows, instead of one.
    is_by_width: bool,
    is_hashes: bool,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, text: &'a str, is_by_width: bool) -> Self {
        let content = unquoted(text);
        let drawn = if content.starts_with("//") { "" } else { text };
        // Between two `#`, a `|` is a door. A box-drawing line must not be taken for one.
        let is_hashes = content.trim_start_matches(char::is_numeric).trim_start().starts_with('#');
        let symbols = columns(drawn, is_by_width).map(|(at, symbol)| match symbol {
            _ if is_blank(symbol) || at < text.len() - content.len() => ' ',
            _ if is_hashes => to_ascii(symbol),
            BLOCK if text[..at].ends_with(BLOCK) || text[at..].starts_with("██") => '-',
            _ if ACROSS.contains(symbol) => '-',
            _ if DOWN.contains(symbol) || symbol == BLOCK => '|',
            // The rest of Unicode's box drawing, but for its three diagonals.
            '─'..='╰' | '╴'..='╿' => '+',
            _ => to_ascii(symbol),
        });
        Self { number, text, symbols: symbols.collect(), is_by_width, is_hashes }
    }

    /// Counts columns in characters, or in display width if only then it ends where the line `above` does.
    pub fn under(above: Option<&Self>, number: usize, text: &'a str) -> Self {
        let (line, east) = (Self::new(number, text, false), above.and_then(Self::end));
        let may_be_wider = line.has_wide_letters() && line.end() != east;
        let by_width = may_be_wider.then(|| Self::new(number, text, true));
        by_width.filter(|other| other.end() == east).unwrap_or(line)
    }

    /// The column of the last post or vertical wall.
    fn end(&self) -> Option<usize> {
        let down = if self.is_hashes { '#' } else { '|' };
        (0..self.symbols.len()).rfind(|&x| self.has_post(x) || self.at(x) == down)
    }

    pub fn at(&self, column: usize) -> char {
        self.symbols.get(column).copied().unwrap_or(' ')
    }

    /// The symbols from the column `start` up to `end`, or to the line's end if that comes first.
    pub fn between(&self, start: usize, end: usize) -> &[char] {
        self.symbols.get(start..end.min(self.symbols.len())).unwrap_or_default()
    }

    /// Whether a column has a post in the style of lines.
    pub fn has_post(&self, x: usize) -> bool {
        self.at(x) == '+' || self.at(x) == 'o' && !self.has_letter_beside(x)
    }

    pub fn has_letter_beside(&self, x: usize) -> bool {
        self.at(x.wrapping_sub(1)).is_alphanumeric() || self.at(x + 1).is_alphanumeric()
    }

    pub fn has_text(&self) -> bool {
        self.symbols.iter().any(|symbol| symbol.is_alphanumeric())
    }

    pub fn has_wide_letters(&self) -> bool {
        self.text.chars().any(|symbol| symbol.width().is_some_and(|width| width != 1))
    }

    /// Each column's character as it was typed.
    pub fn typed(&self) -> impl Iterator<Item = char> {
        columns(self.text, self.is_by_width).map(|(_, symbol)| symbol)
    }

    pub fn locate(&self, file: &str, column: usize) -> Location {
        let found = columns(self.text, self.is_by_width).nth(column);
        let offset = found.map_or(column, |(at, _)| self.text[..at].chars().count());
        let place = Place { line: self.number, column: offset + 1 };
        let excerpt = Some(Excerpt { line: self.text.into(), offset });
        Location { file: file.into(), place, excerpt }
    }
}

/// Each column's character and its byte offset. A wide character fills both its columns, except for a
/// wall or a digit, which must not count twice.
fn columns(text: &str, is_by_width: bool) -> impl Iterator<Item = (usize, char)> {
    text.char_indices().flat_map(move |(at, symbol)| {
        let width = symbol.width().filter(|_| is_by_width).unwrap_or(1);
        let second = if symbol == '｜' || symbol.is_numeric() { ' ' } else { symbol };
        [(at, symbol), (at, second)].into_iter().take(width)
    })
}

/// A line without its indentation, and without the `>` of a quoted e-mail.
pub fn unquoted(text: &str) -> &str {
    text.trim_start_matches(|symbol| is_blank(symbol) || symbol == '>')
}

fn is_blank(symbol: char) -> bool {
    to_ascii(symbol).is_whitespace() || symbol == '\x1A'
}
