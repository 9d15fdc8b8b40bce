//! Reads a drawing's walls. A wall's place holds a wall, blanks, or part of a name or a path.

use castle::{Cause, Position, Side, Size, Wall, Walls};

use super::grid::Grid;
use super::line::Line;
use super::{Drawing, Result};
use crate::input::options::Options;
use crate::model::floor::Floor;
use crate::report::diagnostic::Diagnostic;

/// Besides letters and digits, the marks of a path.
const PATH: &str = ".*-<>^←↑→↓";
/// Marks that may be meant as a vertical wall, even in the middle of a name.
const BARS: &str = "!¡¦∣‖ǀ:#[]│｜█";

impl Drawing<'_> {
    /// The castle, and a warning if `--lenient` had to close the border or ignore a mark.
    pub fn read_walls(&self, size: Size, options: Options) -> Result<(Floor, Option<Diagnostic>)> {
        let floor = Floor::from_fn(size, |wall| self.has(wall));
        let is_outer = |wall: Wall| !size.contains(wall.flipped().cell);
        let doubtful = floor.flood(|map| {
            let room_size = |wall: Wall| map.room_at(wall.cell).map_or(0, |room| room.size);
            // Each wall is named once, and an outer wall from the inside.
            let walls = size.positions().flat_map(|cell| Side::ALL.map(|side| Wall { cell, side }));
            let is_marked = |wall: Wall| {
                wall.canonical() == wall && !self.is_clearly_open(wall, room_size(wall))
            };
            let open = walls.filter(|&wall| !self.has(wall));
            open.filter(|&wall| is_outer(wall) || is_marked(wall)).collect::<Vec<_>>()
        });
        let doubtful = doubtful.map_err(Diagnostic::new)?;
        let in_reading_order = |&&wall: &&Wall| (self.place(wall).0.number, self.place(wall).1);
        let Some(&first) = doubtful.iter().min_by_key(in_reading_order) else {
            return self.refuse_table(&floor, options).map(|()| (floor, None));
        };
        let gaps = doubtful.iter().filter(|&&wall| is_outer(wall)).count();
        let (fault, marks) = (self.describe(first, is_outer(first)), doubtful.len() - gaps);
        if options.lenient {
            let done = format!("walls mended in the border: {gaps}; marks read as open: {marks}");
            Ok((floor, Some(fault.help(done))))
        } else if marks == 0 {
            Err(fault.help("draw it, or pass --lenient to close the border"))
        } else {
            let Grid { across, down, .. } = self.grid;
            Err(fault.help(format!("draw a wall with `{across}` or `{down}`, or leave a gap")))
        }
    }

    fn describe(&self, wall: Wall, is_outer: bool) -> Diagnostic {
        let (line, start) = self.place(wall);
        let offset = self.symbols(wall).iter().position(|&symbol| symbol != ' ');
        let mark = offset.and_then(|offset| line.text.chars().nth(start + offset));
        let gap = is_outer.then(|| Cause::OpenBorder(wall).to_string());
        let mark = mark.map(|mark| format!("`{mark}` is in a wall's place, but is not a wall"));
        let message = gap.into_iter().chain(mark).collect::<Vec<_>>().join("; ");
        Diagnostic::new(message).at(line.locate(self.file, start + offset.unwrap_or(0)))
    }

    /// Whether the place of an inner wall that is not drawn holds nothing that may be meant as one.
    fn is_clearly_open(&self, wall: Wall, room_size: u32) -> bool {
        let ((line, x), symbols) = (self.place(wall), self.symbols(wall));
        let marks: Vec<char> = symbols.iter().copied().filter(|&symbol| symbol != ' ').collect();
        let Some(&first) = marks.first() else { return true };
        let is_path = marks.iter().all(|&mark| mark.is_alphanumeric() || PATH.contains(mark))
            && [wall, wall.flipped()].iter().all(|wall| !self.text_in(wall.cell).is_empty());
        if wall.side == Side::East {
            let mut beside = [x - 1, x + 1].into_iter().map(|x| line.at(x));
            let is_in_name = beside.any(char::is_alphanumeric) && !BARS.contains(first);
            // `castle draw` writes each room's size in it. The contest's figure has `|` for a door.
            let is_size_or_door = first.to_digit(10) == Some(room_size) || first == '|';
            return is_path && !"Il".contains(first) || is_in_name || is_size_or_door;
        }
        if marks.len() > 1 && marks == vec![first; self.grid.pitch - 1] {
            // The contest's figure has `---` for a door.
            return first == '-';
        }
        // A name may run over the posts at either end.
        let around = line.between(x - 1, x + self.grid.pitch).iter();
        is_path || around.filter(|&&mark| mark.is_alphanumeric() && mark != 'o').count() > 1
    }

    /// A table of a castle's numbers has every wall, so it looks like a castle of closets. Its first
    /// row and column may hold names.
    fn refuse_table(&self, floor: &Floor, options: Options) -> Result<()> {
        let has_every_wall = |floor: &Floor| floor.cells().iter().all(|&walls| walls == Walls::ALL);
        let holds_castle = |(rows, columns): (u32, u32)| {
            let size = Size::new(floor.size().width - columns, floor.size().height - rows);
            let text = |cell: Position| {
                self.text_in(Position::new(cell.row + rows, cell.column + columns))
            };
            let numbers: Vec<u8> =
                size.positions().map_while(|cell| text(cell).parse::<u8>().ok()).collect();
            Floor::load(size, &options.bits.to_contest(&numbers))
                .is_ok_and(|table| !has_every_wall(&table))
        };
        if has_every_wall(floor) && [(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().any(holds_castle) {
            let message = "this is a table of a castle's numbers, and not a drawing of its walls";
            let help = "remove the table's borders, and pass --no-header";
            return self.refuse(&self.lines[1], self.grid.west, message, help);
        }
        Ok(())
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

    fn text_in(&self, cell: Position) -> String {
        let (line, x) = self.place(Wall { cell, side: Side::West });
        String::from_iter(line.between(x + 1, x + self.grid.pitch)).trim().into()
    }
}

fn is_vertical(wall: Wall) -> bool {
    matches!(wall.side, Side::West | Side::East)
}
