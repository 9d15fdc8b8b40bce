//! Castles as drawings: micromouse maze files, the contest's figure, plans typed in an editor, and
//! what `castle draw` prints.
//!
//! A *post* is the corner of a cell, such as `+`. This file tells the drawing from the text around it.
//! [`shape`] checks its grid, and [`walls`] reads what is between the posts.

mod detect;
mod grid;
mod line;
mod lookalike;
mod numbering;
mod outline;
mod remedy;
mod shape;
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
    let mut drawing = Drawing { file, grid, lines: &rest[..len], has_ruler: false };

    let mut others: Vec<_> = above.iter().chain(&rest[len..]).chain(&outline.frames).collect();
    others.sort_by_key(|line| line.number);
    let (rulers, titles): (Vec<_>, Vec<_>) = others.into_iter().partition(|line| is_ruler(line));
    if let Some(ruler) = rulers.first() {
        drawing.grid = numbering::settle(grid, &rest[0], ruler);
        drawing.has_ruler = true;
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
        // In the `#` style, a row with a name in it is taken for a comment unless it ends at the border.
        let has_text_under_it = above.last().is_some_and(|last| last.number > line.number);
        let remedy = has_text_under_it.then_some(remedy::RECTANGLE);
        return Err(drawing.error(line, grid.west, message).help_if(remedy).help(LEAVE_OUT));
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
    has_ruler: bool,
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

    fn is_width_evident(&self) -> bool {
        self.grid.pitch == USUAL_PITCH
            || self.has_ruler
            || self.grid.columns().all(|x| self.grid.has_post(&self.lines[0], x))
    }

    fn second(&self, line: &Line<'_>, column: usize) -> Diagnostic {
        let help = "give it a file of its own, or start each of its lines with //";
        self.error(line, column, "a second drawing begins").help(help)
    }

    fn error(&self, line: &Line<'_>, column: usize, message: impl Display) -> Diagnostic {
        Diagnostic::new(message).at(line.locate(self.file, column))
    }
}
