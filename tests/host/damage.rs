//! After one damaged character or line, the result is the same castle, the castle that is now drawn,
//! or an error.

use castle_cli::input::Options;
use castle_cli::model::floor::Floor;
use castle_cli::output::draw::{Layout, terminal};
use castle_cli::output::form::Form;
use castle_tests::grid::Grid;
use castle_tests::input::{converted, floor};
use castle_tests::shapes::{any_grid, seeded};
use proptest::prelude::*;
use proptest::sample::{Index, select};

pub fn floor_of(grid: &Grid) -> Floor {
    floor(grid.to_string().as_bytes(), Options::default()).unwrap()
}

/// A drawing's lines, and where its grid is.
#[derive(Clone, Debug)]
struct Drawing {
    grid: Grid,
    lines: Vec<String>,
    top: usize,
    west: usize,
    pitch: usize,
    is_hashes: bool,
}

fn any_drawing() -> impl Strategy<Value = Drawing> {
    (any_grid(4), 0..8_usize, 0..6_usize).prop_map(|(grid, style, indent)| {
        let right = floor_of(&grid);
        let ascii = converted(&right, Form::Ascii);
        let (text, pitch) = match style {
            0 => (converted(&right, Form::Hash), 4),
            1 => (ascii.replace('+', "o"), 4),
            7 => (terminal::render(&Layout::of(right).unwrap(), false), 4),
            pitch => (with_pitch(&ascii, pitch), pitch),
        };
        let lines = text.lines().map(|line| " ".repeat(indent) + line).collect();
        let top = usize::from(style == 7);
        Drawing { grid, lines, top, west: indent + 2 * top, pitch, is_hashes: style == 0 }
    })
}

pub fn with_pitch(drawing: &str, pitch: usize) -> String {
    let stretch = |(x, mark): (usize, char)| std::iter::repeat_n(mark, [1, pitch - 1, 0, 0][x % 4]);
    drawing
        .lines()
        .flat_map(|line| line.chars().enumerate().flat_map(stretch).chain(['\n']))
        .collect()
}

impl Drawing {
    fn read(&self) -> Option<Floor> {
        floor(self.lines.join("\n").as_bytes(), Options::default())
    }

    /// The castle that is drawn once `mark` is at line `y` and column `x`. It differs from the first
    /// one only if that character is a whole inner wall, and the mark is a wall or a door.
    fn after(&self, y: usize, x: usize, mark: char) -> Grid {
        let (y, x) = (y.wrapping_sub(self.top), x.wrapping_sub(self.west));
        Grid::from_fn(self.grid.width(), self.grid.height(), |row, column, is_east| {
            let is_hit = if is_east {
                (y, x) == (2 * row + 1, self.pitch * (column + 1))
            } else {
                self.pitch == 2 && (y, x) == (2 * row + 2, 2 * column + 1)
            };
            let walls = if self.is_hashes {
                "#"
            } else if is_east {
                "|│"
            } else {
                "-"
            };
            let is_door = mark == ' ' || self.is_hashes && mark == '|';
            let stood = self.grid.has(row, column, is_east);
            stood != (is_hit && if stood { is_door } else { walls.contains(mark) })
        })
    }
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn one_damaged_character_of_a_drawing(
        mut drawing in any_drawing(),
        (line, column) in any::<(Index, Index)>(),
        mark in select(&[' ', '|', '│', '-', '+', 'o', '#', '.', '!', 'l', '1', '=', '_', '/', 'é'][..]),
    ) {
        // An empty box of several rows that is 6 characters wide may have 1, 2 or 3 columns.
        let is_column = drawing.grid == Grid::from_fn(1, drawing.grid.height(), |_, _, _| false);
        let needs_a_ruler = is_column && drawing.grid.height() > 1 && drawing.pitch == 6;
        prop_assert_eq!(drawing.read(), (!needs_a_ruler).then(|| floor_of(&drawing.grid)));
        let y = line.index(drawing.lines.len());
        let mut marks: Vec<char> = drawing.lines[y].chars().collect();
        let x = column.index(marks.len());
        // Between the sizes that `draw` writes into two rooms, a dot is a path.
        let is_marked = |x: usize| marks.get(x).is_some_and(char::is_ascii_digit);
        let may_be_a_path = mark == '.' && is_marked(x.wrapping_sub(2)) && is_marked(x + 2);
        let is_a_name = "o1é".contains(mark) || is_marked(x.wrapping_sub(1)) || is_marked(x + 1);
        let right = drawing.after(y, x, if may_be_a_path || is_a_name { ' ' } else { mark });
        let same = drawing.after(y, x, mark);
        marks[x] = mark;
        drawing.lines[y] = marks.into_iter().collect();
        // A post in the middle of a one-cell top border draws two narrower cells.
        let is_split = drawing.grid.width() == 1 && "+o".contains(mark) && 2 * x == 2 * drawing.west + drawing.pitch;
        let is_right = |read: Floor| {
            read == floor_of(&right) || read == floor_of(&same) || is_split && y == drawing.top && read.size().width == 2
        };
        prop_assert!(drawing.read().is_none_or(is_right), "\n{}", drawing.lines.join("\n"));
    }

    #[test]
    fn one_damaged_line_of_a_drawing(
        mut drawing in any_drawing(),
        (damage, line, amount) in (0..6, any::<Index>(), any::<Index>()),
        junk in select(&["hello", "+", "|", "#", "o", "-----", "7 4", "1", "...", "| x", "+--", "//"][..]),
    ) {
        let line = line.get_mut(&mut drawing.lines);
        let cut = amount.index(line.chars().count());
        *line = match damage {
            0 => line.chars().take(cut).collect(),
            1 => line.chars().skip(cut + 1).collect(),
            2 => " ".repeat(amount.index(6)) + junk,
            3 => format!("{line}\n{line}"),
            4 => " ".repeat(amount.index(9) + 1) + line,
            _ => String::new(),
        };
        let is_right = |read| read == floor_of(&drawing.grid);
        prop_assert!(drawing.read().is_none_or(is_right), "\n{}", drawing.lines.join("\n"));
    }

    #[test]
    fn one_damaged_row_with_no_header(
        // In a castle of one column, a damaged row is a lone word, which is a title.
        grid in any_grid(5).prop_filter("one column", |grid| grid.width() > 1),
        (damage, row, cell) in (0..3, any::<Index>(), any::<Index>()),
        junk in select(&["#N/A", "###", "NaN", "l1", "[11", "=A1", "é", "--", "1.5", "16", "n a"][..]),
    ) {
        let mut rows: Vec<Vec<_>> = grid.0.iter().map(|row| row.iter().map(u8::to_string).collect()).collect();
        let (row, cell) = (row.get_mut(&mut rows), cell.index(grid.width()));
        match damage {
            0 => row[cell] = junk.into(),
            1 => row.insert(cell, junk.into()),
            _ => row.push(junk.into()),
        }
        let text = rows.iter().map(|row| row.join(",") + "\n").collect::<String>();
        let read = floor(text.as_bytes(), Options { no_header: true, ..Options::default() });
        prop_assert!(read.is_none_or(|read| read == floor_of(&grid)), "\n{}", text);
    }
}
