//! Castles as drawings: micromouse maze files, the contest's figure, plans typed in an editor.
//!
//! A cell is four characters wide and two lines high. Lines of posts and lines of cells take turns.

mod outline;

use castle::{Cause, Place, Side, Size, Wall};

use self::outline::{Line, Outline, Style};
use super::advice;
use super::source::{Source, is_line_end};
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Excerpt, Failure, Location};
use crate::floor::Floor;

/// Four times the largest drawing. Text with no number this far in is not held back any longer.
const MAX_BYTES: usize = 2 << 20;

/// Reads ahead until it is plain whether the source is a drawing: it has a top border, and no line
/// starts with a digit.
pub fn detect(source: &mut Source, console: &mut Console) -> Result<bool, Failure> {
    let (mut seen, mut line_is_blank) = (0, true);
    loop {
        let has_more = source.fill(console)?;
        let text = source.unread();
        // The decoder gives the first three bytes alone, and an error should quote more than those.
        if has_more && text.len() <= 3 {
            continue;
        }
        for &byte in &text[std::mem::replace(&mut seen, text.len())..] {
            if line_is_blank && byte.is_ascii_digit() {
                return Ok(false);
            }
            let is_blank = b" \t,;\x1A\xEF\xBB\xBF".contains(&byte);
            line_is_blank = is_line_end(byte) || line_is_blank && is_blank;
        }
        if !has_more {
            return Ok(has_border(text));
        }
        if text.len() > MAX_BYTES {
            // Either a drawing far past the limit, or numbers under very long comments.
            let text = String::from_utf8_lossy(text);
            let Some(drawing) = Drawing::find(&text, source.name()) else { return Ok(false) };
            return drawing.size().map(|_| false).map_err(Failure::Invalid);
        }
    }
}

pub fn has_border(text: &[u8]) -> bool {
    Outline::find(&String::from_utf8_lossy(text)).is_some()
}

/// Reads the drawing that [`detect`] has found.
pub fn read(source: &Source, lenient: bool, console: &mut Console) -> Result<Floor, Failure> {
    let text = String::from_utf8_lossy(source.unread());
    let drawing = Drawing::find(&text, source.name());
    let drawing = drawing.ok_or_else(|| Failure::Invalid(Diagnostic::new(Cause::NoCastle)))?;
    let grid = drawing.grid().map_err(Failure::Invalid)?;

    let is_open = |&wall: &Wall| !grid.size.contains(wall.flipped().cell) && !grid.has(wall);
    let sides = grid.size.positions().flat_map(|cell| Side::ALL.map(|side| Wall { cell, side }));
    let gaps: Vec<Wall> = sides.filter(is_open).collect();
    if let Some(&gap) = gaps.first() {
        let (line, x) = Grid::spot(gap);
        let location = drawing.locate(drawing.outline.lines[line], drawing.outline.indent + x);
        if !lenient {
            let error = Diagnostic::new(Cause::OpenBorder(gap)).at(location);
            return Err(Failure::Invalid(
                error.help("draw it, or pass --lenient to close the border"),
            ));
        }
        console.warn(&advice::mended(gaps.len() as u64, Cause::OpenBorder(gap), location));
    }
    Ok(Floor::from_fn(grid.size, |wall| grid.has(wall))?)
}

struct Drawing<'a> {
    file: &'a str,
    outline: Outline<'a>,
}

impl<'a> Drawing<'a> {
    const SHAPE: &'static str =
        "a file has one drawing, whose cells are four characters wide and two lines high";

    fn find(text: &'a str, file: &'a str) -> Option<Self> {
        Outline::find(text).map(|outline| Self { file, outline })
    }

    fn size(&self) -> Result<Size, Diagnostic> {
        let [width, height] = [self.outline.width, self.outline.lines.len() / 2]
            .map(|n| n.try_into().unwrap_or(u32::MAX));
        let size = Size::new(width, height);
        match Floor::LIMIT.check(size) {
            Err(error) if size.cells() > 0 => {
                let location = self.locate(self.outline.lines[0], self.outline.indent);
                Err(advice::explain(Cause::Refused(error), None, location))
            }
            _ => Ok(size),
        }
    }

