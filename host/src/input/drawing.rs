//! Castles as drawings: micromouse maze files, the contest's figure, plans typed in an editor.
//!
//! A cell is four characters wide and two lines high. Lines of posts and lines of cells take turns.

use castle::{Cause, Place, Side, Size, Wall};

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
    lines(&String::from_utf8_lossy(text)).any(|line| Style::of_border(line.trimmed()).is_some())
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
        let location = drawing.locate(drawing.lines[line], drawing.indent + x);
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

#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn trimmed(self) -> &'a str {
        self.text.trim_matches(|blank: char| blank.is_whitespace() || blank == '\x1A')
    }
}

/// The lines that are not blank.
fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let all = text.lines().flat_map(|line| line.split('\r'));
    (1..)
        .zip(all)
        .map(|(number, text)| Line { number, text })
        .filter(|line| !line.trimmed().is_empty())
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    /// Posts `+` or `o`, walls `---` and `|`.
    Posts,
    /// `#` for everything.
    Hash,
}

impl Style {
    /// The style of a line that starts as a border does: with a wall, or with a gap and a post.
    fn of_border(line: &str) -> Option<Self> {
        match line.as_bytes() {
            [b'+' | b'o', b'-', ..] | [b'+' | b'o', b' ', b' ', b' ', b'+' | b'o', ..] => {
                Some(Self::Posts)
            }
            [b'#', ..]
                if line.contains("#####") && line.bytes().all(|byte| b"# ".contains(&byte)) =>
            {
                Some(Self::Hash)
            }
            _ => None,
        }
    }

    fn is_post(self, character: char) -> bool {
        match self {
            Self::Posts => matches!(character, '+' | 'o'),
            Self::Hash => character == '#',
        }
    }

    /// The characters of a wall across the page, and of one down it.
    fn walls(self) -> (char, char) {
        match self {
            Self::Posts => ('-', '|'),
            Self::Hash => ('#', '#'),
        }
    }

    /// Whether a line belongs to a drawing `span` characters wide, and is no title or caption.
    fn claims(self, line: &str, span: usize) -> bool {
        match self {
            Self::Posts => line.starts_with('|') || Self::of_border(line) == Some(self),
            Self::Hash => {
                let is_bare = line.len() > 1 && line.chars().all(|mark| "# -|".contains(mark));
                let fits = line.ends_with('#') && line.chars().count() == span;
                line.starts_with('#') && (is_bare || fits)
            }
        }
    }
}

/// A drawing's lines, without its title and caption.
struct Drawing<'a> {
    file: &'a str,
    style: Style,
    indent: usize,
    width: usize,
    /// A part of the drawing above what looks like its top border.
    above: Option<Line<'a>>,
    lines: Vec<Line<'a>>,
}

impl<'a> Drawing<'a> {
    const SHAPE: &'static str = "a cell is four characters wide and two lines high";

    fn find(text: &'a str, file: &'a str) -> Option<Self> {
        let (top, style) =
            lines(text).find_map(|line| Some((line, Style::of_border(line.trimmed())?)))?;
        let border =
            top.trimmed().chars().take_while(|&mark| style.is_post(mark) || "- ".contains(mark));
        let posts = border.step_by(4).enumerate().filter(|&(_, mark)| style.is_post(mark));
        let width = posts.last()?.0;

        let mut claimed = lines(text).filter(|line| style.claims(line.trimmed(), 4 * width + 1));
        let above = claimed.next().filter(|line| line.number < top.number);
        let bottom = claimed.last().unwrap_or(top).number;
        let lines =
            lines(text).filter(|line| (top.number..=bottom).contains(&line.number)).collect();
        let indent = top.text.chars().take_while(|blank| blank.is_whitespace()).count();
        Some(Self { file, style, indent, width, above, lines })
    }

    fn size(&self) -> Result<Size, Diagnostic> {
        let [width, height] =
            [self.width, self.lines.len() / 2].map(|n| n.try_into().unwrap_or(u32::MAX));
        let size = Size::new(width, height);
        match Floor::LIMIT.check(size) {
            Err(error) if size.cells() > 0 => {
                let location = self.locate(self.lines[0], self.indent);
                Err(advice::explain(Cause::Refused(error), None, location))
            }
            _ => Ok(size),
        }
    }

    fn grid(&self) -> Result<Grid, Diagnostic> {
        let (top, bottom) = (self.lines[0], self.lines[self.lines.len() - 1]);
        if let Some(line) = self.above {
            return Err(self.error(
                line,
                self.indent,
                "the drawing has no top border above this line",
            ));
        }
        if self.width == 0 {
            return Err(self.error(top, self.indent, "the top border's posts are not four apart"));
        }
        let size = self.size()?;
        let marks = (0..).zip(&self.lines).map(|(index, &line)| self.marks(line, index % 2 == 0));
        let marks = marks.collect::<Result<_, _>>()?;
        if size.height == 0 || self.lines.len().is_multiple_of(2) {
            return Err(self.error(
                bottom,
                self.indent,
                "the drawing ends without a bottom border",
            ));
        }
        Ok(Grid { size, style: self.style, marks })
    }

    /// A line's characters on the grid, once no wall is off it or drawn in part.
    fn marks(&self, line: Line<'_>, has_posts: bool) -> Result<Vec<char>, Diagnostic> {
        let (span, (across, down)) = (4 * self.width + 1, self.style.walls());
        for (column, mark) in line.text.chars().enumerate() {
            let x = column.checked_sub(self.indent).filter(|&x| x < span);
            let on_grid = match mark {
                '#' if self.style == Style::Hash && has_posts => x.is_some(),
                '+' if self.style == Style::Posts => has_posts && x.is_some_and(|x| x % 4 == 0),
                _ if mark == down => x.is_some_and(|x| x % 4 == 0),
                _ => true,
            };
            if !on_grid {
                return Err(self.error(line, column, &format!("this `{mark}` is off the grid")));
            }
        }

        let padded = line.text.chars().skip(self.indent).chain(std::iter::repeat(' '));
        let marks: Vec<char> = padded.take(span).collect();
        for (cell, wall) in marks[1..].chunks(4).enumerate().filter(|_| has_posts) {
            if (1..3).contains(&wall[..3].iter().filter(|&&mark| mark == across).count()) {
                let message = format!("this is only a part of a wall, `{across}{across}{across}`");
                return Err(self.error(line, self.indent + 4 * cell + 1, &message));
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
