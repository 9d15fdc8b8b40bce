//! Castles at the limits, which expose deep recursion, small arrays and mistakes at the border.

use castle::{Position, Side, Size, Wall};
use rand_pcg::Pcg32;

use super::random_castle;
use crate::generate::kind::{Kind, below};
use crate::model::floor::Floor;

const FULL: Size = Size::new(50, 50);

/// The ones that catch the most mistakes come first.
pub fn castles(random: &mut Pcg32) -> Vec<Floor> {
    let seed = below(1 << 31, random) as u64;
    let kind = |kind: Kind| kind.walls(FULL, 0, seed);
    let mut snake = kind(Kind::Snake);
    vec![
        // The deepest recursion, whichever side is tried first: one corridor through all cells but one.
        with_closet(50, 1, kind(Kind::Snake)),
        // The most rooms, and every wall ties.
        Floor::from_fn(FULL, kind(Kind::Cells)),
        // The longest queue, the largest room, and an answer in the last row.
        with_closet(50, 50, kind(Kind::Hall)),
        random_castle(Size::new(50, 1), 40, random),
        random_castle(Size::new(1, 50), 40, random),
        random_castle(FULL, 50, random),
        // The answer is in the last column, and between two of the last rooms to be found.
        Floor::from_fn(FULL, |wall| {
            ![47, 49].map(|row| Wall::new(row, 50, Side::South)).contains(&wall)
        }),
        // A corridor that runs north and south, and an answer in the first row.
        with_closet(1, 50, move |wall| snake(transposed(wall))),
        farthest_tie(),
        // Rooms of 2×2, which tie everywhere and have cycles.
        Floor::from_fn(FULL, |Wall { cell, side }| {
            (if side == Side::East { cell.column } else { cell.row }) % 2 == 0
        }),
        // Turns in every direction, and walls inside one room.
        with_closet(26, 37, kind(Kind::Maze)),
        // Two halves that make the whole castle.
        Floor::from_fn(FULL, |wall| wall.side == Side::South && wall.cell.row == 25),
        opposite_borders(),
        Floor::from_fn(FULL, kind(Kind::Rings)),
        random_castle(Size::new(50, 49), 25, random),
        random_castle(Size::new(49, 50), 75, random),
        random_castle(Size::new(50, 13), 55, random),
        random_castle(Size::new(13, 50), 55, random),
    ]
}

/// The answer, `1 1 E`, ties only with `50 2 N`. So a program fails if it ranks walls by one number in
/// which a column counts for fewer than 50 rows.
fn farthest_tie() -> Floor {
    let doors = [(1, 1, Side::South), (1, 2, Side::East), (49, 2, Side::East), (50, 2, Side::East)];
    let doors = doors.map(|(row, column, side)| Wall::new(row, column, side));
    Floor::from_fn(Size::new(3, 50), |wall| !doors.contains(&wall))
}

/// One large room runs along the north and west borders, and another along the south and east ones.
/// Every other cell is a closet, as are the two corners between them. So the rooms meet only for a program
/// that looks across a border, whether it stores rows or columns, even in an array of exactly 50×50.
fn opposite_borders() -> Floor {
    // Which of the two rooms' borders a cell is on.
    let borders = |Position { row, column }| [row.min(column) == 1, row.max(column) == 50];
    Floor::from_fn(FULL, |wall| {
        let [near, far] = [wall.cell, wall.flipped().cell].map(borders);
        near != far || near == [false; 2]
    })
}

/// A full-size castle in which one cell has all four walls.
fn with_closet(row: u32, column: u32, mut stands: impl FnMut(Wall) -> bool) -> Floor {
    let closet = Position::new(row, column);
    Floor::from_fn(FULL, |wall| stands(wall) || [wall.cell, wall.flipped().cell].contains(&closet))
}

fn transposed(Wall { cell, side }: Wall) -> Wall {
    Wall::new(cell.column, cell.row, if side == Side::East { Side::South } else { Side::East })
}
