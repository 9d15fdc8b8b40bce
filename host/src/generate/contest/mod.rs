//! Castles for testing a solution. Each is one that the statements allow: up to 50×50, with at least
//! two rooms. The same seed produces the same castles on every platform.

mod full_size;
mod small;

use castle::Size;
use rand_pcg::Pcg32;

use super::kind::{Kind, below};
use crate::model::floor::Floor;

/// A logic error should be exposed by a castle of at most this many cells.
const SMALL: u32 = 20;
/// Further runs go to larger castles.
const MAX_SMALL_RUNS: usize = 10_000;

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

    let mut small = small::castles();
    small.truncate(small_runs);
    small.extend(small_castles(small_runs - small.len(), &mut random));
    small.sort_by_key(|floor| floor.size().cells());
    hard.sort_by_key(|floor| floor.size().cells());
    small.into_iter().chain(growing(rest - small_runs, random)).chain(hard)
}

/// A judge's 30 tests, smallest first.
pub fn for_suite(seed: u64) -> Vec<Floor> {
    let mut random = Pcg32::new(seed, 1);
    let mut castles = [small::castles(), full_size::castles(&mut random)].concat();
    castles.sort_by_key(|floor| floor.size().cells());
    castles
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
