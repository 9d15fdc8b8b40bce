//! A line of a drawing, with its box-drawing characters translated to `+`, `-` and `|`.

use castle::Place;

use crate::report::diagnostic::{Excerpt, Location};

const ACROSS: &str = "─━═┄┅┈┉╌╍╼╾";
const DOWN: &str = "│┃║┆┇┊┋╎╏╽╿｜";
/// What `castle draw` prints for the wall to remove, in either direction.
const BLOCK: char = '█';

pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    /// One for each character, and a space for any blank. A line that starts with `//` has none.
    pub symbols: Vec<char>,
}

impl<'a> Line<'a> {
    pub fn new(number: usize, text: &'a str) -> Self {
        let drawn = if text.trim_start().starts_with("//") { "" } else { text };
        // Between two `#`, a `|` is a door. A box-drawing line must not be taken for one.
        let is_hashes = text
            .trim_start_matches(|symbol: char| is_blank(symbol) || symbol.is_numeric())
            .starts_with('#');
        let symbols = drawn.char_indices().map(|(at, symbol)| match symbol {
            _ if is_blank(symbol) => ' ',
            _ if is_hashes => symbol,
            BLOCK if text[..at].ends_with(BLOCK) || text[at..].starts_with("██") => '-',
            _ if ACROSS.contains(symbol) => '-',
            _ if DOWN.contains(symbol) || symbol == BLOCK => '|',
            // The rest of Unicode's box drawing, but for its three diagonals.
            '─'..='╰' | '╴'..='╿' => '+',
            _ => symbol,
        });
        Self { number, text, symbols: symbols.collect() }
    }

    pub fn at(&self, column: usize) -> char {
        self.symbols.get(column).copied().unwrap_or(' ')
    }

    /// The symbols from the column `start` up to `end`, or to the line's end if that comes first.
    pub fn between(&self, start: usize, end: usize) -> &[char] {
        self.symbols.get(start..end.min(self.symbols.len())).unwrap_or_default()
    }

    pub fn has_text(&self) -> bool {
        self.symbols.iter().any(|symbol| symbol.is_alphanumeric())
    }

    pub fn locate(&self, file: &str, offset: usize) -> Location {
        let place = Place { line: self.number, column: offset + 1 };
        let excerpt = Some(Excerpt { line: self.text.into(), offset });
        Location { file: file.into(), place, excerpt }
    }
}

pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '\x1A'
}
