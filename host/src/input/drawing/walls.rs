//! Reads a drawing's walls. A wall's place holds a wall, blanks, or part of a name or a path.

use castle::{Cause, Position, Side, Size, Wall};

use super::line::Line;
use super::{Drawing, Result};
use crate::input::options::Options;
use crate::model::floor::Floor;
use crate::report::diagnostic::Diagnostic;

/// The marks of a path.
const PATH: &str = ".*x-<>^←↑→↓";
/// Letters that may be meant as a wall, unless another letter or a digit is beside them.
const WALL_LETTERS: &str = "lIixX";
/// Marks that may be meant as a vertical wall, even in the middle of a name.
const BARS: &str = "!¡¦∣‖ǀ丨ㅣ:#[]│｜█";

impl Drawing<'_> {
    /// The castle, and a warning if `--lenient` had to close the border or ignore a mark.
    pub fn read_walls(&self, size: Size, options: Options) -> Result<(Floor, Option<Diagnostic>)> {
        let floor = Floor::from_fn(size, |wall| self.has(wall));
        self.refuse_lookalike(&floor, options.bits)?;
        let is_outer = |wall: Wall| !size.contains(wall.flipped().cell);
        // Each wall is named once, and an outer wall from the inside.
        let is_marked = |wall: Wall| wall.canonical() == wall && !self.is_clearly_open(wall);
        let walls = size.positions().flat_map(|cell| Side::ALL.map(|side| Wall { cell, side }));
        let doubtful: Vec<_> =
            walls.filter(|&wall| !self.has(wall) && (is_outer(wall) || is_marked(wall))).collect();
        let in_reading_order = |&&wall: &&Wall| (self.place(wall).0.number, self.place(wall).1);
        let Some(&first) = doubtful.iter().min_by_key(in_reading_order) else {
            return Ok((floor, None));
        };
        let gaps = doubtful.iter().filter(|&&wall| is_outer(wall)).count();
        let (fault, marks) = (self.describe(first, is_outer(first)), doubtful.len() - gaps);
        if options.lenient {
            let done = format!("walls mended in the border: {gaps}; marks read as open: {marks}");
            Ok((floor, Some(fault.help(done))))
        } else if self.advice_on_characters(self.place(first).0).is_some() {
            Err(fault)
        } else if marks == 0 {
            Err(fault.help("draw it, or pass --lenient to close the border"))
        } else {
            Err(fault.help("draw a wall as the others are drawn, or leave a gap for a door"))
        }
    }

    fn describe(&self, wall: Wall, is_outer: bool) -> Diagnostic {
        let (line, start) = self.place(wall);
        let offset = self.symbols(wall).iter().position(|&symbol| symbol != ' ');
        let mark = offset.and_then(|offset| line.typed().nth(start + offset));
        let gap = is_outer.then(|| Cause::OpenBorder(wall).to_string());
        let mark = mark.map(|mark| format!("`{mark}` is in a wall's place, but is not a wall"));
        let message = gap.into_iter().chain(mark).collect::<Vec<_>>().join("; ");
        self.error(line, start + offset.unwrap_or(0), message)
            .help_if(self.advice_on_characters(line))
    }

    /// Whether the place of an inner wall that is not drawn holds nothing that may be meant as one.
    fn is_clearly_open(&self, wall: Wall) -> bool {
        let ((line, start), symbols) = (self.place(wall), self.symbols(wall));
        if symbols.len() > 1
            && symbols.iter().filter(|&&mark| mark == symbols[0]).count() == self.grid.pitch - 1
        {
            // The contest's figure has `---` and `|` for its doors.
            return matches!(symbols[0], ' ' | '-');
        }
        let is_path = |mark| {
            PATH.contains(mark)
                && [wall, wall.flipped()].iter().all(|wall| !self.text_in(wall.cell).is_empty())
        };
        // A name may have punctuation in it. Between two rows, it may run over the posts at either end.
        let around = line.between(start - 1, start + symbols.len() + 1).iter();
        let letters = around.filter(|&&mark| mark.is_alphanumeric() && mark != 'o').count();
        let is_in_name =
            if is_vertical(wall) { line.has_letter_beside(start) } else { letters > 1 };
        symbols.iter().all(|&mark| match mark {
            ' ' => true,
            '|' if is_vertical(wall) => true,
            _ if is_vertical(wall) && BARS.contains(mark) => false,
            _ => {
                is_in_name
                    || mark.is_alphanumeric() && !WALL_LETTERS.contains(mark)
                    || is_path(mark)
            }
        })
    }

    /// The line and the column of a wall's first character.
    fn place(&self, Wall { cell, side }: Wall) -> (&Line<'_>, usize) {
        let y = 2 * cell.row as usize - 1;
        let x = self.grid.west + self.grid.pitch * (cell.column as usize - 1);
        match side {
            Side::West => (&self.lines[y], x),
            Side::North => (&self.lines[y - 1], x + 1),
            Side::East => (&self.lines[y], x + self.grid.pitch),
            Side::South => (&self.lines[y + 1], x + 1),
        }
    }

    fn symbols(&self, wall: Wall) -> &[char] {
        let (line, x) = self.place(wall);
        line.between(x, x + if is_vertical(wall) { 1 } else { self.grid.pitch - 1 })
    }

    fn has(&self, wall: Wall) -> bool {
        let (line, x) = self.place(wall);
        if is_vertical(wall) {
            line.at(x) == self.grid.down
        } else {
            self.grid.has_wall_after(line, x - 1)
        }
    }

    pub fn text_in(&self, cell: Position) -> String {
        let (line, x) = self.place(Wall { cell, side: Side::West });
        line.between(x + 1, x + self.grid.pitch).iter().filter(|&&mark| mark != ' ').collect()
    }
}

fn is_vertical(wall: Wall) -> bool {
    matches!(wall.side, Side::West | Side::East)
}
