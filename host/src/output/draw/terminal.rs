//! The picture in box-drawing characters. A cell is four characters wide and two lines high.

use std::fmt::Write;

use anstyle::{Ansi256Color, Style};
use castle::{Position, Side, Size, Wall};

use super::layout::{COLOURS, Layout};

/// Black text on pale backgrounds is legible on both light and dark terminals.
const FLOORS: [u8; COLOURS] = [153, 223, 157, 183, 229, 252];
const INK: Ansi256Color = Ansi256Color(16);
const ALARM: Ansi256Color = Ansi256Color(160);
/// The wall to remove.
const BREACH: char = '█';
/// Indexed by the walls that meet at a post, summed in the same way as in a cell's number.
const POSTS: [char; 16] =
    [' ', '╴', '╵', '┘', '╶', '─', '└', '┴', '╷', '┐', '│', '┤', '┌', '┬', '├', '┼'];

pub fn render(layout: &Layout, coloured: bool) -> String {
    let Size { width, height } = layout.survey.size;
    let mut marks: Vec<Vec<char>> =
        (0..=2 * height).map(|y| (0..=4 * width).map(|x| mark(layout, x, y)).collect()).collect();
    for label in &layout.labels {
        let text = layout.survey.rooms[label.room].size.to_string();
        let middle = 4 * (label.first.column - 1) + 2 * label.cells;
        let line = &mut marks[2 * label.first.row as usize - 1][middle as usize - text.len() / 2..];
        line.iter_mut().zip(text.chars()).for_each(|(mark, digit)| *mark = digit);
    }

    let alarm = if coloured { ALARM.on_default() } else { Style::new() };
    let best = layout.best().map(|wall| wall.cell);
    let margin = height.to_string().len() + 1;
    let numbers = (1..=width).fold(String::new(), |line, column| format!("{line} {column:^3}"));
    let mut out = format!("{:margin$}{}\n", "", numbers.trim_end());
    for (y, line) in (0..).zip(&marks) {
        let row = (y % 2 == 1).then_some(y / 2 + 1);
        let number = row.map(|row| format!("{row} ")).unwrap_or_default();
        let _ = write!(out, "{number:>margin$}");
        let mut current = Style::new();
        for (x, &mark) in (0..).zip(line) {
            let style = if coloured { style(layout, mark, x, y) } else { current };
            if style != current {
                let _ = write!(out, "{style}");
                current = style;
            }
            out.push(mark);
        }
        // Markers in the margins help to find the wall in a large castle.
        let _ = match best {
            Some(cell) if Some(cell.row) == row => writeln!(out, "{current:#} {alarm}◀{alarm:#}"),
            _ => writeln!(out, "{current:#}"),
        };
    }

    let Some([rooms, wall]) = layout.caption() else { return out };
    let _ = match best {
        Some(cell) => {
            let indent = margin + 4 * cell.column as usize - 2;
            writeln!(
                out,
                "{:indent$}{alarm}▲{alarm:#}\n{rooms}\n{alarm}{BREACH}{alarm:#} {wall}",
                ""
            )
        }
        None => writeln!(out, "{rooms}\n{wall}"),
    };
    out
}

/// The cell that a character is in. Walls and posts go with the cell to their south-east.
fn cell_at(x: u32, y: u32) -> Position {
    Position::new(y / 2 + 1, x / 4 + 1)
}

fn mark(layout: &Layout, x: u32, y: u32) -> char {
    let (cell, size) = (cell_at(x, y), layout.survey.size);
    let stands = |cell, side| {
        let wall = Wall { cell, side };
        (size.contains(cell) || size.contains(wall.flipped().cell)) && layout.floor.has(wall)
    };
    let wall = |side, line| match (layout.is_best(Wall { cell, side }), stands(cell, side)) {
        (true, _) => BREACH,
        (false, true) => line,
        (false, false) => ' ',
    };
    match (x.is_multiple_of(4), y.is_multiple_of(2)) {
        (true, true) => {
            let arms = [
                stands(cell.beyond(Side::West), Side::North),
                stands(cell.beyond(Side::North), Side::West),
                stands(cell, Side::North),
                stands(cell, Side::West),
            ];
            POSTS[arms.iter().rev().fold(0, |index, &arm| 2 * index + usize::from(arm))]
        }
        (true, false) => wall(Side::West, '│'),
        (false, true) => wall(Side::North, '─'),
        (false, false) => ' ',
    }
}

/// A character has a room's colour if that room lies all around it, and is on white otherwise.
fn style(layout: &Layout, mark: char, x: u32, y: u32) -> Style {
    let room = |x, y| layout.survey.room_at(cell_at(x, y)).map(|room| room.id - 1);
    let (west, north) = (x.checked_sub(1), y.checked_sub(1));
    let around = [(west, north), (west, Some(y)), (Some(x), north)];
    let room =
        room(x, y).filter(|&own| around.iter().all(|&(x, y)| (|| room(x?, y?))() == Some(own)));
    let floor = Ansi256Color(room.map_or(231, |room| FLOORS[layout.colours[room]]));
    if mark == BREACH { ALARM.on(floor) } else { INK.on(floor) }
}
