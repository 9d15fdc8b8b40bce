//! Castles for testing a solution. Each is one that the statements allow: up to 50×50, with at least
//! two rooms. The same seed produces the same castles on every platform.

mod features;
mod full_size;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use castle::{Side, Size, Wall};
use rand_pcg::Pcg32;

use super::kind::{Kind, below};
use crate::model::floor::Floor;

/// A logic error should be exposed by a castle of at most this many cells.
const SMALL: u32 = 20;
/// How many random castles are made, from which those with the most features are picked.
const POOL: usize = 3000;
/// Further runs go to larger castles.
const MAX_SMALL_RUNS: usize = 10_000;
const SUITE_LEN: usize = 30;

/// The castle in the problem's statement.
pub fn sample() -> Floor {
    let rows = [
        [11, 6, 11, 6, 3, 10, 6],
        [7, 9, 6, 13, 5, 15, 5],
        [1, 10, 12, 7, 13, 7, 5],
        [13, 11, 10, 8, 10, 12, 13],
    ];
    Floor::load(Size::new(7, 4), rows.as_flattened()).expect("the sample is valid")
}

/// `runs` castles, smallest first, ending with the hard cases at full size.
pub fn for_stress(runs: usize, seed: u64) -> impl Iterator<Item = Floor> {
    let mut random = Pcg32::new(seed, 1);
    let mut hard = full_size::castles(&mut random);
    hard.truncate(runs.div_ceil(2));
    let rest = runs - hard.len();
    let small_runs = (rest - rest / 4).min(MAX_SMALL_RUNS);

    let mut small = covering(&mut random);
    small.truncate(small_runs);
    small.extend(small_castles(small_runs - small.len(), &mut random));
    small.sort_by_key(|floor| floor.size().cells());
    hard.sort_by_key(|floor| floor.size().cells());
    small.into_iter().chain(growing(rest - small_runs, random)).chain(hard)
}

/// A judge's tests, smallest first.
pub fn for_suite(seed: u64) -> Vec<Floor> {
    let mut random = Pcg32::new(seed, 1);
    let hard = full_size::castles(&mut random);
    let mut castles = [covering(&mut random), hard].concat();
    castles.truncate(SUITE_LEN);
    castles.extend(growing(SUITE_LEN - castles.len(), random));
    castles.sort_by_key(|floor| floor.size().cells());
    castles
}

/// A few small castles that together have every feature that occurs in a large random pool. They
/// are chosen by greedy set cover. The [`hemmed_in`] castles come first, since a pool may lack them.
fn covering(random: &mut Pcg32) -> Vec<Floor> {
    let pool = small_castles(POOL, random).into_iter().map(|floor| (features::of(&floor), floor));
    let (mut pool, mut picked): (Vec<(BTreeSet<_>, _)>, _) = (pool.collect(), hemmed_in().to_vec());
    // Of equally good castles the first, and so the smallest, is picked.
    while let Some(best) = pool.iter().min_by_key(|(features, _)| Reverse(features.len())) {
        let (covered, floor) = best.clone();
        picked.push(floor);
        pool.retain_mut(|(features, _)| {
            features.retain(|feature| !covered.contains(feature));
            !features.is_empty()
        });
    }
    picked
}

/// Castles with two rooms of two cells, in which a one-cell room touches the best wall's cells before
/// those rooms do. A program that records each cell behind a wall only once misses that wall.
///
/// The first two work in any order of search. The third is for a program that starts in the north-west
/// corner, records only cells that have no room yet, and then fills the rooms that it has recorded.
fn hemmed_in() -> [Floor; 3] {
    let across = [1, 3].map(|column| Wall::new(2, column, Side::East));
    let down = [1, 3].map(|row| Wall::new(row, 2, Side::South));
    let staggered = [Wall::new(1, 2, Side::South), Wall::new(2, 1, Side::South)];
    [(Size::new(4, 3), across), (Size::new(3, 4), down), (Size::new(2, 3), staggered)]
        .map(|(size, doors)| Floor::from_fn(size, |wall| !doors.contains(&wall)))
}

/// Random small castles, smallest first. Square sizes come most often, since they exercise the most.
fn small_castles(count: usize, random: &mut Pcg32) -> Vec<Floor> {
    let sizes = (1..=SMALL)
        .flat_map(|width| (1..=SMALL / width).map(move |height| Size::new(width, height)));
    let weighted =
        |size: Size| std::iter::repeat_n(size, size.width.min(size.height).pow(2) as usize);
    let mut sizes: Vec<Size> = sizes.filter(|size| size.cells() > 1).flat_map(weighted).collect();
    sizes.sort_by_key(|size| size.cells());
    (0..count).map(|index| any_castle(sizes[index * sizes.len() / count], random)).collect()
}

/// Random castles that grow from just above the small ones to full size.
fn growing(count: usize, mut random: Pcg32) -> impl Iterator<Item = Floor> {
    let sizes = (5..=50).flat_map(|width| (5..=50).map(move |height| Size::new(width, height)));
    let mut sizes: Vec<Size> = sizes.collect();
    sizes.sort_by_key(|size| size.cells());
    (0..count).map(move |index| any_castle(sizes[index * sizes.len() / count], &mut random))
}

/// A castle of two cells or more, with 30% to 80% of its inner walls present.
fn any_castle(size: Size, random: &mut Pcg32) -> Floor {
    let percent = [30, 45, 55, 65, 80][below(5, random)];
    random_castle(size, percent, random)
}

fn random_castle(size: Size, percent: u8, random: &mut Pcg32) -> Floor {
    loop {
        let floor =
            Floor::from_fn(size, Kind::Random.walls(size, percent, below(1 << 31, random) as u64));
        if floor.flood(|map| map.answer().rooms) != Ok(1) {
            return floor;
        }
    }
}
