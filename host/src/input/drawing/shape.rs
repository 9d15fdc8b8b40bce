//! Checks a drawing's shape. A cell is two lines high: lines of posts alternate with rows of cells.

use super::grid::{Grid, USUAL_PITCH};
use super::line::Line;
use super::{Drawing, LEAVE_OUT, Result, is_border, numbering, remedy};

const SECOND: &str = "if a second drawing begins here, give it a file of its own";

impl Drawing<'_> {
    /// Checks that the grid is evident, and that every line fits it.
    pub fn check_shape(&self, rulers: &[&Line<'_>]) -> Result<()> {
        let (grid @ Grid { west, east, pitch, .. }, lines) = (self.grid, self.lines);
        if !self.is_width_evident() || pitch == 1 || !(east - west).is_multiple_of(pitch) {
            let message = "the corners in the top border are not evenly spaced";
            return Err(self.off_grid(&lines[0], west, message, remedy::EQUAL_WIDTHS));
        }
        for ruler in rulers {
            if let Some(count) = numbering::disagreement(grid, ruler) {
                let message =
                    format!("this line numbers {count} columns, and not {}", grid.width());
                return Err(self.off_grid(ruler, 0, message, remedy::NUMBER_EACH));
            }
        }
        let last = &lines[lines.len() - 1];
        if lines.iter().any(|line| line.symbols.is_empty()) {
            let message =
                "this line has walls, but a line that starts with // has ended the drawing";
            return Err(self.error(last, west, message).help(LEAVE_OUT));
        }
        for pair in lines.chunks(2) {
            self.check_posts(&pair[0])?;
            pair.get(1).map_or(Ok(()), |row| self.check_row(row, &pair[0]))?;
        }
        if lines.len() == 1 || lines.len().is_multiple_of(2) {
            let message = "the drawing ends without a bottom border";
            let remedy =
                "draw a bottom border that is as long as the top one: a castle is a rectangle";
            return Err(self.error(last, west, message).help(remedy).help(LEAVE_OUT));
        }
        let spacing = if self.has_ruler { pitch } else { grid.spacing(lines).max(pitch) };
        let are_rows_numbered = numbering::are_rows_numbered(grid, lines);
        if grid.cell_height(lines) > 2 && !matches!(are_rows_numbered, Ok(true)) {
            let message = "this line has no corner, so it may be the middle of a tall cell";
            let (width, height) = ((east - west) / spacing, lines.len() / 2);
            let size = format!("a castle of width {width} and height {height}");
            let help = format!("make each cell 2 lines high; or draw a `+` here, for {size}");
            return Err(self.error(&lines[2], west, message).help(help));
        }
        if let Some(line) = numbering::number_between_rows(grid, lines) {
            let message = "this row's number is on a line of corners, so its cells may be tall";
            let help = "make each cell 2 lines high, and put each number beside its row of cells";
            return Err(self.error(line, 0, message).help(help));
        }
        if let Err(row) = are_rows_numbered {
            let error = self.error(row, 0, "this row's number does not follow from those above it");
            return Err(error.help("correct it, or add the row that is missing"));
        }
        if spacing > pitch || !self.has_ruler && self.is_box_that_narrower_cells_fit() {
            let message = format!("the cells may be {spacing} characters wide, or narrower");
            return Err(self.error(&lines[0], west, message).help(remedy::ADD_A_RULER));
        }
        Ok(())
    }

    /// A box of several rows with no inner post or wall looks like one column, but shows no width at all.
    fn is_box_that_narrower_cells_fit(&self) -> bool {
        let (grid @ Grid { west, pitch, .. }, lines) = (self.grid, self.lines);
        let has_wall = lines[2..lines.len() - 1].iter().any(|line| grid.has_wall_after(line, west));
        let is_divisible = (2..pitch).any(|narrower| pitch.is_multiple_of(narrower));
        grid.width() == 1 && lines.len() > 3 && !has_wall && pitch > USUAL_PITCH && is_divisible
    }

    fn check_posts(&self, line: &Line<'_>) -> Result<()> {
        self.check_alignment(line, false)?;
        let grid @ Grid { west, east, pitch, across, .. } = self.grid;
        for x in grid.columns() {
            let is_on_border = x == west || x == east;
            if (grid.is_hashes() || is_on_border) && !grid.has_post_or_wall(line, x) {
                let remedy = if is_on_border { remedy::RECTANGLE } else { remedy::EVERY_POST };
                return Err(self.off_grid(line, x, "expected a corner or a wall here", remedy));
            }
            let is_begun = x < east && line.between(x + 1, x + pitch).contains(&across);
            if is_begun && !grid.has_wall_after(line, x) {
                let message = "this wall does not go from corner to corner";
                return Err(self.off_grid(line, x + 1, message, remedy::WHOLE_WALL));
            }
        }
        Ok(())
    }

    /// Refuses a border, a horizontal rule or prose in place of a row, even with `--lenient`.
    fn check_row(&self, line: &Line<'_>, above: &Line<'_>) -> Result<()> {
        let grid @ Grid { west, east, down, .. } = self.grid;
        let is_rule = grid.pitch > 2 && grid.has_every_wall(line);
        let is_prose = !line.symbols.contains(&down) && line.at(west).is_alphanumeric();
        if is_rule || is_prose || Grid::of(line).is_some_and(|other| other.down == down) {
            let message = "expected a row of cells on this line";
            let error = self.off_grid(line, west, message, remedy::TWO_LINES);
            return Err(error.help_if(grid.has_every_wall(above).then_some(SECOND)));
        }
        // Only the east wall shows how the columns of such a line are counted.
        if line.has_wide_letters() && line.at(east) != down {
            let message = "this row does not end at the east border";
            return Err(self.off_grid(line, west, message, remedy::RECTANGLE));
        }
        self.check_alignment(line, true)
    }

    fn check_alignment(&self, line: &Line<'_>, is_row: bool) -> Result<()> {
        let Grid { west, east, pitch, down, .. } = self.grid;
        let beside = String::from_iter(line.between(east + 1, usize::MAX));
        if is_border(&beside) && !beside.starts_with(down) {
            return Err(self.second(line, east + 1));
        }
        // A line that is too long has its inner walls off the grid too, so its end is checked first.
        let is_drawn = |x: usize| line.at(x) == down || (line.at(x), down) == ('+', '|');
        if let Some(x) = (0..west).chain(east + 1..line.symbols.len()).find(|&x| is_drawn(x)) {
            let side = if x < west { "west" } else { "east" };
            let message = format!("this line goes beyond the {side} border");
            return Err(self.off_grid(line, x, message, remedy::RECTANGLE));
        }
        for (x, typed) in line.typed().enumerate().filter(|&(x, _)| is_drawn(x)) {
            let remedy = match (line.at(x), (x - west).is_multiple_of(pitch)) {
                ('#', _) if !is_row => continue,
                (_, false) if "╴╶".contains(typed) => remedy::WHOLE_WALL,
                (_, false) => remedy::ONLY_WALLS,
                ('+', true) if is_row => remedy::TWO_LINES,
                (_, true) => continue,
            };
            let message = format!("`{typed}` is off the drawing's grid");
            return Err(self.off_grid(line, x, message, remedy));
        }
        Ok(())
    }
}
