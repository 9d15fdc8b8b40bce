//! Rows with no header, as pandas and R write them: their size, their numbering, and where they end.

use castle::{Cause, Side, Size};

use super::numbers::{Fault, NumberLine, Numbers};
use crate::model::limits::STORED;

/// The most rows, and the most numbers in a row, if both are numbered.
pub const MAX_SIDE: usize = STORED.0.width as usize + 1;

/// The size of a castle with no header. Its width is the most common line length. In a tie, the
/// length that occurs first wins.
pub fn size(lines: &[NumberLine]) -> Size {
    let lens = || lines.iter().take(STORED.0.height as usize).map(|line| line.values.len());
    let width = lens().rev().max_by_key(|&len| lens().filter(|&other| other == len).count());
    let [width, height] =
        [width.unwrap_or(0), lines.len()].map(|side| side.try_into().unwrap_or(u32::MAX));
    Size::new(width, height)
}

/// Whether these numbers count up from 0 or 1. No valid castle starts so: its first cell has two walls.
pub fn are_numbering(numbers: &Numbers, indexes: impl Iterator<Item = usize> + Clone) -> bool {
    let values = indexes.map(|index| usize::from(numbers.values[index]));
    (0..=1).any(|first| values.clone().zip(first..).all(|(value, count)| value == count))
}

/// The rows without a first row and a first column that number them, if they have either.
pub fn without_numbering(numbers: &Numbers) -> Option<Numbers> {
    let (first, below) = numbers.lines.split_first()?;
    // A row with nothing but its index must not vanish with it.
    let has_index = |rows: &[NumberLine]| {
        rows.iter().all(|row| row.values.len() > 1)
            && are_numbering(numbers, rows.iter().map(|row| row.values.start))
    };
    let (rows, has_column) = match (size(below).width as usize).checked_sub(first.values.len()) {
        _ if !are_numbering(numbers, first.values.clone()) => {
            (&numbers.lines[..], has_index(&numbers.lines))
        }
        // pandas leaves the corner above its first column empty.
        Some(1) if has_index(below) => (below, true),
        Some(0) if !has_index(below) => (below, false),
        Some(0) if below.len() > 1 && has_index(&numbers.lines) => (below, true),
        _ => return None,
    };
    let mut rest =
        Numbers { values: Vec::new(), starts: Vec::new(), lines: Vec::new(), ..*numbers };
    for index in rows.iter().flat_map(|row| row.values.clone().skip(has_column.into())) {
        rest.push(&numbers.values[index..=index], numbers.place(index));
    }
    (1..numbers.count()).contains(&rest.count()).then_some(rest)
}

/// Refuses a row that may begin a second castle: it follows a row with all its south walls, after
/// more blank lines or comments than follow any other row. `cells` has the contest's numbers.
pub fn expect_one_castle(numbers: &Numbers, cells: &[u8]) -> Result<(), Fault> {
    let is_closed = |row: &NumberLine| {
        cells[row.values.clone()].iter().all(|cell| cell & Side::South as u8 != 0)
    };
    let pairs = || numbers.lines.iter().zip(numbers.lines.iter().skip(1));
    let spacings =
        pairs().filter(|(row, _)| !is_closed(row)).map(|(row, next)| next.number - row.number);
    let usual = spacings.max().unwrap_or(1);
    match pairs().find(|(row, next)| next.number - row.number > usual) {
        Some((_, next)) => {
            Err(Fault { cause: Cause::SecondCastle, place: numbers.place(next.values.start) })
        }
        None => Ok(()),
    }
}
