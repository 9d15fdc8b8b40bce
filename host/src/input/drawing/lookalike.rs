//! Grids that read as castles, but may mean something else: tables, and plans whose doors are lines.

use castle::{Position, Side, Size, Walls};

use super::line::Line;
use super::{Drawing, Result};
use crate::input::floats;
use crate::input::options::Bits;
use crate::model::floor::Floor;

const DASHED: &str = "┄┅┈┉╌╍┆┇┊┋╎╏";
/// Light, heavy, double and dashed lines. `█` is of any kind.
const KINDS: [&str; 4] = ["-|─│｜", "━┃╼╾╽╿", "═║", DASHED];

impl Drawing<'_> {
    /// Refuses a grid if one kind of its lines may stand for doors, or if it may be a table.
    pub fn refuse_lookalike(&self, floor: &Floor, bits: Bits) -> Result<()> {
        let has_every_line = floor.cells().iter().all(|&walls| walls == Walls::ALL);
        self.expect_no_drawn_doors(has_every_line)?;
        let ruled = has_every_line.then(|| self.first_row_of_table(floor.size(), bits)).flatten();
        if let Some(row) = ruled.or_else(|| self.first_row_of_unruled_table()) {
            let message = "this may be a table of numbers, and not a drawing of walls";
            return Err(self
                .error(row, self.grid.west, message)
                .help("if the numbers are a castle's cells, keep only those, and pass --no-header")
                .help("if they are the names of rooms, erase them"));
        }
        Ok(())
    }

    /// Refuses inner lines of two kinds, if one kind is dashed or if no gap shows where the doors are.
    fn expect_no_drawn_doors(&self, has_every_line: bool) -> Result<()> {
        let (grid, mut first) = (self.grid, None);
        for (y, line) in self.lines[..self.lines.len() - 1].iter().enumerate().skip(1) {
            let wall = if y % 2 == 1 { grid.down } else { grid.across };
            for (x, typed) in line.typed().enumerate().take(grid.east).skip(grid.west + 1) {
                let is_in_place = (x - grid.west).is_multiple_of(grid.pitch) == (y % 2 == 1);
                if is_in_place
                    && line.at(x) == wall
                    && let Some(kind) = KINDS.iter().find(|kind| kind.contains(typed))
                    && let other = *first.get_or_insert(typed)
                    && !kind.contains(other)
                    && (has_every_line || DASHED.contains([other, typed]))
                {
                    let message =
                        format!("the inner lines are of two kinds: `{other}` and `{typed}`");
                    let help =
                        "if one kind stands for doors, erase those lines; otherwise use one kind";
                    return Err(self.error(line, x, message).help(help));
                }
            }
        }
        Ok(())
    }

    /// Some tables have a rule only under their headings. They show in two lines that hold a number in
    /// most cells, with no post or horizontal wall on them or between them.
    fn first_row_of_unruled_table(&self) -> Option<&Line<'_>> {
        let is_row = |line: &&Line<'_>| {
            let fields = line.between(self.grid.west, self.grid.east).split(|&mark| mark == '|');
            let numbers = fields.skip(1).filter_map(|field| number_in(&String::from_iter(field)));
            2 * numbers.count() > self.grid.width()
        };
        self.lines.split(|line| self.grid.has_post_or_horizontal_wall(line)).find_map(|unruled| {
            let mut rows = unruled.iter().filter(is_row);
            rows.next().filter(|_| rows.next().is_some())
        })
    }

    /// The first row with a number, if most cells hold one, or all but the headings hold a castle's numbers.
    fn first_row_of_table(&self, size: Size, bits: Bits) -> Option<&Line<'_>> {
        let number = |cell| Some((cell, number_in(&self.text_in(cell))?));
        let (cells, numbers): (Vec<_>, Vec<_>) = size.positions().filter_map(number).unzip();
        // `castle draw` writes 1 into each room, and a table of 15s means the same castle.
        let are_labels = [1, 15].iter().any(|&label| numbers.iter().all(|&number| number == label))
            || numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
        // Blank rows between the numbers may only space a table's rows, so they do not count.
        let is_blank = |&row: &u32| !self.lines[2 * row as usize - 1].has_text();
        let spacers = (cells.first()?.row..cells.last()?.row).filter(is_blank).count();
        let is_mostly_numbers =
            2 * numbers.len() > size.width as usize * (size.height as usize - spacers);
        let is_castle_from = |first: Position| {
            let corner = Size::new(size.width + 1 - first.column, size.height + 1 - first.row);
            let inside = cells.iter().zip(&numbers).filter(|(cell, _)| cell.column >= first.column);
            let inside: Vec<_> =
                inside.map(|(_, &number)| u8::try_from(number).unwrap_or(u8::MAX)).collect();
            Floor::load(corner, &bits.to_contest(&inside)).is_ok()
        };
        // The first number may be a row's index.
        let is_table = !are_labels
            && (is_mostly_numbers
                || [cells[0], cells[0].beyond(Side::East)].into_iter().any(is_castle_from));
        is_table.then(|| &self.lines[2 * cells[0].row as usize - 1])
    }
}

/// pandas writes 11 as `11.0` if its column has an empty cell.
fn number_in(text: &str) -> Option<u32> {
    floats::whole_number(text.trim()).filter(|_| floats::is_number(text.trim()))
}
