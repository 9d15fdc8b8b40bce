//! The problem's statement, implemented literally: remove each wall, and count again.
//!
//! It shares no code with the core, and is slow on purpose.

use crate::grid::Grid;

/// The four lines, each with its line end.
pub fn answer(grid: &Grid) -> String {
    let (map, sizes) = rooms(grid);
    let largest = sizes.iter().max().expect("a castle has a room");
    let (mut merged, mut wall) = (*largest, "none".to_owned());
    let mut altered = grid.clone();
    for column in 0..grid.width() {
        for row in (0..grid.height()).rev() {
            let north = (row > 0).then(|| ('N', 2, 8, row - 1, column));
            let east = (column + 1 < grid.width()).then_some(('E', 4, 1, row, column + 1));
            for (side, near, far, far_row, far_column) in north.into_iter().chain(east) {
                if map[row][column] == map[far_row][far_column] {
                    continue;
                }
                altered.0[row][column] -= near;
                altered.0[far_row][far_column] -= far;
                let size = fill(&altered, &mut blank(grid), row, column, 1);
                altered.0[row][column] += near;
                altered.0[far_row][far_column] += far;
                if size > merged {
                    (merged, wall) = (size, format!("{} {} {side}", row + 1, column + 1));
                }
            }
        }
    }
    format!("{}\n{largest}\n{merged}\n{wall}\n", sizes.len())
}

/// Each cell's room, numbered from 1 in reading order, and each room's size.
pub fn rooms(grid: &Grid) -> (Vec<Vec<usize>>, Vec<usize>) {
    let (mut map, mut sizes) = (blank(grid), Vec::new());
    for row in 0..grid.height() {
        for column in 0..grid.width() {
            if map[row][column] == 0 {
                sizes.push(fill(grid, &mut map, row, column, sizes.len() + 1));
            }
        }
    }
    (map, sizes)
}

fn blank(grid: &Grid) -> Vec<Vec<usize>> {
    vec![vec![0; grid.width()]; grid.height()]
}

fn fill(grid: &Grid, map: &mut [Vec<usize>], row: usize, column: usize, room: usize) -> usize {
    let (mut waiting, mut size) = (vec![(row, column)], 0);
    while let Some((row, column)) = waiting.pop() {
        if map[row][column] == 0 {
            map[row][column] = room;
            size += 1;
            for (wall, down, right) in [(1, 0, -1), (2, -1, 0), (4, 0, 1), (8, 1, 0)] {
                if grid.0[row][column] & wall == 0 {
                    waiting
                        .push((row.wrapping_add_signed(down), column.wrapping_add_signed(right)));
                }
            }
        }
    }
    size
}
