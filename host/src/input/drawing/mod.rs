//! Castles as drawings: micromouse maze files, the contest's figure, plans typed in an editor.
//!
//! A cell is two lines high: lines of posts alternate with lines of cells. A *post* is the corner
//! of a cell, such as `+`. The top border sets the *grid*: the columns in which posts and vertical
//! walls must be.

mod comments;
mod detect;
mod numbering;
mod outline;

use castle::{Cause, Place, Side, SolveError, Wall};

pub use self::comments::CommentBlock;
pub use self::detect::{Format, detect};
use self::outline::{BARS, Border, Outline, Style, TextLine, is_blank};
use super::advice;
use super::source::Source;
use crate::model::floor::Floor;
use crate::model::limits::STORED;
use crate::report::diagnostic::{Diagnostic, Excerpt, Location, Remark};
use crate::report::skipped::Skipped;

/// Characters that show a path through a gap between two posts.
const PATH: &str = "*^↑↓";

/// Reads the drawing that [`detect`] has found.
pub fn read(
    source: &Source,
    lenient: bool,
    skipped: &mut Skipped,
    remarks: &mut Vec<Remark>,
) -> Result<Floor, Diagnostic> {
    let outline = Outline::find(source.unread()).ok_or_else(|| Diagnostic::new(Cause::NoCastle))?;
    let numbers = outline::lines(source.unread()).map(|line| line.number);
    numbers.filter(|number| !outline.span.contains(number)).for_each(|number| skipped.add(number));
    let symbols = outline.lines.iter().map(|&line| outline.top.symbols(line)).collect();
    let drawing = Drawing { file: source.name(), outline, symbols };
    drawing.check()?;

    let size = drawing.outline.size();
    let walls = || size.positions().flat_map(|cell| Side::ALL.map(|side| Wall { cell, side }));
    let is_inner = |wall: &Wall| size.contains(wall.flipped().cell);
    let mut gaps = walls().filter(|wall| !is_inner(wall) && !drawing.has(*wall));
    if let Some(gap) = gaps.next() {
        let (cause, location) = (Cause::OpenBorder(gap), drawing.locate(drawing.spot(gap)));
        if !lenient {
            let help = "draw it, or pass --lenient to close the border";
            return Err(Diagnostic::new(cause).at(location).help(help));
        }
        remarks.push(Remark::Warning(advice::mended(gaps.count() as u64 + 1, cause, location)));
    }
    if let Some((y, x)) = walls().filter(is_inner).filter_map(|wall| drawing.odd_symbol(wall)).min()
    {
        let message =
            format!("`{}` is not a wall character; treating it as open", drawing.symbols[y][x]);
        let warning = Diagnostic::new(message).at(drawing.locate((y, x)));
        remarks.push(Remark::Warning(
            warning.help("only `|` and `-` are walls; this warning is shown only once"),
        ));
    }
    if let Some((line, how)) = numbering::contradiction(&drawing.outline) {
        remarks.push(Remark::Warning(Diagnostic::new(how).at(drawing.locate_in(line, 0))));
    }
    Ok(Floor::from_fn(size, |wall| drawing.has(wall)))
}

struct Drawing<'a> {
    file: &'a str,
    outline: Outline<'a>,
    /// The characters of each line, starting at the west border.
    symbols: Vec<Vec<char>>,
}

/// A line and a column, counted from 0 at the drawing's top left corner.
type Spot = (usize, usize);

