//! Distinguishes a drawing from numbers. It stops reading as soon as it knows that the input is
//! numbers, so that a pipe or a terminal is not kept waiting.

use super::numbering::is_ruler;
use super::outline::{Border, Outline};
use crate::input::source::{LINE_ENDS, Source, lines};
use crate::report::failure::Failure;

/// The size of the text of the largest drawing, if each cell is 30 characters wide.
const MAX_BYTES: usize = 4 << 20;

const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', '"', '\x1A'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Drawing,
    Numbers {
        /// The line number of the first line of numbers, if an earlier line looks like a top border.
        line_under_border: Option<usize>,
    },
}

/// Reads ahead to the first line of numbers that cannot be a drawing's column numbers or row number.
/// If there is none, the text is a drawing if it has a top border. The exception is a plain box in a
/// text that also has a line like a header.
pub fn detect(source: &mut Source) -> Result<Format, Failure> {
    let mut evidence = Evidence::default();
    // Where the first line that has not been examined starts, and where the text ends so far.
    let (mut line_start, mut text_end) = (0, 0);
    while source.fill()? {
        let text = source.unread();
        if let Some(offset) = text[text_end..].rfind(LINE_ENDS) {
            let lines_end = text_end + offset + 1;
            if let Some(numbers) =
                lines(&text[line_start..lines_end]).find_map(|line| evidence.add(line))
            {
                return Ok(numbers);
            }
            line_start = lines_end;
        }
        text_end = text.len();
        if text_end > MAX_BYTES {
            return Ok(evidence.format_of_long_text(text));
        }
    }
    Ok(evidence.format_of_whole_text(source.unread()))
}

/// What the lines have shown so far.
#[derive(Default)]
struct Evidence {
    lines: usize,
    /// The indentation of the latest line that could be a top border.
    border_indent: Option<usize>,
    has_ruler: bool,
    /// Whether a line starts with two numbers, as a header or a row does, and then has other text.
    has_two_numbers: bool,
}

impl Evidence {
    /// Takes the next line, and returns the format if that line decides it.
    fn add(&mut self, line: &str) -> Option<Format> {
        self.lines += 1;
        let rest = line.trim_start_matches(|symbol: char| {
            symbol.is_ascii_digit() || SEPARATORS.contains(&symbol)
        });
        let numbers = &line[..line.len() - rest.len()];
        let has_numbers = words(numbers).next().is_some();
        let has_several = words(numbers).nth(1).is_some();

        if !has_numbers || !(rest.is_empty() || rest.starts_with('#')) {
            if let Some(border) = Border::of(line) {
                self.border_indent = Some(border.indent);
            }
            self.has_two_numbers |=
                starts_with_two_numbers(line) && !(has_several && is_ruler(numbers));
            return None;
        }
        // Only one ruler can be above the top border.
        if is_ruler(numbers) && (self.border_indent.is_some() || !self.has_ruler) {
            self.has_ruler = true;
            return None;
        }
        let numbers_end = numbers.trim_end_matches(SEPARATORS).len();
        let is_in_margin = self.border_indent.is_some_and(|indent| numbers_end <= indent);
        let is_row_number = is_in_margin && !has_several && rest.starts_with('#');
        let line_under_border = self.border_indent.map(|_| self.lines);
        (!is_row_number).then_some(Format::Numbers { line_under_border })
    }

    fn format_of_whole_text(&self, text: &str) -> Format {
        match Outline::find(text) {
            // If a line looks like a header, a plain box is more likely a banner than a castle.
            Some(outline) if !(self.has_two_numbers && outline.is_box()) => Format::Drawing,
            _ => Format::Numbers { line_under_border: None },
        }
    }

    /// A text this long is either a drawing that is too large, or numbers that are on one long line
    /// or below long comments.
    fn format_of_long_text(&self, text: &str) -> Format {
        let is_drawing = self.border_indent.is_some()
            && Outline::find(text).is_some_and(|outline| outline.is_too_large());
        if is_drawing { Format::Drawing } else { Format::Numbers { line_under_border: None } }
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(SEPARATORS).filter(|word| !word.is_empty())
}

/// The numbers need not be whole, and other text may follow the second directly.
fn starts_with_two_numbers(line: &str) -> bool {
    let starts_like_number = |word: &str| {
        word.trim_start_matches(['-', '+', '.']).starts_with(|symbol: char| symbol.is_ascii_digit())
    };
    let mut words = words(line);
    words.next().is_some_and(|first| starts_like_number(first) && first.parse::<f64>().is_ok())
        && words.next().is_some_and(starts_like_number)
}
