//! The grid that a top border sets: the columns in which posts and vertical walls must be.

use std::slice;

use super::line::Line;

/// The usual number of characters from one post to the next, and the only one in the `#` style.
pub const USUAL_PITCH: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Grid {
    /// The character of a horizontal wall, `-` or `#`, and that of a vertical one, `|` or `#`.
    pub across: char,
    pub down: char,
    /// The columns of the west and the east border.
    pub west: usize,
    pub east: usize,
    /// Characters from one post to the next.
    pub pitch: usize,
}

impl Grid {
    /// The grid of a line that could be a top border, perhaps with gaps or marks in it.
    pub fn of(line: &Line<'_>) -> Option<Self> {
        let west = line.symbols.iter().position(|&symbol| symbol != ' ')?;
        let (across, down) = if line.at(west) == '#' { ('#', '#') } else { ('-', '|') };
        let mut grid = Self { across, down, west, east: west, pitch: USUAL_PITCH };
        grid.east = (west + 2..line.symbols.len()).rfind(|&x| grid.has_post(line, x))?;
        if grid.is_hashes() {
            return line
                .symbols
                .windows(USUAL_PITCH + 1)
                .any(|run| run == ['#'; 5])
                .then_some(grid);
        }
        let spacing = grid.spacing(slice::from_ref(line));
        if !spacing.is_multiple_of(USUAL_PITCH) {
            grid.pitch = spacing;
        }
        grid.has_post(line, west).then_some(grid)
    }

    pub fn is_hashes(self) -> bool {
        self.down == '#'
    }

    /// The number of cells in a row.
    pub fn width(self) -> usize {
        (self.east - self.west) / self.pitch
    }

    pub fn columns(self) -> impl Iterator<Item = usize> {
        (self.west..=self.east).step_by(self.pitch)
    }

    pub fn has_post(self, line: &Line<'_>, x: usize) -> bool {
        if self.is_hashes() { line.at(x) == '#' } else { line.has_post(x) }
    }

    pub fn has_post_or_wall(self, line: &Line<'_>, x: usize) -> bool {
        self.has_post(line, x) || line.at(x) == self.down
    }

    /// Whether a whole horizontal wall starts at the post in column `x`.
    pub fn has_wall_after(self, line: &Line<'_>, x: usize) -> bool {
        (x + 1..x + self.pitch).all(|x| line.at(x) == self.across)
    }

    /// Whether a line has a horizontal wall along every cell.
    pub fn has_every_wall(self, line: &Line<'_>) -> bool {
        self.columns().take(self.width()).all(|x| self.has_wall_after(line, x))
    }

    /// The largest spacing that fits every post and vertical wall in these lines. Every second line
    /// is a row of cells, in which an `o` is a name.
    pub fn spacing(self, lines: &[Line<'_>]) -> usize {
        let offsets = lines.iter().enumerate().flat_map(|(y, line)| {
            let counts =
                move |&x: &usize| line.at(x) == self.down || y % 2 == 0 && self.has_post(line, x);
            (self.west..line.symbols.len().min(self.east))
                .filter(counts)
                .map(move |x| x - self.west)
        });
        offsets.fold(self.east - self.west, gcd)
    }

    pub fn has_post_or_horizontal_wall(self, line: &Line<'_>) -> bool {
        self.columns()
            .any(|x| self.has_post(line, x) || x < self.east && self.has_wall_after(line, x))
    }

    /// The largest spacing that fits each of these lines that has a post or a horizontal wall.
    pub fn cell_height(self, lines: &[Line<'_>]) -> usize {
        let lines_with_posts =
            (0..lines.len()).step_by(2).filter(|&y| self.has_post_or_horizontal_wall(&lines[y]));
        lines_with_posts.fold(lines.len() - 1, gcd)
    }

    /// Whether a line has walls, so that it cannot be a title or a caption. If a row were mistaken for
    /// one of those, the answer would be wrong.
    pub fn has_walls(self, line: &Line<'_>) -> bool {
        let text: String = line.symbols.iter().collect();
        let (text, is_hashes) = (text.trim(), self.is_hashes());
        let is_rule = is_hashes && text.len() > 1 && text.chars().all(|symbol| symbol == '#');
        if is_rule && text.len() != self.east - self.west + 1 {
            // It underlines a title.
            return false;
        }
        // A row that has been shifted off the grid still has a wall at both ends.
        let row = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit()).trim_start();
        let is_comment = is_hashes && row == text && (line.has_text() || text == "#");
        let is_shifted_row =
            row.len() > 1 && row.starts_with(self.down) && row.ends_with(self.down);
        let on_grid = || self.columns().take_while(|&x| x < line.symbols.len());
        // A legend such as `| = wall` is no row.
        let is_cut_row = on_grid().any(|x| line.at(x) == self.down) && !text.contains('=');
        (is_shifted_row || is_cut_row) && !is_comment
            || self.has_post_or_wall(line, self.east)
            || on_grid().filter(|&x| self.has_post_or_wall(line, x)).count() > 1
    }
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
