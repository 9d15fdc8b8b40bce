//! Checks a drawing's shape. A cell is two lines high: lines of posts alternate with rows of cells.

use std::fmt::Display;

use super::grid::{Grid, USUAL_PITCH};
use super::line::Line;
use super::{Drawing, LEAVE_OUT, Result, is_border, numbering};
use crate::report::diagnostic::Diagnostic;

const ADD_A_RULER: &str = "to set the cells' width, add a ruler above the drawing: each column's \
    number, or its last digit, over the middle of its cell";
const SECOND: &str = "if a second drawing begins here, give it a file of its own";

impl Drawing<'_> {
    /// Checks that the grid is evident, and that every line fits it.
    pub fn check_shape(&self, rulers: &[&Line<'_>]) -> Result<()> {
        let (grid @ Grid { west, east, pitch, .. }, lines) = (self.grid, self.lines);
        for ruler in rulers {
            if let Some(count) = numbering::disagreement(grid, ruler) {
                let message =
                    format!("this line numbers {count} columns, and not {}", grid.width());
                return Err(self.off_grid(ruler, 0, message));
            }
        }
        let is_evident = pitch == USUAL_PITCH
            || !rulers.is_empty()
            || grid.columns().all(|x| grid.has_post(&lines[0], x));
        if !is_evident || pitch == 1 || !(east - west).is_multiple_of(pitch) {
            let message = "the corners in the top border are not evenly spaced";
            return Err(self.off_grid(&lines[0], west, message));
        }
        let are_rows_numbered = numbering::are_rows_numbered(grid, lines).map_err(|row| {
            let error = self.error(row, 0, "this row's number does not follow from those above it");
            error.help("correct it, or add the row that is missing")
        })?;
        let last = &lines[lines.len() - 1];
        if lines.iter().any(|line| line.symbols.is_empty()) {
            let message =
                "this line has walls, but a line that starts with // has ended the drawing";
            return Err(self.error(last, west, message).help(LEAVE_OUT));
        }
        for pair in lines.chunks(2) {
            self.check_posts(&pair[0])?;
            pair.get(1).map_or(Ok(()), |row| self.check_row(row))?;
        }
        if lines.len() == 1 || lines.len().is_multiple_of(2) {
            let message = "the drawing ends without a bottom border";
            return Err(self.error(last, west, message).help(LEAVE_OUT));
        }
        if grid.cell_height(lines) > 2 && !are_rows_numbered {
            let message = "this line has no corner, so it may be the middle of a tall cell";
            let help = "make each cell 2 lines high, or if it is already, draw a `+` here";
            return Err(self.error(&lines[2], west, message).help(help));
        }
        let spacing = grid.spacing(lines);
        if spacing > pitch && rulers.is_empty() {
            let message = format!("the cells may be {spacing} characters wide, or narrower");
            return Err(self.error(&lines[0], west, message).help(ADD_A_RULER));
        }
        Ok(())
    }

    fn check_posts(&self, line: &Line<'_>) -> Result<()> {
        self.check_alignment(line, false)?;
        let grid @ Grid { west, east, pitch, across, .. } = self.grid;
        for x in grid.columns() {
            if (grid.is_hashes() || x == west || x == east) && !grid.has_post_or_wall(line, x) {
                return Err(self.off_grid(line, x, "expected a corner or a wall here"));
            }
            let is_begun = x < east && line.between(x + 1, x + pitch).contains(&across);
            if is_begun && !grid.has_wall_after(line, x) {
                let message = "this wall does not go from corner to corner";
                return Err(self.off_grid(line, x + 1, message));
            }
        }
        Ok(())
    }

    /// Refuses a border, a horizontal rule or prose in place of a row, even with `--lenient`.
    fn check_row(&self, line: &Line<'_>) -> Result<()> {
        let grid @ Grid { west, east, down, .. } = self.grid;
        let mut posts = grid.columns().take(grid.width());
        let is_rule = grid.pitch > 2 && posts.all(|x| grid.has_wall_after(line, x));
        let is_prose = !line.symbols.contains(&down) && line.at(west).is_alphanumeric();
        if is_rule || is_prose || Grid::of(line).is_some_and(|other| other.down == down) {
            let error = self.off_grid(line, west, "expected a row of cells on this line");
            return Err(error.help(SECOND));
        }
        // Only the east wall shows how the columns of such a line are counted.
        if line.has_wide_letters() && line.at(east) != down {
            return Err(self.off_grid(line, west, "this row does not end at the east border"));
        }
        self.check_alignment(line, true)
    }

    fn check_alignment(&self, line: &Line<'_>, is_row: bool) -> Result<()> {
        let Grid { west, east, pitch, down, .. } = self.grid;
        if is_border(&String::from_iter(line.between(east + 1, usize::MAX))) {
            return Err(self.second(line, east + 1));
        }
        for (x, (&symbol, typed)) in line.symbols.iter().zip(line.typed()).enumerate() {
            let is_inside = (west..=east).contains(&x);
            let is_on_grid = is_inside && (x - west).is_multiple_of(pitch);
            let is_misplaced = match (symbol, down) {
                ('#', '#') if !is_row => !is_inside,
                ('+', '|') => is_row || !is_on_grid,
                _ => symbol == down && !is_on_grid,
            };
            if is_misplaced {
                return Err(self.off_grid(line, x, format!("`{typed}` is off the drawing's grid")));
            }
        }
        Ok(())
    }

    /// An error about the grid. It guesses no cause, but says what was expected, and gives both remedies.
    fn off_grid(&self, line: &Line<'_>, column: usize, message: impl Display) -> Diagnostic {
        let Grid { west, pitch, .. } = self.grid;
        let start = west + 1;
        let expected =
            format!("expected cells {pitch} characters wide and 2 lines high, from column {start}");
        let hashes =
            "a cell made of `#` is always 4 characters wide, as in `castle convert --to hash`";
        let width = if self.grid.is_hashes() { hashes } else { ADD_A_RULER };
        let indent = "if this is a row's number, the drawing has lost its indentation";
        let indent = (column > west && line.at(west).is_ascii_digit()).then_some(indent);
        self.error(line, column, message).help(expected).help_if(indent).help(width).help(LEAVE_OUT)
    }
}
