//! Castles as drawings: micromouse maze files, the contest's figure, plans typed in an editor, and
//! what `castle draw` prints.
//!
//! A cell is two lines high: lines of posts alternate with rows of cells. A *post* is the corner of
//! a cell, such as `+`. This file checks that shape, and [`walls`] reads what is between the posts.

mod detect;
mod grid;
mod line;
mod numbering;
mod outline;
mod walls;

use castle::{Cause, Size};

pub use self::detect::{find_in_comments, is_border, is_drawing};
use self::grid::{Grid, USUAL_PITCH};
use self::line::Line;
use self::outline::Outline;
use super::options::Options;
use super::source::{Source, lines};
use super::{advice, title};
use crate::model::floor::Floor;
use crate::model::limits::STORED;
use crate::report::diagnostic::Diagnostic;
use crate::report::skipped::Skipped;

const ALTERNATE: &str = "lines of corners and rows of cells must alternate; if a second drawing \
    begins here, give it a file of its own";
const ONE_PER_FILE: &str = "give it a file of its own, or start each of its lines with //";
const NOT_A_TITLE: &str = "draw the border, or if this line is only a title, start it with //";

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

    if let Some(line) = above.iter().rfind(|line| grid.has_walls(line)) {
        let message = match Grid::of(line) {
            Some(_) => "this border has no row of cells under it",
            None => "the drawing has no top border above this line",
        };
        return drawing.refuse(line, grid.west, message, NOT_A_TITLE);
    }
    let is_second = |&(index, other): &(usize, Grid)| index >= top + len || other.down != grid.down;
    if let Some((index, other)) = outline.tops().find(is_second) {
        let line = &outline.lines[index];
        return drawing.refuse(line, other.west, "a second drawing begins", ONE_PER_FILE);
    }

    let mut others: Vec<_> = above.iter().chain(&rest[len..]).chain(&outline.frames).collect();
    others.sort_by_key(|line| line.number);
    let mut has_ruler = false;
    for line in others {
        if numbering::is_ruler(line.text) {
            let help = "put one number over the middle of each cell, or remove the line";
            drawing.grid = numbering::settle(drawing.grid, &rest[0], line)
                .or_else(|message| drawing.refuse(line, 0, &message, help))?;
            has_ruler = true;
        } else {
            title::check(line.text, options.bits, || line.locate(file, 0))?;
            skipped.add(line.number);
        }
    }
    drawing.read_walls(drawing.check_shape(has_ruler)?, options)
}

struct Drawing<'a> {
    file: &'a str,
    grid: Grid,
    /// From the top border to the last line with walls.
    lines: &'a [Line<'a>],
}

type Result<T> = std::result::Result<T, Diagnostic>;

