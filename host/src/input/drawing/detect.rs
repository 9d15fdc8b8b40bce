//! Distinguishes a drawing from numbers. It reads no further than a castle in numbers needs.

use super::numbering::is_ruler;
use super::outline::{Border, Outline};
use crate::input::source::Source;
use crate::report::failure::Failure;

/// The text of the largest drawing, with cells of 30 characters.
const MAX_BYTES: usize = 4 << 20;

const SEPARATORS: [char; 6] = [' ', '\t', ',', ';', '"', '\x1A'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Drawing,
    Numbers {
        /// The first line of numbers, if it has kept a top border above it from starting a drawing.
        under_border: Option<usize>,
    },
}

/// Reads ahead to the first line that holds only numbers. A text without one is a drawing if it
/// has a border.
pub fn detect(source: &mut Source) -> Result<Format, Failure> {
    let (mut start, mut margin, mut has_ruler, mut has_pair) = (0, None, false, false);
    let (mut line_number, mut under_border) = (0, None);
    let is_drawing = 'text: loop {
        let searched = source.unread().len();
        if !source.fill()? {
            // A box over something like a header is more likely a banner than a castle.
            break Outline::find(source.unread())
                .is_some_and(|found| !(has_pair && found.is_box()));
        }
        let text = source.unread();
        let end = text[searched..].rfind('\n').map_or(start, |end| searched + end + 1);
        for line in text[std::mem::replace(&mut start, end)..end].lines() {
            line_number += 1;
            let rest = line.trim_start_matches(|mark: char| {
                mark.is_ascii_digit() || SEPARATORS.contains(&mark)
            });
            let numbers = &line[..line.len() - rest.len()];
            let count = numbers.split(SEPARATORS).filter(|word| !word.is_empty()).take(2).count();
            let is_in_margin = margin >= Some(numbers.trim_end_matches(SEPARATORS).len());
            let is_row_number = count == 1 && is_in_margin && !rest.is_empty();
            if count == 0 {
                margin = Border::of(line).map(|border| border.indent).or(margin);
            } else if !rest.is_empty() && !rest.starts_with('#') {
                has_pair |= count == 2 && !is_ruler(numbers);
            } else if is_ruler(numbers) && (margin.is_some() || !has_ruler) {
                has_ruler = true;
            } else if !is_row_number {
                under_border = margin.and(Some(line_number));
                break 'text false;
            }
        }
        if text.len() > MAX_BYTES {
            // Either a drawing that is to be refused, or numbers on a long line or under long comments.
            break margin.is_some()
                && Outline::find(text).is_some_and(|found| found.is_too_large());
        }
    };
    if is_drawing {
        return Ok(Format::Drawing);
    }
    source.drop_quotes();
    Ok(Format::Numbers { under_border })
}