impl Drawing<'_> {
    /// Checks that the lines alternate, and that every wall is complete and aligned with the grid.
    fn check(&self) -> Result<(), Diagnostic> {
        let Outline { top, stray_line_above, lines, .. } = &self.outline;
        if let Some(line) = *stray_line_above {
            let message = match Border::of(line.text) {
                Some(_) => "this border has no row of cells under it",
                None => "the drawing has no top border above this line",
            };
            return Err(error(message, self.locate_in(line, top.indent)));
        }
        if top.width == 0 || top.pitch < 2 {
            return Err(error(
                "the corners in the top border are not evenly spaced",
                self.locate((0, 0)),
            ));
        }
        if self.outline.is_too_large() {
            let cause = Cause::Refused(SolveError::OutOfRange(STORED));
            return Err(advice::explain(cause, self.locate((0, 0))));
        }
        for y in 0..lines.len() {
            self.check_grid(y)?;
            if y % 2 == 0 { self.check_posts(y) } else { self.check_cells(y) }?;
        }
        if lines.len() == 1 || lines.len().is_multiple_of(2) {
            let last = self.locate((lines.len() - 1, 0));
            let help =
                "if this line is a caption, shift it so that it is not aligned with the walls";
            return Err(Diagnostic::new("the drawing ends without a bottom border")
                .at(last)
                .help(help));
        }
        Ok(())
    }

    fn check_grid(&self, y: usize) -> Result<(), Diagnostic> {
        let (top, line, has_posts) = (self.outline.top, self.outline.lines[y], y.is_multiple_of(2));
        if !has_posts && Border::of(line.text).is_some_and(|border| border.style == top.style) {
            // A line of posts with no horizontal wall looks like a row of cells, so the missing or
            // repeated line may be anywhere after the last line of posts that has a wall.
            let has_wall = |y: &usize| {
                (0..top.width).any(|cell| self.is_wall_across((*y, top.pitch * cell + 1)))
            };
            let sure = self.outline.lines[(0..y).step_by(2).rfind(has_wall).unwrap_or(0)].number;
            let help =
                format!("among lines {sure} to {}, one may be missing or repeated", line.number);
            let message = "expected a row of cells, but this line is a border";
            return Err(error(message, self.locate((y, 0))).help(help));
        }
        for (column, symbol) in line.text.chars().enumerate() {
            let x = column.checked_sub(top.indent).filter(|&x| x <= top.pitch * top.width);
            let is_at_post = x.is_some_and(|x| x % top.pitch == 0);
            let is_on_grid = match (top.style, symbol) {
                (Style::Hashes, '#') if has_posts => x.is_some(),
                (Style::Lines, '+') => has_posts && is_at_post,
                (Style::Hashes, '#') | (Style::Lines, '|') => is_at_post,
                _ => true,
            };
            if !is_on_grid {
                let message = format!("this `{symbol}` is not aligned with the grid");
                let help = format!(
                    "line {} is the top border, which sets the grid",
                    self.outline.span.start()
                );
                return Err(error(&message, self.locate_in(line, column)).help(help));
            }
        }
        Ok(())
    }

    fn check_posts(&self, y: usize) -> Result<(), Diagnostic> {
        let Border { style, pitch, width, .. } = self.outline.top;
        let (across, down) = style.walls();
        for x in [0, pitch * width] {
            if !style.has_post(&self.symbols[y], x) && self.symbol((y, x)) != down {
                return Err(error("expected a corner or a wall here", self.locate((y, x))));
            }
        }
        let is_partial =
            |&spot: &Spot| self.span(spot).contains(&across) && !self.is_wall_across(spot);
        match (0..width).map(|cell| (y, pitch * cell + 1)).find(is_partial) {
            Some(spot) => Err(error("this wall is incomplete", self.locate(spot))),
            None => Ok(()),
        }
    }

    /// Refuses a horizontal rule or prose in place of a row, which `--lenient` would otherwise accept.
    fn check_cells(&self, y: usize) -> Result<(), Diagnostic> {
        let Border { style, pitch, width, .. } = self.outline.top;
        let is_rule =
            pitch > 2 && (0..width).all(|cell| self.is_wall_across((y, pitch * cell + 1)));
        let is_prose =
            !self.symbols[y].contains(&style.walls().1) && !is_blank(self.symbol((y, 0)));
        if is_rule || is_prose {
            return Err(error("expected a row of cells on this line", self.locate((y, 0))));
        }
        Ok(())
    }

    /// Where a wall's first character is.
    fn spot(&self, Wall { cell, side }: Wall) -> Spot {
        let pitch = self.outline.top.pitch;
        let (y, x) = (2 * cell.row as usize - 1, pitch * (cell.column as usize - 1));
        match side {
            Side::West => (y, x),
            Side::North => (y - 1, x + 1),
            Side::East => (y, x + pitch),
            Side::South => (y + 1, x + 1),
        }
    }

    fn has(&self, wall: Wall) -> bool {
        let spot = self.spot(wall);
        match wall.side {
            Side::North | Side::South => self.is_wall_across(spot),
            Side::West | Side::East => self.symbol(spot) == self.outline.top.style.walls().1,
        }
    }

    /// In a drawing made of `+---+`, finds a character that is not a wall character, but that the
    /// user may have meant as this wall.
    fn odd_symbol(&self, wall: Wall) -> Option<Spot> {
        if self.outline.top.style == Style::Hashes || self.has(wall) {
            return None;
        }
        let (y, x) = self.spot(wall);
        if y % 2 == 1 {
            let [before, symbol, after] = [x - 1, x, x + 1].map(|x| self.symbol((y, x)));
            let is_alone = !is_blank(symbol) && is_blank(before) && is_blank(after);
            return (is_alone || BARS.contains(symbol)).then_some((y, x));
        }
        let span = self.span((y, x));
        let is_filled = span.len() > 1 && span.iter().all(|&symbol| symbol == span[0]);
        let is_odd =
            |&symbol: &char| is_filled || !(symbol.is_alphanumeric() || PATH.contains(symbol));
        Some((y, x + span.iter().position(|symbol| !is_blank(*symbol) && is_odd(symbol))?))
    }

    fn symbol(&self, (y, x): Spot) -> char {
        self.symbols[y].get(x).copied().unwrap_or(' ')
    }

    /// The characters from `x` to the next post, or to the line's end if that comes first.
    fn span(&self, (y, x): Spot) -> &[char] {
        let rest = self.symbols[y].get(x..).unwrap_or_default();
        &rest[..rest.len().min(self.outline.top.pitch - 1)]
    }

    fn is_wall_across(&self, spot: Spot) -> bool {
        let (span, top) = (self.span(spot), self.outline.top);
        span.len() == top.pitch - 1 && span.iter().all(|&symbol| symbol == top.style.walls().0)
    }

    fn locate(&self, (y, x): Spot) -> Location {
        self.locate_in(self.outline.lines[y], self.outline.top.indent + x)
    }

    fn locate_in(&self, line: TextLine<'_>, offset: usize) -> Location {
        let place = Place { line: line.number, column: offset + 1 };
        let excerpt = Some(Excerpt { line: line.text.into(), offset });
        Location { file: self.file.into(), place, excerpt }
    }
}

fn error(message: &str, location: Location) -> Diagnostic {
    let help = "a file must have one drawing, whose cells are two lines high and equally wide";
    Diagnostic::new(message).at(location).help(help)
}
