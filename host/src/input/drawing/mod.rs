//! Castles as drawings: micromouse maze files, the contest's figure, plans typed in an editor, and
//! what `castle draw` prints.
//!
//! A cell is two lines high: lines of posts alternate with rows of cells. A *post* is the corner of
//! a cell, such as `+`. This file checks that shape, and [`walls`] reads what is between the posts.

mod detect;
mod grid;
mod line;
mod lookalike;
mod numbering;
mod outline;
mod walls;

use std::fmt::Display;

use castle::{Cause, Size};

use self::detect::MAX_BYTES;
pub use self::detect::{find_in_comments, is_border, is_drawing};
use self::grid::{Grid, USUAL_PITCH};
use self::line::Line;
use self::numbering::is_ruler;
use self::outline::{MAX_LINES, Outline};
use super::options::Options;
use super::source::{Source, lines};
use super::{advice, title};
use crate::model::floor::Floor;
use crate::model::limits::STORED;
use crate::report::diagnostic::Diagnostic;
use crate::report::skipped::Skipped;

const ADD_A_RULER: &str = "to set the cells' width, add a ruler above the drawing: each column's \
    number, or its last digit, over the middle of its cell";
const SECOND: &str = "if a second drawing begins here, give it a file of its own";
const LEAVE_OUT: &str = "if a line is not part of the castle, start it with //";

/// Reads the drawing that [`is_drawing`] has found. With `--lenient`, there may be a warning too.
pub fn read(
    source: &Source,
    options: Options,
    skipped: &mut Skipped,
) -> Result<(Floor, Option<Diagnostic>)> {
    let file = source.name();
    let outline = Outline::new((1..).zip(lines(source.unread())), false);
    let Some((top, grid)) = outline.likeliest_top() else {
        let frame = outline.frames.first().ok_or(Diagnostic::new(Cause::NoCastle))?;
        let error = Diagnostic::new("the input has no castle, only a frame around a title");
        return Err(error.at(frame.locate(file, 0)).help("if this is a castle, erase its text"));
    };
    let (above, rest) = outline.lines.split_at(top);
    let mut len = rest.iter().rposition(|line| grid.has_walls(line)).unwrap_or(0) + 1;
    // A lone `#` is a comment, but right under the drawing at the file's end it may be a cut row.
    len += usize::from(matches!(&rest[len..], [last] if last.text.trim() == "#"));
    let mut drawing = Drawing { file, grid, lines: &rest[..len] };

    let mut others: Vec<_> = above.iter().chain(&rest[len..]).chain(&outline.frames).collect();
    others.sort_by_key(|line| line.number);
    let (rulers, titles): (Vec<_>, Vec<_>) = others.into_iter().partition(|line| is_ruler(line));
    if let Some(ruler) = rulers.first() {
        drawing.grid = numbering::settle(grid, &rest[0], ruler);
    }
    let size = drawing.size()?;
    if outline.is_cut || source.unread().len() > MAX_BYTES {
        let message = format!("a drawing's file may have up to 4 MB and {MAX_LINES} lines of text");
        return Err(drawing.error(&rest[0], grid.west, message).help("remove the text around it"));
    }

    if let Some(line) = above.iter().rfind(|line| grid.has_walls(line)) {
        let message = match Grid::of(line) {
            Some(_) => "this border has no row of cells under it",
            None => "the drawing has no top border above this line",
        };
        return Err(drawing.error(line, grid.west, message).help(LEAVE_OUT));
    }
    let is_second = |&(index, other): &(usize, Grid)| index >= top + len || other.down != grid.down;
    if let Some((index, other)) = outline.tops().find(is_second) {
        return Err(drawing.second(&outline.lines[index], other.west));
    }
    for line in titles {
        title::check(line.text, options.bits, || line.locate(file, 0))?;
        skipped.add(line.number);
    }
    drawing.check_shape(&rulers)?;
    drawing.read_walls(size, options)
}

struct Drawing<'a> {
    file: &'a str,
    grid: Grid,
    /// From the top border to the last line with walls.
    lines: &'a [Line<'a>],
}

type Result<T> = std::result::Result<T, Diagnostic>;

impl Drawing<'_> {
    fn size(&self) -> Result<Size> {
        let count = |cells: usize| cells.max(1).try_into().unwrap_or(u32::MAX);
        let size = Size::new(count(self.grid.width()), count(self.lines.len() / 2));
        let top = || self.lines[0].locate(self.file, self.grid.west);
        STORED.check(size).map_err(|error| advice::explain(Cause::Refused(error), top()))?;
        Ok(size)
    }

    /// Checks that the grid is evident, and that every line fits it.
    fn check_shape(&self, rulers: &[&Line<'_>]) -> Result<()> {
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
                return Err(self.off_grid(
                    line,
                    x + 1,
                    "this wall does not go from corner to corner",
                ));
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
            return Err(self
                .off_grid(line, west, "expected a row of cells on this line")
                .help(SECOND));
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

    fn second(&self, line: &Line<'_>, column: usize) -> Diagnostic {
        let help = "give it a file of its own, or start each of its lines with //";
        self.error(line, column, "a second drawing begins").help(help)
    }

    fn error(&self, line: &Line<'_>, column: usize, message: impl Display) -> Diagnostic {
        Diagnostic::new(message).at(line.locate(self.file, column))
    }
}
