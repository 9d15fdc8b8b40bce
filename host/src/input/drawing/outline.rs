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
    let all = (1..)
        .zip(crate::input::source::lines(text))
        .map(|(number, text)| TextLine { number, text });
    all.filter(|line| !line.text.chars().all(is_blank))
}

pub fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == '\x1A'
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

    pub fn has_post(self, symbols: &[char], x: usize) -> bool {
        let is_letter = |x: usize| symbols.get(x).is_some_and(|symbol| symbol.is_alphanumeric());
        match (self, symbols.get(x)) {
            (Self::Lines, Some('o')) => !is_letter(x.wrapping_sub(1)) && !is_letter(x + 1),
            (Self::Lines, Some('+')) | (Self::Hashes, Some('#')) => true,
            _ => false,
        }
    }
}

/// A line that could be a top border, perhaps with gaps or symbols in it, and the grid that it sets.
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
        let symbols: Vec<char> = text.chars().collect();
        // A lone `o` may be a symbol or a word, so it does not determine the pitch.
        let is_sure_post = |&x: &usize| {
            let is_joined = symbols[x - 1] == '-' || symbols.get(x + 1) == Some(&'-');
            symbols[x] == '+' || is_joined && style.has_post(&symbols, x)
        };
        let spacing = (1..symbols.len()).filter(is_sure_post).fold(0, gcd);
        // The usual pitch of 4 is preferred whenever it fits, because some posts may be missing.
        let pitch = if style == Style::Hashes || spacing % 4 == 0 { 4 } else { spacing };

        let has_post = |cell: usize| style.has_post(&symbols, pitch * cell);
        let goes_on =
            |&cell: &usize| has_post(cell) || matches!(symbols.get(pitch * cell), Some('-' | ' '));
        let width = (0..symbols.len()).take_while(goes_on).filter(|&cell| has_post(cell)).last()?;
        let is_border = match style {
            Style::Lines => symbols.get(1) == Some(&'-') || pitch > 1 && has_post(1),
            Style::Hashes => (0..=width).all(has_post),
        };
        let indent = line.chars().take_while(|&symbol| is_blank(symbol)).count();
        (is_border && has_post(0)).then_some(Self { style, indent, pitch, width })
    }

    /// A line's characters, starting at the west border.
    pub fn symbols(self, line: TextLine<'_>) -> Vec<char> {
        line.text.chars().skip(self.indent).collect()
    }

    /// Whether a line has enough walls to be part of the drawing. Any of these is enough:
    ///
    /// - a wall or a post at the east border, or in two other columns of the grid;
    /// - only wall characters, with a look-alike of `|` at both borders;
    /// - a vertical wall at both ends of the line, and in the `#` style no other text.
    fn has_walls(self, line: TextLine<'_>) -> bool {
        let (symbols, (across, down)) = (self.symbols(line), self.style.walls());
        let is_wall =
            |&x: &usize| symbols.get(x) == Some(&down) || self.style.has_post(&symbols, x);
        let east = self.pitch * self.width;
        let text = line.text.trim_matches(is_blank);
        let is_bare = text
            .chars()
            .all(|symbol| [across, down, ' ', '-', '|'].contains(&symbol) || BARS.contains(symbol));
        let is_bar = |x: usize| symbols.get(x).is_some_and(|&symbol| BARS.contains(symbol));
        let is_boxed = text.len() > 1 && text.starts_with(down) && text.ends_with(down);
        is_wall(&east) && east > 0
            || (0..east.min(symbols.len())).step_by(self.pitch).filter(is_wall).count() > 1
            || is_bare && is_bar(0) && is_bar(east)
            || is_boxed && (is_bare || self.style == Style::Lines)
    }

    /// Whether a second border above the top border means that a row is missing between them.
    /// Otherwise it only underlines a title.
    fn is_lost_row(self, rule: Self, line: TextLine<'_>) -> bool {
        let text = line.text.trim_matches(is_blank);
        match self.style {
            Style::Lines => rule == self,
            Style::Hashes => text.contains(' ') && text.chars().all(|symbol| "# ".contains(symbol)),
        }
    }

    /// Whether a line with only a west wall is a truncated row, rather than a legend or a comment.
    /// `may_be_cut_off` is true for a line that is right under the drawing and ends the file.
    fn is_cut_row(self, line: TextLine<'_>, may_be_cut_off: bool) -> bool {
        let symbols = self.symbols(line);
        let has_name = symbols.iter().any(|symbol| symbol.is_alphanumeric());
        symbols.first() == Some(&self.style.walls().1)
            && match self.style {
                Style::Lines => !has_name || may_be_cut_off && !symbols.contains(&'='),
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
    pub stray_line_above: Option<TextLine<'a>>,
    /// The line just above the top border, which may be a ruler.
    pub possible_ruler: Option<TextLine<'a>>,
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
        // The `#` drawing may contain `|` characters that line up with the `+---+` outline, so its
        // lines are left out when testing whether that outline is only a box.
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
        // If several consecutive lines look like a top border, all but the last underline a title.
        let (first, top) =
            from_first.map_while(|line| Some((line.number, border(&line)?))).last()?;

        let stray_line_above = lines(text).take_while(|line| line.number < first).filter(|line| {
            border(line).map_or_else(|| top.has_walls(*line), |rule| top.is_lost_row(rule, *line))
        });
        let possible_ruler = lines(text).take_while(|line| line.number < first).last();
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
        Some(Self {
            top,
            possible_ruler,
            stray_line_above: stray_line_above.last(),
            lines,
            span: first..=last,
        })
    }

    /// Whether it has fewer than two rows and no inner wall, like a frame around a title.
    pub fn is_box(&self) -> bool {
        let Border { style, pitch, width, .. } = self.top;
        let has_inner_wall = |&line: &TextLine<'_>| {
            self.top
                .symbols(line)
                .iter()
                .take(pitch * width)
                .skip(pitch)
                .step_by(pitch)
                .any(|&symbol| symbol == style.walls().1)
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
