//! A grid with every line drawn reads as a castle of one-cell rooms, but may mean something else.

use castle::{Size, Walls};

use super::{Drawing, Result};
use crate::input::options::Bits;
use crate::model::floor::Floor;

/// Light, heavy, double and dashed lines. `█` is of any kind.
const KINDS: [&str; 4] = ["-|─│｜", "━┃╼╾╽╿", "═║", "┄┅┈┉╌╍┆┇┊┋╎╏"];

impl Drawing<'_> {
    /// Refuses such a grid if one kind of its lines may stand for doors, or if it may be a table.
    pub fn refuse_lookalike(&self, floor: &Floor, bits: Bits) -> Result<()> {
        if floor.cells().iter().any(|&walls| walls != Walls::ALL) {
            return Ok(());
        }
        self.expect_one_kind_of_line()?;
        if self.may_be_a_table(floor.size(), bits) {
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
        let number = |cell| Some((cell, self.text_in(cell).parse::<u32>().ok()?));
        let (cells, numbers): (Vec<_>, Vec<_>) = size.positions().filter_map(number).unzip();
        // `castle draw` writes 1 into each room, and a table of 15s means the same castle.
        let are_labels = [1, 15].iter().any(|&label| numbers.iter().all(|&number| number == label))
            || numbers.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
        let is_mostly_numbers = 2 * numbers.len() as u64 > size.cells();
        let is_castle_under_headings = || {
            let corner =
                Size::new(size.width + 1 - cells[0].column, size.height + 1 - cells[0].row);
            let numbers: Vec<_> =
                numbers.iter().map(|&number| number.try_into().unwrap_or(u8::MAX)).collect();
            Floor::load(corner, &bits.to_contest(&numbers)).is_ok()
        };
        !are_labels && (is_mostly_numbers || is_castle_under_headings())
    }
}
