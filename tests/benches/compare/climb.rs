//! Searches for the 50×50 castles on which the flood takes the most Cortex-M0 instructions, by hill
//! climbing on the count. The slowest ones go to `tests/slowest`.

use std::cmp::Reverse;

use castle_tests::grid::Grid;
use castle_tests::meter::{FloodMeter, Steps};
use castle_tests::{root, shapes};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

const SIDE: usize = 50;
/// How many of the slowest starting castles are climbed from.
const STARTS: usize = 3;
const PATCH_STEPS: usize = 600;
const WALL_STEPS: usize = 10_000;

/// The count to maximise.
type Goal = fn(Steps) -> usize;

struct Climber {
    meter: FloodMeter,
    random: TestRng,
    goal: Goal,
}

pub fn run() {
    search("flood", FloodMeter::in_one_call(), |flood| flood.total);
    search("steps", FloodMeter::in_steps(), |steps| steps.total);
    search("one_step", FloodMeter::in_steps(), |steps| steps.longest);
}

fn search(name: &str, meter: FloodMeter, goal: Goal) {
    let random = TestRng::from_seed(RngAlgorithm::XorShift, &[94; 16]);
    let mut climber = Climber { meter, random, goal };
    let mut starts = [shapes::slowest().into(), shapes::hard(SIDE, SIDE, 0)].concat();
    starts.extend((0..500).map(|_| climber.tiling()));
    starts.sort_by_cached_key(|grid| Reverse(climber.cost(grid)));
    starts.dedup();

    let summits = starts.into_iter().take(STARTS).map(|start| {
        let from = climber.cost(&start);
        let patched = climber.climb_by_patches(start);
        let (cost, grid) = climber.climb_by_walls(patched);
        println!("{name}: from {from} to {cost} instructions");
        (cost, grid)
    });
    let (_, slowest) = summits.max_by_key(|&(cost, _)| cost).expect("there is a start");
    let file = root().join(format!("tests/slowest/{name}.in"));
    std::fs::write(file, slowest.to_string()).expect("it is writable");
}

impl Climber {
    fn below(&mut self, bound: usize) -> usize {
        self.random.next_u32() as usize % bound
    }

    fn cost(&mut self, grid: &Grid) -> usize {
        (self.goal)(self.meter.flood(grid))
    }

    /// A random tile of up to 4×4 cells, repeated.
    fn tiling(&mut self) -> Grid {
        let (width, height, walls) = (self.below(4) + 1, self.below(4) + 1, self.random.next_u32());
        Grid::from_fn(SIDE, SIDE, |row, column, is_east| {
            walls >> (row % height * 8 + column % width * 2 + usize::from(is_east)) & 1 == 1
        })
    }

    /// Large steps, which cross the plateaus that single walls cannot: each tiles a rectangle.
    fn climb_by_patches(&mut self, mut grid: Grid) -> Grid {
        let mut cost = self.cost(&grid);
        for _ in 0..PATCH_STEPS {
            let [rows, columns] = [(); 2].map(|()| {
                let (middle, reach) = (self.below(SIDE), self.below(SIDE).pow(2) / SIDE);
                middle.saturating_sub(reach)..=middle + reach
            });
            let patch = self.tiling();
            let patched = Grid::from_fn(SIDE, SIDE, |row, column, is_east| {
                let is_inside = rows.contains(&row) && columns.contains(&column);
                if is_inside { &patch } else { &grid }.has(row, column, is_east)
            });
            let patched_cost = self.cost(&patched);
            if patched_cost >= cost {
                (cost, grid) = (patched_cost, patched);
            }
        }
        grid
    }

    /// Small steps: each builds or removes one wall.
    fn climb_by_walls(&mut self, mut grid: Grid) -> (usize, Grid) {
        let mut cost = self.cost(&grid);
        for _ in 0..WALL_STEPS {
            let (along, across, is_east) =
                (self.below(SIDE), self.below(SIDE - 1), self.below(2) == 0);
            let (row, column) = if is_east { (along, across) } else { (across, along) };
            let changed_cost = (self.goal)(self.meter.toggle(row, column, is_east));
            if changed_cost >= cost {
                cost = changed_cost;
                grid = Grid::from_fn(SIDE, SIDE, |r, c, e| {
                    grid.has(r, c, e) != ((r, c, e) == (row, column, is_east))
                });
            } else {
                self.meter.toggle(row, column, is_east);
            }
        }
        (cost, grid)
    }
}
