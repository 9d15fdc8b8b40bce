//! Random castles, and the shapes that break solvers.
//!
//! Users rely on the same arguments producing the same bytes, so the order of random draws is fixed.

use std::collections::HashSet;

use castle::{Position, Side, Size, Wall};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// Each inner wall is present at random; the only kind that can exceed 250x250
    Random,
    /// One room, with one path between any two cells
    Maze,
    /// No inner walls
    Hall,
    /// Every wall is present, so each cell is a room
    Cells,
    /// One winding corridor
    Snake,
    /// Nested rooms
    Rings,
    /// A hall along the north side, with one room per column below it
    Comb,
}

impl Kind {
    /// Returns a function for [`crate::model::floor::for_each_row`] that says whether each
    /// inner wall is present.
    pub fn walls(self, size: Size, percent: u8, seed: u64) -> impl FnMut(Wall) -> bool {
        let mut random = Pcg32::new(seed, 0);
        let doors = if self == Self::Maze { dig_maze(size, &mut random) } else { HashSet::new() };
        let ring = move |Position { row, column }| {
            row.min(column).min(size.height - row + 1).min(size.width - column + 1)
        };
        move |wall @ Wall { cell, side }| match self {
            Self::Random => below(100, &mut random) < percent.into(),
            Self::Maze => !doors.contains(&wall),
            Self::Hall => false,
            Self::Cells => true,
            Self::Snake => {
                side == Side::South && cell.column != if cell.row % 2 == 1 { size.width } else { 1 }
            }
            Self::Rings => ring(cell) != ring(cell.beyond(side)),
            Self::Comb => (cell.row == 1) == (side == Side::South),
        }
    }
}

/// The doors, under both their names, of a random depth-first walk over every cell.
fn dig_maze(size: Size, random: &mut Pcg32) -> HashSet<Wall> {
    let mut path = vec![Position::new(1, 1)];
    let (mut visited, mut doors) = (HashSet::from([path[0]]), HashSet::new());
    while let Some(&cell) = path.last() {
        let mut ways = Side::ALL.map(|side| Wall { cell, side }.flipped()).to_vec();
        ways.retain(|way| size.contains(way.cell) && !visited.contains(&way.cell));
        if ways.is_empty() {
            path.pop();
        } else {
            let way = ways[below(ways.len(), random)];
            doors.extend([way, way.flipped()]);
            visited.insert(way.cell);
            path.push(way.cell);
        }
    }
    doors
}

/// A number below `bound`. The bias is under one part in 40 million for a bound up to 100, and
/// none for a power of two.
pub fn below(bound: usize, random: &mut Pcg32) -> usize {
    ((u64::from(random.next_u32()) * bound as u64) >> 32) as usize
}
