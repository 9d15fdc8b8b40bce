//! A drawing's row numbers, and its *ruler*: the line of column numbers. They settle a grid that is
//! not evident from the walls.

use super::grid::{Grid, USUAL_PITCH};
use super::line::Line;

/// Whether a line's numbers count up from 0 or 1. They may show only their last digit.
pub fn is_ruler(text: &str) -> bool {
    let words = text.split_whitespace();
    let is =
        |(word, count): (&str, u32)| word.parse().is_ok_and(|n| [count, count % 10].contains(&n));
    words.clone().next().is_some() && (0..=1).any(|first| words.clone().zip(first..).all(is))
}

/// The grid that agrees with both the top border and a ruler, or else why there is none.
pub fn settle(grid: Grid, top: &Line<'_>, ruler: &Line<'_>) -> Result<Grid, String> {
    let starts_number = |&x: &usize| ruler.at(x) != ' ' && ruler.at(x.wrapping_sub(1)) == ' ';
    let starts: Vec<_> = (0..ruler.symbols.len()).filter(starts_number).collect();
    let (count, spacing) = (starts.len(), grid.spacing([top]));
    let wanted = Grid { pitch: ((grid.east - grid.west) / count).max(2), ..grid };
    // A lone number may be what is left of a longer ruler, so it must be in the middle.
    let reach = if count == 1 { 1 } else { wanted.pitch / 2 };
    let is_over_cell = |(&x, post): (&usize, usize)| x.abs_diff(post + wanted.pitch / 2) <= reach;
    let sets_pitch =
        spacing != USUAL_PITCH && !grid.is_hashes() && spacing.is_multiple_of(wanted.pitch);
    // A ruler that starts at 0 may number the posts, of which there is one more.
    let numbers_posts = count == grid.width() + 1 && ruler.at(starts[0]) == '0';
    if sets_pitch
        && wanted.width() == count
        && starts.iter().zip(wanted.columns()).all(is_over_cell)
    {
        Ok(wanted)
    } else if count == grid.width() || numbers_posts {
        Ok(grid)
    } else {
        Err(format!("this line numbers {count} columns, but the drawing has {}", grid.width()))
    }
}

/// Whether every row has a number in the margin. The error is the first row whose number does not
/// fit the earlier ones. They may count up or down, and may show only their last digit.
pub fn are_rows_numbered<'a>(grid: Grid, lines: &'a [Line<'a>]) -> Result<bool, &'a Line<'a>> {
    let (mut first, mut steps, mut are_all) = (None, vec![1, 9], true);
    for (index, row) in lines.iter().skip(1).step_by(2).enumerate() {
        let margin: String = row.between(0, grid.west).iter().collect();
        let Ok(last_digit) = margin.trim().parse().map(|number: usize| number % 10) else {
            are_all = false;
            continue;
        };
        // Modulo 10, adding 9 counts down.
        let (first_index, first_digit) = *first.get_or_insert((index, last_digit));
        steps.retain(|step| (first_digit + step * (index - first_index)) % 10 == last_digit);
        if steps.is_empty() {
            return Err(row);
        }
    }
    Ok(are_all)
}
