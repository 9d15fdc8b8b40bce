//! Finds a drawing's grid, and separates its lines from its title and its caption.
//!
//! If a row were mistaken for a caption, the answer would be wrong, with only a note to show it. So
//! any line with walls on the grid counts as part of the drawing, and is an error if it does not fit.

use std::ops::RangeInclusive;

use castle::Size;

use crate::model::limits::STORED;

/// Characters that look like `|`.
pub const BARS: &str = "│┃║╎┆┊｜¦∣";

/// A line that is not blank.
#[derive(Clone, Copy)]
pub struct TextLine<'a> {
    pub number: usize,
    pub text: &'a str,
}

pub fn lines(text: &str) -> impl Iterator<Item = TextLine<'_>> {
    let all = (1..).zip(text.lines()).map(|(number, text)| TextLine { number, text });
    all.filter(|line| !line.text.chars().all(is_blank))
}

pub fn is_blank(mark: char) -> bool {
    mark.is_whitespace() || mark == '\x1A'
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Posts `+` or `o`, walls `-` and `|`.
    Lines,
    /// `#` for everything.
    Hashes,
}

impl Style {
    /// The characters of a horizontal wall, and of a vertical one.
    pub fn walls(self) -> (char, char) {
        match self {
            Self::Lines => ('-', '|'),
            Self::Hashes => ('#', '#'),
        }
    }

    pub fn has_post(self, marks: &[char], x: usize) -> bool {
        let is_letter = |x: usize| marks.get(x).is_some_and(|mark| mark.is_alphanumeric());
        match (self, marks.get(x)) {
            (Self::Lines, Some('o')) => !is_letter(x.wrapping_sub(1)) && !is_letter(x + 1),
            (Self::Lines, Some('+')) | (Self::Hashes, Some('#')) => true,
            _ => false,
        }
    }
}

/// A line that could be a top border, perhaps with gaps or marks in it, and the grid that it sets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Border {
    pub style: Style,
    pub indent: usize,
    /// Characters from one post to the next.
    pub pitch: usize,
    /// The number of cells.
    pub width: usize,
}

impl Border {
    pub fn of(line: &str) -> Option<Self> {
        let text = line.trim_start_matches(is_blank);
        let style = match text.chars().next()? {
            '+' | 'o' => Style::Lines,
            '#' if text.contains("#####") => Style::Hashes,
            _ => return None,
        };
        let marks: Vec<char> = text.chars().collect();
        // A lone `o` may be a mark or a word, so it does not determine the pitch.
        let is_sure_post = |&x: &usize| {
            let is_joined = marks[x - 1] == '-' || marks.get(x + 1) == Some(&'-');
            marks[x] == '+' || is_joined && style.has_post(&marks, x)
        };
        let spacing = (1..marks.len()).filter(is_sure_post).fold(0, gcd);
        let pitch = if style == Style::Hashes || spacing % 4 == 0 { 4 } else { spacing };

        let has_post = |cell: usize| style.has_post(&marks, pitch * cell);
        let goes_on =
            |&cell: &usize| has_post(cell) || matches!(marks.get(pitch * cell), Some('-' | ' '));
        let width = (0..marks.len()).take_while(goes_on).filter(|&cell| has_post(cell)).last()?;
        let is_border = match style {
            Style::Lines => marks.get(1) == Some(&'-') || pitch > 1 && has_post(1),
            Style::Hashes => (0..=width).all(has_post),
        };
        let indent = line.chars().take_while(|&mark| is_blank(mark)).count();
        (is_border && has_post(0)).then_some(Self { style, indent, pitch, width })
    }

    /// A line's characters, starting at the west border.
    pub fn marks(self, line: TextLine<'_>) -> Vec<char> {
        line.text.chars().skip(self.indent).collect()
    }

    /// Whether a line has enough walls on this grid to be part of the drawing.
    fn has_walls(self, line: TextLine<'_>) -> bool {
        let (marks, (across, down)) = (self.marks(line), self.style.walls());
        let is_wall = |&x: &usize| marks.get(x) == Some(&down) || self.style.has_post(&marks, x);
        let east = self.pitch * self.width;
        let text = line.text.trim_matches(is_blank);
        let is_bare = text
            .chars()
            .all(|mark| [across, down, ' ', '-', '|'].contains(&mark) || BARS.contains(mark));
        let is_bar = |x: usize| marks.get(x).is_some_and(|&mark| BARS.contains(mark));
        let is_boxed = text.len() > 1 && text.starts_with(down) && text.ends_with(down);
        is_wall(&east) && east > 0
            || (0..east.min(marks.len())).step_by(self.pitch).filter(is_wall).count() > 1
            || is_bare && is_bar(0) && is_bar(east)
            || is_boxed && (is_bare || self.style == Style::Lines)
    }

