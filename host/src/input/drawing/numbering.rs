//! A drawing's row numbers, and its *ruler*: the line of column numbers. They settle a grid that is
//! not evident from the walls.

use std::slice;

use super::grid::Grid;
use super::line::Line;

/// Whether a line's numbers count up from 0 or 1. They may show only their last digit.
pub fn is_ruler(line: &Line<'_>) -> bool {
    let text = String::from_iter(&line.symbols);
    let words = text.split_whitespace();
    let is =
        |(word, count): (&str, u32)| word.parse().is_ok_and(|n| [count, count % 10].contains(&n));
    words.clone().next().is_some() && (0..=1).any(|first| words.clone().zip(first..).all(is))
}

/// The grid with a cell under each of a ruler's numbers, if the top border allows it. Otherwise `grid`.
pub fn settle(grid: Grid, top: &Line<'_>, ruler: &Line<'_>) -> Grid {
    let count = starts(ruler).count();
    let wanted = Grid { pitch: ((grid.east - grid.west) / count).max(2), ..grid };
    // A lone number may be what is left of a longer ruler, so it must be in the middle. Numbers may be
    // over posts only if the first is too, and `1 2` over the posts of `+---+` is more likely a header.
    let is_over_posts = wanted.pitch > 2 && ruler.at(grid.west) != ' ';
    let reach = if count == 1 { 1 } else { (wanted.pitch - usize::from(!is_over_posts)) / 2 };
    let is_over_cell = |(x, post): (usize, usize)| x.abs_diff(post + wanted.pitch / 2) <= reach;
    let fits = !grid.is_hashes()
        && grid.spacing(slice::from_ref(top)).is_multiple_of(wanted.pitch)
        && wanted.width() == count
        && starts(ruler).zip(wanted.columns()).all(is_over_cell);
    if fits { wanted } else { grid }
}

/// How many columns a ruler numbers, if `grid` has another number of them.
pub fn disagreement(grid: Grid, ruler: &Line<'_>) -> Option<usize> {
    let count = starts(ruler).count();
    // A ruler that starts at 0 may number the posts, of which there is one more.
    let numbers_posts = count == grid.width() + 1 && ruler.at(starts(ruler).next()?) == '0';
    (count != grid.width() && !numbers_posts).then_some(count)
}

/// The columns in which a ruler's numbers start.
fn starts(ruler: &Line<'_>) -> impl Iterator<Item = usize> {
    (0..ruler.symbols.len()).filter(|&x| ruler.at(x) != ' ' && ruler.at(x.wrapping_sub(1)) == ' ')
}

/// Whether every row has a number in the margin. The error is the first row whose number does not
/// fit the earlier ones. They may count up or down, and may show only their last digit.
pub fn are_rows_numbered<'a>(grid: Grid, lines: &'a [Line<'a>]) -> Result<bool, &'a Line<'a>> {
    let (mut first, mut steps, mut are_all) = (None, vec![1, 9], true);
    for (index, row) in lines.iter().skip(1).step_by(2).enumerate() {
        let Some(last_digit) = number_in_margin(grid, row).map(|number| number % 10) else {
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

/// The first line of posts with a number in the margin, as in the middle of a cell that is 4 lines high.
/// If the bottom border has one too, the numbers count the lines of posts, and not the rows.
pub fn number_between_rows<'a>(grid: Grid, lines: &'a [Line<'a>]) -> Option<&'a Line<'a>> {
    let is_numbered = |line: &&Line<'_>| number_in_margin(grid, line).is_some();
    let are_for_posts = is_numbered(&lines.last()?);
    lines.iter().step_by(2).find(is_numbered).filter(|_| !are_for_posts)
}

fn number_in_margin(grid: Grid, line: &Line<'_>) -> Option<usize> {
    String::from_iter(line.between(0, grid.west)).trim().parse().ok()
}
