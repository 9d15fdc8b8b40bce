//! The error for a line that is off the grid, and its remedies.

use std::fmt::Display;

use super::line::Line;
use super::{Drawing, LEAVE_OUT};
use crate::input::advice::SAVE_AS_UTF8;
use crate::report::diagnostic::Diagnostic;

pub const EQUAL_WIDTHS: &str =
    "make all cells equally wide, with the corners and walls under one another";
pub const ONLY_WALLS: &str =
    "make all cells equally wide, and erase any line that is not a wall, such as a path";
pub const TWO_LINES: &str =
    "make each cell 2 lines high: lines of corners alternate with rows of cells";
pub const WHOLE_WALL: &str = "draw all of the wall, or erase all of it for a door";
pub const RECTANGLE: &str = "a castle is a rectangle: make each line start at the west border and \
    end at the east border, and move any legend below the drawing";
pub const EVERY_POST: &str = "draw a `#` at each corner of every cell";
pub const NUMBER_EACH: &str =
    "make all cells equally wide, and put one number over the middle of each";

pub const ADD_A_RULER: &str = "to show how wide the cells are, add a ruler above the drawing: each \
    column's number, or its last digit, over the middle of its cell";

impl Drawing<'_> {
    /// An error about the grid. A ruler and `//` follow its remedy only where they could help.
    pub fn off_grid(
        &self,
        line: &Line<'_>,
        column: usize,
        message: impl Display,
        remedy: &str,
    ) -> Diagnostic {
        let (grid, error) = (self.grid, self.error(line, column, message));
        if let Some(advice) = self.advice_on_characters(line) {
            return error.help(advice);
        }
        let indent = "if this is a row's number, the drawing has lost its indentation";
        let indent = (column > grid.west && line.at(grid.west).is_ascii_digit()).then_some(indent);

        let so_far = &self.lines[..self.lines.partition_point(|other| other.number <= line.number)];
        let spacing = grid.spacing(so_far);
        let may_fit_other_width =
            spacing > 1 && (spacing != grid.pitch || !self.is_width_evident());
        let width = if grid.is_hashes() {
            Some("a cell made of `#` is always 4 characters wide, as in `castle convert --to hash`")
        } else {
            (may_fit_other_width && !self.has_ruler).then_some(ADD_A_RULER)
        };
        // Text around a castle is taken for part of it only if the castle seems to go on below a border.
        let mut inner = so_far.iter().take(self.lines.len() - 1).skip(1);
        let leave_out = inner.any(|line| grid.has_every_wall(line)).then_some(LEAVE_OUT);
        error.help_if(indent).help(remedy).help_if(width).help_if(leave_out)
    }

    /// Advice on characters that shift a line's columns, although it looks right in an editor.
    pub fn advice_on_characters(&self, line: &Line<'_>) -> Option<&'static str> {
        // A tab beyond the east border, or after the line's last mark, shifts no wall.
        let tabs = |line: &Line<'_>| {
            let last_mark = line.symbols.iter().rposition(|&symbol| symbol != ' ').unwrap_or(0);
            line.typed().take(last_mark.min(self.grid.east)).filter(|&typed| typed == '\t').count()
        };
        // Tabs that indent every line alike do no harm.
        if tabs(line) != tabs(&self.lines[0]) {
            return Some("use spaces in place of tabs: a tab counts as one character");
        }
        line.text.contains(char::REPLACEMENT_CHARACTER).then_some(SAVE_AS_UTF8)
    }
}