    /// Whether a second border above the top border means that a row is missing between them.
    /// Otherwise it only underlines a title.
    fn is_lost_row(self, rule: Self, line: TextLine<'_>) -> bool {
        let text = line.text.trim_matches(is_blank);
        match self.style {
            Style::Lines => rule == self,
            Style::Hashes => text.contains(' ') && text.chars().all(|mark| "# ".contains(mark)),
        }
    }

    /// Whether a line with only a west wall is a truncated row, rather than a legend or a comment.
    /// `may_be_cut_off` is true for a line that is right under the drawing and ends the file.
    fn is_cut_row(self, line: TextLine<'_>, may_be_cut_off: bool) -> bool {
        let marks = self.marks(line);
        let has_name = marks.iter().any(|mark| mark.is_alphanumeric());
        marks.first() == Some(&self.style.walls().1)
            && match self.style {
                Style::Lines => !has_name || may_be_cut_off && !marks.contains(&'='),
                Style::Hashes => !has_name && may_be_cut_off,
            }
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Where a drawing is in a text.
#[derive(Clone)]
pub struct Outline<'a> {
    pub top: Border,
    /// A line above the top border that looks like part of the drawing, which is an error.
    pub line_above: Option<TextLine<'a>>,
    /// The line just above the top border, which may be a ruler.
    pub line_before: Option<TextLine<'a>>,
    /// The lines from the top border to the last line with walls.
    pub lines: Vec<TextLine<'a>>,
    /// The range of their line numbers. If the drawing is too large, `lines` has only the first ones.
    pub span: RangeInclusive<usize>,
}

impl<'a> Outline<'a> {
    /// Finds a drawing in either style. If a text has both, the `#` is probably a banner, so
    /// `+---+` wins unless it is only a box.
    pub fn find(text: &'a str) -> Option<Self> {
        let (in_lines, in_hashes) =
            match [Style::Lines, Style::Hashes].map(|style| Self::find_in(style, text)) {
                [Some(in_lines), Some(in_hashes)] => (in_lines, in_hashes),
                [in_lines, in_hashes] => return in_lines.or(in_hashes),
            };
        // A `|` in a hash drawing may lie on the grid of a box beside it.
        let mut own = in_lines.clone();
        own.lines.retain(|&line| !in_hashes.top.has_walls(line));
        let is_between_banners = in_hashes.span.contains(in_lines.span.start());
        let is_frame = own.is_box() && !in_hashes.is_box() && !is_between_banners;
        Some(if is_frame { in_hashes } else { in_lines })
    }

    fn find_in(style: Style, text: &'a str) -> Option<Self> {
        let border =
            |line: &TextLine<'_>| Border::of(line.text).filter(|border| border.style == style);
        let from_first = lines(text).skip_while(|line| border(line).is_none());
        // Of several borders in a row, all but the last only underline a title.
        let (first, top) =
            from_first.map_while(|line| Some((line.number, border(&line)?))).last()?;

        let line_above = lines(text).take_while(|line| line.number < first).filter(|line| {
            border(line).map_or_else(|| top.has_walls(*line), |rule| top.is_lost_row(rule, *line))
        });
        let line_before = lines(text).take_while(|line| line.number < first).last();
        let (mut last, end) = (first, lines(text).last()?.number);
        for line in lines(text).skip_while(|line| line.number <= first) {
            if border(&line).is_some()
                || top.has_walls(line)
                || top.is_cut_row(line, line.number == last + 1 && line.number == end)
            {
                last = line.number;
            }
        }
        // One row more than the limit is enough to refuse it.
        let lines = lines(text).filter(|line| (first..=last).contains(&line.number));
        let lines = lines.take(2 * STORED.0.height as usize + 3).collect();
        Some(Self { top, line_before, line_above: line_above.last(), lines, span: first..=last })
    }

    /// Whether it has fewer than two rows and no inner wall, like a frame around a title.
    pub fn is_box(&self) -> bool {
        let Border { style, pitch, width, .. } = self.top;
        let has_inner_wall = |&line: &TextLine<'_>| {
            self.top
                .marks(line)
                .iter()
                .take(pitch * width)
                .skip(pitch)
                .step_by(pitch)
                .any(|&mark| mark == style.walls().1)
        };
        self.lines.iter().filter(|&&line| self.top.has_walls(line)).count() < 5
            && !self
                .lines
                .get(1)
                .is_some_and(|row| Border::of(row.text).is_none() && has_inner_wall(row))
    }

    pub fn size(&self) -> Size {
        let sides = [self.top.width, self.lines.len() / 2];
        let [width, height] = sides.map(|side| side.try_into().unwrap_or(u32::MAX));
        Size::new(width, height)
    }

    pub fn is_too_large(&self) -> bool {
        self.size().cells() > 0 && STORED.check(self.size()).is_err()
    }
}
