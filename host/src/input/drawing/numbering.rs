//! A drawing's row numbers, and its *ruler*: the line of column numbers. They never change how the
//! drawing is read, but they can reveal that it was misread.

use super::outline::{Outline, TextLine};
use crate::input::numbers::counts_up;

pub fn is_ruler(text: &str) -> bool {
    counts_up(text.split_whitespace().map(|word| word.parse().ok()))
}

/// The first line whose numbers disagree with the grid, and the warning for it.
pub fn contradiction<'a>(outline: &Outline<'a>) -> Option<(TextLine<'a>, String)> {
    let (width, pitch) = (outline.top.width, outline.top.pitch);
    if let Some(line) = outline.possible_ruler.filter(|line| is_ruler(line.text)) {
        // A ruler may number the posts, of which there is one more.
        let count = line.text.split_whitespace().count();
        if count > 1 && !(width..=width + 1).contains(&count) {
            let how = format!(
                "this line has {count} column numbers, but the drawing is read as {width} cells of \
                 {pitch} characters"
            );
            return Some((line, how));
        }
    }
    let number = |line: &TextLine<'_>| {
        line.text.chars().take(outline.top.indent).collect::<String>().trim().parse::<u32>().ok()
    };
    let rows = || outline.lines.iter().skip(1).step_by(2);
    // They may count down, and may show only their last digit.
    let (_, &line) = rows().zip(rows().skip(1)).find(|(above, line)| {
        number(above).zip(number(line)).is_some_and(|(a, b)| ![1, 9].contains(&a.abs_diff(b)))
    })?;
    Some((line, "this row's number does not follow the previous row's".into()))
}