    fn grid(&self) -> Result<Grid, Diagnostic> {
        let (top, bottom) =
            (self.outline.lines[0], self.outline.lines[self.outline.lines.len() - 1]);
        if let Some(line) = self.outline.row_above {
            return Err(self.error(
                line,
                self.outline.indent,
                "the drawing has no top border above this line",
            ));
        }
        if self.outline.width == 0 {
            return Err(self.error(
                top,
                self.outline.indent,
                "the top border's posts are not four apart",
            ));
        }
        let size = self.size()?;
        let marks =
            (0..).zip(&self.outline.lines).map(|(index, &line)| self.marks(line, index % 2 == 0));
        let marks = marks.collect::<Result<_, _>>()?;
        if size.height == 0 || self.outline.lines.len().is_multiple_of(2) {
            return Err(self.error(
                bottom,
                self.outline.indent,
                "the drawing ends without a bottom border",
            ));
        }
        Ok(Grid { size, style: self.outline.style, marks })
    }

    /// A line's characters on the grid, once no wall is off it or drawn in part.
    fn marks(&self, line: Line<'_>, has_posts: bool) -> Result<Vec<char>, Diagnostic> {
        let (span, (across, down)) = (4 * self.outline.width + 1, self.outline.style.walls());
        if !has_posts && self.outline.style.border_width(line).is_some() {
            return Err(self.error(
                line,
                self.outline.indent,
                "this border stands where a row of cells belongs",
            ));
        }
        for (column, mark) in line.text.chars().enumerate() {
            let x = column.checked_sub(self.outline.indent).filter(|&x| x < span);
            let on_grid = match mark {
                '#' if self.outline.style == Style::Hash && has_posts => x.is_some(),
                '+' if self.outline.style == Style::Posts => {
                    has_posts && x.is_some_and(|x| x % 4 == 0)
                }
                _ if mark == down => x.is_some_and(|x| x % 4 == 0),
                _ => true,
            };
            if !on_grid {
                return Err(self.error(line, column, &format!("this `{mark}` is off the grid")));
            }
        }

        let padded = line.text.chars().skip(self.outline.indent).chain(std::iter::repeat(' '));
        let marks: Vec<char> = padded.take(span).collect();
        // Neither of these is a row with marks in it, and --lenient must not take it for one.
        let is_rule = marks[1..].chunks(4).all(|cell| cell[..3] == [across; 3]);
        let is_prose = !marks.contains(&down) && marks[0] != ' ';
        if !has_posts && (is_rule || is_prose) {
            return Err(self.error(
                line,
                self.outline.indent,
                "a row of cells belongs on this line",
            ));
        }
        for (cell, wall) in marks[1..].chunks(4).enumerate().filter(|_| has_posts) {
            if (1..3).contains(&wall[..3].iter().filter(|&&mark| mark == across).count()) {
                let message = format!("this is only a part of a wall, `{across}{across}{across}`");
                return Err(self.error(line, self.outline.indent + 4 * cell + 1, &message));
            }
        }
        Ok(marks)
    }

    fn error(&self, line: Line<'_>, column: usize, message: &str) -> Diagnostic {
        Diagnostic::new(message).at(self.locate(line, column)).help(Self::SHAPE)
    }

    /// `column` counts characters from 0, and may lie past the line's end.
    fn locate(&self, line: Line<'_>, column: usize) -> Location {
        let padded = line.text.chars().chain(std::iter::repeat(' '));
        let (before, rest): (String, String) =
            (padded.take(column).collect(), line.text.chars().skip(column).collect());
        let place = Place { line: line.number, column: column + 1 };
        Location { file: self.file.into(), place, excerpt: Some(Excerpt::new(&before, &rest)) }
    }
}

/// A well-formed drawing, `2h + 1` lines of `4w + 1` characters.
struct Grid {
    size: Size,
    style: Style,
    marks: Vec<Vec<char>>,
}

impl Grid {
    /// The line and the column, from 0, of a wall's first character.
    fn spot(Wall { cell, side }: Wall) -> (usize, usize) {
        let (line, x) = (2 * cell.row as usize - 1, 4 * cell.column as usize - 3);
        match side {
            Side::West => (line, x - 1),
            Side::North => (line - 1, x),
            Side::East => (line, x + 3),
            Side::South => (line + 1, x),
        }
    }

    fn has(&self, wall: Wall) -> bool {
        let ((line, x), (across, down)) = (Self::spot(wall), self.style.walls());
        self.marks[line][x] == if line.is_multiple_of(2) { across } else { down }
    }
}
