//! A title or a caption is skipped only if it cannot hold a castle.

use castle::Side::{East, North, South, West};
use castle::Walls;

use super::advice::REMOVE_BRACKETS;
use super::options::Bits;
use super::source::{SEPARATORS, to_ascii};
use crate::report::diagnostic::{Diagnostic, Location};

/// This many cells in a row are part of a castle, even if the line is too long to see its header.
const MANY_CELLS: usize = 1000;

/// Refuses a line that holds a header and as many cells. The cells may have typos, but the first and
/// the last must be corners, so that a date or a list of numbers is still a title.
pub fn check(
    line: &str,
    bits: Bits,
    location: impl FnOnce() -> Location,
) -> Result<(), Diagnostic> {
    let line = line.chars().map(to_ascii).collect::<String>();
    if line.trim_start().starts_with('#') {
        return Ok(());
    }
    let words = line.split(|symbol: char| !symbol.is_alphanumeric() && !"./-".contains(symbol));
    let words = words.map(|word| word.trim_end_matches('.')).filter(|word| !word.is_empty());
    let numbers: Vec<usize> = words.map(|word| word.parse().unwrap_or(usize::MAX)).collect();
    let is_corner = |number: Option<&usize>, sides: [_; 2]| {
        let number = [number.and_then(|&number| number.try_into().ok()).unwrap_or(0)];
        Walls::from_bits(bits.to_contest(&number)[0])
            .is_some_and(|walls| sides.iter().all(|&side| walls.has(side)))
    };
    let holds_castle = (2..numbers.len()).any(|start| {
        let count = numbers[start - 2].saturating_mul(numbers[start - 1]);
        let cells = numbers[start..].get(..count).unwrap_or_default();
        let has_corners =
            is_corner(cells.first(), [West, North]) && is_corner(cells.last(), [East, South]);
        has_corners && cells.iter().all(|&cell| cell < 16)
    });
    if holds_castle || numbers.split(|&number| number > 15).any(|cells| cells.len() >= MANY_CELLS) {
        let own_line =
            "put the castle on a line of its own, or start the line with # to leave it out";
        return Err(Diagnostic::new("this line has text, but it may also hold a castle")
            .at(location())
            .help(if is_list(&line) { REMOVE_BRACKETS } else { own_line }));
    }
    Ok(())
}

/// Whether a line ends in a list of numbers in brackets, as Python prints one.
pub fn is_list(line: &str) -> bool {
    let belongs = |symbol: char| SEPARATORS.contains(&symbol) || "0123456789.[])".contains(symbol);
    line.split_once('[')
        .is_some_and(|(_, list)| list.contains(char::is_numeric) && list.chars().all(belongs))
}
