//! A grid with every line drawn reads as a castle of one-cell rooms, but may mean something else.

use castle::{Position, Side, Size, Walls};

use super::line::Line;
use super::{Drawing, Result};
use crate::input::options::Bits;
use crate::model::floor::Floor;

/// Light, heavy, double and dashed lines. `█` is of any kind.
const KINDS: [&str; 4] = ["-|─│｜", "━┃╼╾╽╿", "═║", "┄┅┈┉╌╍┆┇┊┋╎╏"];

impl Drawing<'_> {
    /// Refuses such a grid if one kind of its lines may stand for doors, or if it may be a table. Some
    /// tables have a rule only under their headings, so that their rows fall on lines of posts too.
    pub fn refuse_lookalike(&self, floor: &Floor, bits: Bits) -> Result<()> {
        let has_every_line = floor.cells().iter().all(|&walls| walls == Walls::ALL);
        if has_every_line {
            self.expect_one_kind_of_line()?;
        }
        let is_row_of_numbers = |line: &Line<'_>| {
            let fields = line.between(self.grid.west, self.grid.east).split(|&mark| mark == '|');
            2 * fields.skip(1).filter_map(|field| number_in(&String::from_iter(field))).count()
                > self.grid.width()
        };
        if has_every_line && self.may_be_a_table(floor.size(), bits)
            || self.lines.iter().step_by(2).any(is_row_of_numbers)
        {
            let message = "this may be a table of numbers, and not a drawing of walls";
            return Err(self
                .error(&self.lines[1], self.grid.west, message)
                .help("if the numbers are a castle's cells, keep only those, and pass --no-header")
                .help("if they are the names of rooms, erase them"));
        }
        Ok(())
    }

    fn expect_one_kind_of_line(&self) -> Result<()> {
        let (grid, mut first) = (self.grid, None);
        for (y, line) in self.lines[..self.lines.len() - 1].iter().enumerate().skip(1) {
            for (x, typed) in line.typed().enumerate().take(grid.east).skip(grid.west + 1) {
                let is_wall = (x - grid.west).is_multiple_of(grid.pitch) == (y % 2 == 1);
                if is_wall
                    && let Some(kind) = KINDS.iter().find(|kind| kind.contains(typed))
                    && let other = *first.get_or_insert(typed)
                    && !kind.contains(other)
                {
                    let message =
                        format!("every line is drawn, in two kinds: `{other}` and `{typed}`");
                    let help =
                        "if one kind stands for doors, erase those lines; otherwise use one kind";
                    return Err(self.error(line, x, message).help(help));
                }
            }
        }
        Ok(())
    }

    /// Whether most cells hold a number, or all but the headings hold the numbers of a castle.
    fn may_be_a_table(&self, size: Size, bits: Bits) -> bool {
        let number = |cell| Some((cell, number_in(&self.text_in(cell))?));
        let (cells, numbers): (Vec<_>, Vec<_>) = size.positions().filter_map(number).unzip();
        // `castle draw` writes 1 into each room, and a table of 15s means the same castle.
        let are_labels = [1, 15].iter().any(|&label| numbers.iter().all(|&number| number == label))
            || numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
        let is_mostly_numbers = 2 * numbers.len() as u64 > size.cells();
        let is_castle_from = |first: Position| {
            let corner = Size::new(size.width + 1 - first.column, size.height + 1 - first.row);
            let inside = cells.iter().zip(&numbers).filter(|(cell, _)| cell.column >= first.column);
            let inside: Vec<_> =
                inside.map(|(_, &number)| u8::try_from(number).unwrap_or(u8::MAX)).collect();
            Floor::load(corner, &bits.to_contest(&inside)).is_ok()
        };
        // The first number may be a row's index.
        !are_labels
            && (is_mostly_numbers
                || [cells[0], cells[0].beyond(Side::East)].into_iter().any(is_castle_from))
    }
}

/// pandas writes 11 as `11.0` if its column has an empty cell.
fn number_in(text: &str) -> Option<u32> {
    text.trim().trim_end_matches(".0").parse().ok()
}
