//! Tells a drawing's lines from its title and its caption.
//!
//! A row that is mistaken for a title would vanish without a word. So any line with walls on the
//! grid counts as part of the drawing, and is an error if it does not fit.

/// A line that is not blank.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    fn trimmed(self) -> &'a str {
        self.text.trim_matches(|blank: char| blank.is_whitespace() || blank == '\x1A')
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    let all = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    all.map(|(number, text)| Line { number, text }).filter(|line| !line.trimmed().is_empty())
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// Posts `+` or `o`, walls `---` and `|`.
    Posts,
    /// `#` for everything.
    Hash,
}

impl Style {
    /// The characters of a wall across the page, and of one down it.
    pub fn walls(self) -> (char, char) {
        match self {
            Self::Posts => ('-', '|'),
            Self::Hash => ('#', '#'),
        }
    }

    fn has_post(self, marks: &[char], x: usize) -> bool {
        let is_letter = |x: usize| marks.get(x).is_some_and(|mark| mark.is_alphanumeric());
        match (self, marks.get(x)) {
            (Self::Posts, Some('o')) => !is_letter(x.wrapping_sub(1)) && !is_letter(x + 1),
            (Self::Posts, Some('+')) | (Self::Hash, Some('#')) => true,
            _ => false,
        }
    }

    /// If the line could be a border, perhaps with gaps or marks in it, its width in cells.
    pub fn border_width(self, line: Line<'_>) -> Option<usize> {
        let (text, marks) = (line.trimmed(), line.trimmed().chars().collect::<Vec<_>>());
        let has_post = |cell: usize| self.has_post(&marks, 4 * cell);
        let may_go_on =
            |&cell: &usize| has_post(cell) || matches!(marks.get(4 * cell), Some('-' | ' '));
        let width = (0..marks.len()).take_while(may_go_on).filter(|&cell| has_post(cell)).last()?;
        let is_border = match self {
            Self::Posts => marks.get(1) == Some(&'-') || has_post(1),
            Self::Hash => text.contains("#####") && (0..=width).all(has_post),
        };
        (is_border && has_post(0)).then_some(width)
    }
}

/// Where a drawing is in a text.
pub struct Outline<'a> {
    pub style: Style,
    pub indent: usize,
    pub width: usize,
    /// A row of cells above what looks like the top border.
    pub row_above: Option<Line<'a>>,
    /// From the top border to the last line with walls.
    pub lines: Vec<Line<'a>>,
}

impl<'a> Outline<'a> {
    /// `#` also makes banners and rules, so it is the style only if there is no other.
    pub fn find(text: &'a str) -> Option<Self> {
        Self::find_in(Style::Posts, text).or_else(|| Self::find_in(Style::Hash, text))
    }

    fn find_in(style: Style, text: &'a str) -> Option<Self> {
        let is_border = |line: &Line<'_>| style.border_width(*line).is_some();
        // Of several borders in a row, all but the last are rules under a title.
        let top = lines(text).skip_while(|line| !is_border(line)).take_while(is_border).last()?;
        let indent = top.text.chars().take_while(|blank| blank.is_whitespace()).count();
        let width = style.border_width(top)?;
        let mut outline = Self { style, indent, width, row_above: None, lines: Vec::new() };

        let (mut above, below): (Vec<_>, Vec<_>) =
            lines(text).partition(|line| line.number < top.number);
        above.retain(|line| !is_border(line) && outline.has_walls(*line));
        let last = below.iter().rposition(|line| is_border(line) || outline.has_walls(*line))?;
        (outline.row_above, outline.lines) = (above.pop(), below[..=last].to_vec());
        Some(outline)
    }

    fn has_walls(&self, line: Line<'_>) -> bool {
        let (across, down) = self.style.walls();
        let marks: Vec<char> = line.text.chars().skip(self.indent).collect();
        let is_wall = |cell: usize| {
            marks.get(4 * cell) == Some(&down) || self.style.has_post(&marks, 4 * cell)
        };
        let is_bare =
            line.trimmed().chars().all(|mark| [across, down, ' ', '-', '|'].contains(&mark));
        let is_boxed = line.trimmed().len() > 1
            && line.trimmed().starts_with(down)
            && line.trimmed().ends_with(down);
        is_wall(self.width) && self.width > 0
            || (0..self.width).filter(|&cell| is_wall(cell)).count() > 1
            || is_boxed && (is_bare || self.style == Style::Posts)
    }
}
