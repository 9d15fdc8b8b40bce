//! Any walls: flood, sweep and the oracle agree.
#![no_main]

use castle::{Plan, PlanOf, Sweep, Wide};
use castle_tests::grid::Grid;
use castle_tests::{oracle, solve};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [width, walls @ ..] = data else { return };
    let width = usize::from(width % 50) + 1;
    let height = (4 * walls.len() / width).clamp(1, 50);
    let mut bits = walls.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
    let grid = Grid::from_fn(width, height, |_, _, _| bits.next().unwrap_or(true));

    let right = oracle::answer(&grid);
    assert_eq!(solve::answer(&mut Plan::new(), &grid), right);
    assert_eq!(solve::answer(&mut PlanOf::<50, 50, Wide>::new(), &grid), right);
    assert_eq!(solve::answer(&mut Sweep::new(), &grid), right);
});
