//! Finds the drawings in a text, and the frames around titles, which only look like drawings.

use std::slice;

use super::grid::{Grid, USUAL_PITCH};
use super::line::{Line, unquoted};
use super::numbering::is_ruler;

/// Each line takes memory, so further lines are not looked at.
pub const MAX_LINES: usize = 100_000;

/// A text's lines that are not blank.
pub struct Outline<'a> {
    pub lines: Vec<Line<'a>>,
    /// The lines of frames, which are not in `lines`.
    pub frames: Vec<Line<'a>>,
    /// Whether the text has more than [`MAX_LINES`] lines.
    pub is_cut: bool,
}

impl<'a> Outline<'a> {
    /// `among_numbers` is true for the titles and comments in a file of numbers.
    pub fn new(numbered: impl Iterator<Item = (usize, &'a str)>, among_numbers: bool) -> Self {
        let mut filled = numbered.filter(|(_, text)| !unquoted(text).is_empty());
        let mut all = Vec::new();
        for (number, text) in filled.by_ref().take(MAX_LINES) {
            all.push(Line::under(all.last(), number, text));
        }
        let mut is_in_frame = vec![false; all.len()];
        for top in 0..all.len() {
            if let Some(bottom) = bottom_of_frame(&all, top, among_numbers) {
                is_in_frame[top..=bottom].fill(true);
            }
        }
        let mut is_in_frame = is_in_frame.into_iter();
        let (frames, lines) = all.into_iter().partition(|_| is_in_frame.next() == Some(true));
        Self { lines, frames, is_cut: filled.next().is_some() }
    }

    /// The index and the grid of each line that could be a border.
    fn borders(&self) -> impl Iterator<Item = (usize, Grid)> {
        self.lines.iter().enumerate().filter_map(|(index, line)| Some((index, Grid::of(line)?)))
    }

    /// The line under a border, if that is a row of cells.
    pub fn row_under(&self, (index, grid): (usize, Grid)) -> Option<&Line<'a>> {
        self.lines.get(index + 1).filter(|row| Grid::of(row).is_none() && grid.has_walls(row))
    }

    /// Each border that starts a drawing, or a further row of one.
    pub fn tops(&self) -> impl Iterator<Item = (usize, Grid)> {
        self.borders().filter(|&top @ (_, grid)| {
            (grid.east - grid.west).is_multiple_of(grid.pitch) && self.row_under(top).is_some()
        })
    }

    /// The first top border, or else a line that may be the top of a damaged drawing.
    pub fn likeliest_top(&self) -> Option<(usize, Grid)> {
        let may_be_top = |&top @ (index, grid): &(usize, Grid)| {
            let is_dashed = !grid.is_hashes() && self.lines[index].symbols.contains(&'-');
            is_dashed || self.row_under(top).is_some()
        };
        self.tops().next().or_else(|| self.borders().find(may_be_top))
    }
}

/// The index of the bottom border, if a frame starts at `top`. A frame has text in it, and no inner
/// wall, inner post or numbering. A taller one counts only as a `#` comment, or among numbers.
fn bottom_of_frame(lines: &[Line<'_>], top: usize, among_numbers: bool) -> Option<usize> {
    let grid @ Grid { west, east, down, .. } = Grid::of(&lines[top])?;
    let is_row = |line: &Line<'_>| line.at(east) == down && Grid::of(line).is_none();
    let rows = &lines[top + 1..];
    let rows = &rows[..rows.iter().position(|line| !is_row(line))?];
    let bottom = top + 1 + rows.len();

    let is_plain = |row: &Line<'_>| {
        let mut inner =
            (west + USUAL_PITCH..=east.saturating_sub(USUAL_PITCH)).step_by(USUAL_PITCH);
        let has_inner_wall = if grid.is_hashes() {
            inner.any(|x| row.at(x) == down)
        } else {
            grid.spacing(slice::from_ref(row)) < east - west
        };
        row.symbols.iter().position(|&symbol| symbol != ' ') == Some(west) && !has_inner_wall
    };
    let is_edge = |line: &Line<'_>| {
        Grid::of(line) == Some(grid) && (west + 1..east).all(|x| line.at(x) == grid.across)
    };
    // A row with a space too few or too many does not end at the east border.
    let is_mistyped_row = |line: &Line<'_>| {
        let mut marks = line.symbols.iter().filter(|&&symbol| symbol != ' ');
        [marks.next(), marks.next_back()] == [Some(&down); 2] && Grid::of(line).is_none()
    };
    let mut neighbours = [top.wrapping_sub(1), bottom + 1].into_iter().filter_map(|y| lines.get(y));
    let is_frame = is_edge(&lines[top])
        && is_edge(&lines[bottom])
        && rows.iter().any(Line::has_text)
        && rows.iter().all(is_plain)
        && (rows.len() == 1 || if grid.is_hashes() { grid.width() > 1 } else { among_numbers })
        && !neighbours.any(|line| is_row(line) || is_mistyped_row(line) || is_ruler(line));
    is_frame.then_some(bottom)
}
