//! Distinguishes a drawing from numbers. It stops reading as soon as it knows that the input is
//! numbers, so that a pipe or a terminal is not kept waiting.

use super::grid::Grid;
use super::line::Line;
use super::numbering::is_ruler;
use super::outline::Outline;
use crate::input::source::{LINE_ENDS, SEPARATORS, Source, lines, to_ascii};
use crate::input::{advice, floats};
use crate::report::failure::Failure;

/// The size of the text of the largest drawing, if each cell is 30 characters wide.
pub const MAX_BYTES: usize = 4 << 20;

/// Reads ahead to the first line of numbers that cannot be a drawing's ruler or row number. If there
/// is none, the whole text is in `source`, and it is a drawing if it has a top border.
pub fn is_drawing(source: &mut Source) -> Result<bool, Failure> {
    let (mut has_border, mut rulers, mut examined, mut arrived) = (false, 0, 0, 0);
    let mut numbers_with_floats = 0;
    while arrived <= MAX_BYTES && source.fill()? {
        let fresh = std::mem::replace(&mut arrived, source.unread().len());
        let Some(end) = source.unread()[fresh..].rfind(LINE_ENDS) else { continue };
        for typed in source.unread()[examined..=fresh + end].split_inclusive(LINE_ENDS) {
            let line = &typed.trim_end_matches(LINE_ENDS).chars().map(to_ascii).collect::<String>();
            let (numbers, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
            let mut words = numbers.split(SEPARATORS).filter(|word| !word.is_empty());
            let count = words.clone().count();
            let are_numbers = count > 0 && words.all(floats::is_number);
            let has_floats = are_numbers && numbers.contains('.');
            numbers_with_floats += if has_floats { count } else { 0 };
            // One float alone may be a title, such as `1.`.
            if !are_numbers || has_floats && numbers_with_floats == 1 {
                has_border = has_border || is_border(line);
            } else if is_ruler(&Line::new(0, line, false)) && rulers <= usize::from(has_border) {
                // There may be one above the drawing, and one below it.
                rulers = usize::from(has_border) + 1;
            } else if !(has_border && count == 1 && !comment.is_empty()) {
                if has_border && let Some(first) = start_of_drawing(&source.unread()[..examined]) {
                    let location = first.locate(source.name(), 0);
                    return Err(advice::drawing_among_numbers(location).into());
                }
                return Ok(false);
            }
            examined += typed.len();
        }
    }
    if !has_border {
        return Ok(false);
    }
    let outline = Outline::new((1..).zip(lines(source.unread())), false);
    if outline.is_cut || source.unread().len() > MAX_BYTES {
        return Ok(outline.tops().next().is_some());
    }
    // Without a clear drawing, a line that starts with a digit is more likely a damaged castle.
    let has_digits = |line: &Line<'_>| line.text.trim_start().starts_with(char::is_numeric);
    let may_be_drawn = outline.likeliest_top().is_some() || !outline.frames.is_empty();
    Ok(outline.tops().next().is_some() || may_be_drawn && !outline.lines.iter().any(has_digits))
}

/// The ruler or the top border of a drawing in the text before a file's numbers. Its ruler and its row
/// numbers would be taken for a castle.
fn start_of_drawing(text: &str) -> Option<Line<'_>> {
    let numbered = || (1..).zip(lines(text));
    let as_line = |(number, text)| Line::new(number, text, false);
    let picture = numbered().skip_while(|(_, text)| !is_border(text));
    let top = find_in_comments(picture.filter(|&line| !is_ruler(&as_line(line))))?;
    numbered().map(as_line).find(|line| line.number == top || is_ruler(line))
}

/// The number of the first of these lines that starts a drawing. They are comments and titles in a
/// file of numbers, so a first row without its west wall is not enough.
pub fn find_in_comments<'a>(lines: impl Iterator<Item = (usize, &'a str)>) -> Option<usize> {
    let outline = Outline::new(lines, true);
    let is_walled = |&top @ (_, grid): &(usize, Grid)| {
        outline.row_under(top).is_some_and(|row| row.at(grid.west) == grid.down)
    };
    outline.tops().find(is_walled).map(|(top, _)| outline.lines[top].number)
}

/// Whether a line could be a drawing's top border.
pub fn is_border(text: &str) -> bool {
    Grid::of(&Line::new(0, text, false)).is_some()
}