impl Drawing<'_> {
    /// Checks that the grid is evident, and that every line fits it.
    fn check_shape(&self, has_ruler: bool) -> Result<Size> {
        let (grid, lines, top) = (self.grid, self.lines, &self.lines[0]);
        let shows_every_post = grid.pitch > 1 && grid.columns().all(|x| grid.has_post(top, x));
        if !(grid.east - grid.west).is_multiple_of(grid.pitch) {
            let message = "in a drawing made of `#`, each cell must be 4 characters wide";
            return self.refuse(top, grid.west, message, "`castle convert --to hash` shows one");
        } else if grid.pitch != USUAL_PITCH && !has_ruler && !shows_every_post || grid.pitch == 1 {
            let message = "the corners in the top border are not evenly spaced";
            return self.refuse(top, grid.west, message, "show every corner of equally wide cells");
        }
        let count = |cells: usize| cells.max(1).try_into().unwrap_or(u32::MAX);
        let size = Size::new(count(grid.width()), count(lines.len() / 2));
        if let Err(error) = STORED.check(size) {
            return Err(advice::explain(Cause::Refused(error), top.locate(self.file, grid.west)));
        }

        let are_rows_numbered = numbering::are_rows_numbered(grid, lines).or_else(|row| {
            let message = "this row's number does not follow from those above it";
            self.refuse(row, 0, message, "correct it, or add the row that is missing")
        })?;
        for pair in lines.chunks(2) {
            self.check_posts(&pair[0], are_rows_numbered)?;
            pair.get(1).map_or(Ok(()), |row| self.check_row(row))?;
        }
        if lines.len() == 1 || lines.len().is_multiple_of(2) {
            let message = "the drawing ends without a bottom border";
            return self.refuse(&lines[lines.len() - 1], grid.west, message, NOT_A_TITLE);
        }
        let spacing = grid.spacing(lines);
        if spacing > grid.pitch && !has_ruler {
            let message = format!("the cells may be {spacing} characters wide, or narrower");
            let help = "add a ruler above the drawing, with each column's number over its cell";
            return self.refuse(top, grid.west, &message, help);
        }
        Ok(size)
    }

    fn check_posts(&self, line: &Line<'_>, are_rows_numbered: bool) -> Result<()> {
        self.check_alignment(line, false)?;
        let grid @ Grid { west, east, pitch, across, .. } = self.grid;
        for x in grid.columns() {
            if (grid.is_hashes() || x == west || x == east) && !grid.has_post_or_wall(line, x) {
                let help = "draw it; tall cells, and maps of floor tiles, cannot be read";
                return self.refuse(line, x, "expected a corner or a wall here", help);
            }
            let is_begun = x < east && line.between(x + 1, x + pitch).contains(&across);
            if is_begun && !grid.has_wall_after(line, x) {
                let help = "draw it from corner to corner; a map of floor tiles cannot be read";
                return self.refuse(line, x + 1, "this wall is incomplete", help);
            }
        }
        let shows_posts = |x| grid.has_post(line, x) || x < east && grid.has_wall_after(line, x);
        if !are_rows_numbered && !grid.columns().any(shows_posts) {
            let message = "this line has no corner, so it may be the middle of a tall cell";
            let help = "make each cell two lines high, and draw a `+` here or number the rows";
            return self.refuse(line, west, message, help);
        }
        Ok(())
    }

    /// Refuses a border, a horizontal rule or prose in place of a row, even with `--lenient`.
    fn check_row(&self, line: &Line<'_>) -> Result<()> {
        let grid = self.grid;
        let mut posts = grid.columns().take(grid.width());
        let is_rule = grid.pitch > 2 && posts.all(|x| grid.has_wall_after(line, x));
        let is_prose = !line.symbols.contains(&grid.down) && line.at(grid.west).is_alphanumeric();
        if is_rule || is_prose || Grid::of(line).is_some_and(|other| other.down == grid.down) {
            return self.refuse(line, grid.west, "expected a row of cells on this line", ALTERNATE);
        }
        self.check_alignment(line, true)
    }

    fn check_alignment(&self, line: &Line<'_>, is_row: bool) -> Result<()> {
        let Grid { west, east, pitch, down, .. } = self.grid;
        if is_border(&line.text.chars().skip(east + 1).collect::<String>()) {
            return self.refuse(line, east + 1, "a second drawing begins", ONE_PER_FILE);
        }
        for (x, &symbol) in line.symbols.iter().enumerate() {
            let is_inside = (west..=east).contains(&x);
            let is_on_grid = is_inside && (x - west).is_multiple_of(pitch);
            let is_misplaced = match (symbol, down) {
                ('#', '#') if !is_row => !is_inside,
                ('+', '|') => is_row || !is_on_grid,
                _ => symbol == down && !is_on_grid,
            };
            if is_misplaced {
                let message =
                    format!("this is not aligned with the top border's {pitch}-wide cells");
                let help =
                    "the drawing may have lost its indentation, or have tabs or wide letters";
                return self.refuse(line, x, &message, help);
            }
        }
        Ok(())
    }

    fn refuse<T>(&self, line: &Line<'_>, column: usize, message: &str, help: &str) -> Result<T> {
        Err(Diagnostic::new(message).at(line.locate(self.file, column)).help(help))
    }
}
