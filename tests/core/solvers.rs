//! Flood against sweep against the oracle.

use castle::{Limit, Plan, PlanOf, Sink, Size, SolveError, Solver, Sweep, SweepOf, Walls, Wide};
use castle_tests::grid::Grid;
use castle_tests::shapes::{self, BENCHMARK, any_grid, seeded};
use castle_tests::{oracle, solve};
use proptest::prelude::*;

/// One of each solver, used again and again, as a board uses its own.
#[derive(Default)]
struct Solvers(Plan, Sweep, PlanOf<50, 50, Wide>, SweepOf<50, 50, Wide>);

impl Solvers {
    #[track_caller]
    fn agree_with_the_oracle(&mut self, grid: &Grid) {
        let right = oracle::answer(grid);
        assert_eq!(solve::answer(&mut self.0, grid), right, "flood on {grid:?}");
        assert_eq!(solve::answer(&mut self.1, grid), right, "sweep on {grid:?}");
        assert_eq!(solve::answer(&mut self.2, grid), right, "wide flood on {grid:?}");
        assert_eq!(solve::answer(&mut self.3, grid), right, "wide sweep on {grid:?}");
    }
}

#[test]
fn the_oracle_returns_the_contests_answer() {
    let rows = [
        [11, 6, 11, 6, 3, 10, 6],
        [7, 9, 6, 13, 5, 15, 5],
        [1, 10, 12, 7, 13, 7, 5],
        [13, 11, 10, 8, 10, 12, 13],
    ];
    assert_eq!(oracle::answer(&Grid(rows.map(Vec::from).into())), castle_tests::SAMPLE_ANSWER);
}

#[test]
fn every_castle_up_to_3x4_and_4x3() {
    let mut solvers = Solvers::default();
    let sizes = (1..=4).flat_map(|width| (1..=4).map(move |height| (width, height)));
    let grids =
        sizes.filter(|&size| size != (4, 4)).flat_map(|(width, height)| Grid::all(width, height));
    assert_eq!(grids.inspect(|grid| solvers.agree_with_the_oracle(grid)).count(), 268_589);
}

#[test]
#[ignore = "takes minutes: `tests/run --long` runs it"]
fn every_castle_of_4x4() {
    let mut solvers = Solvers::default();
    assert_eq!(
        Grid::all(4, 4).inspect(|grid| solvers.agree_with_the_oracle(grid)).count(),
        1 << 24
    );
}

#[test]
fn a_rooms_size_is_not_mistaken_for_another_rooms_root() {
    // The first room's mark, 0 + 3 - 1, is the index of the second room's root.
    let grid = Grid(vec![vec![11, 6], vec![7, 13], vec![9, 14]]);
    assert_eq!(solve::answer(&mut Plan::new(), &grid), "2\n3\n6\n2 1 N\n");
}

#[test]
fn a_castle_dropped_halfway_leaves_nothing_behind() {
    let mut solvers = Solvers::default();
    let next = [Grid(vec![vec![15]]), BENCHMARK[1].grid(4, 4, 2)];
    for (dropped, next) in shapes::hard(9, 9, 1)
        .iter()
        .flat_map(|dropped| next.iter().map(move |next| (dropped, next)))
    {
        let (size, rows) = solve::rows(dropped);
        for sink in [&mut solvers.0 as &mut dyn Sink, &mut solvers.1] {
            sink.start(size).unwrap();
            rows[..5].iter().try_for_each(|row| sink.push_row(row)).unwrap();
        }
        solvers.agree_with_the_oracle(next);
    }
}

#[test]
fn hard_shapes_at_the_limits() {
    let mut solvers = Solvers::default();
    for (width, height) in [(50, 50), (49, 50), (50, 1), (1, 50), (50, 2), (2, 50), (50, 3), (9, 9)]
    {
        for grid in shapes::hard(width, height, 7) {
            solvers.agree_with_the_oracle(&grid);
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_castle_up_to_50x50(grid in any_grid(50)) {
        Solvers::default().agree_with_the_oracle(&grid);
    }
}

#[test]
fn flood_and_sweep_agree_on_many_middling_castles() {
    let (mut plan, mut sweep) = (Plan::new(), Sweep::new());
    for seed in 0..60_000_u16 {
        let [width, height, shape] = [seed % 23 + 5, seed % 19 + 4, seed % 2].map(usize::from);
        let grid = BENCHMARK[shape].grid(width, height, seed.into());
        assert_eq!(solve::answer(&mut sweep, &grid), solve::answer(&mut plan, &grid), "{grid:?}");
    }
}

#[test]
fn compact_tables_hold_their_largest_castles() {
    let mut wide = Box::new(PlanOf::<128, 255, Wide>::new());
    let (mut plan, mut sweep) = (PlanOf::<128, 128>::new(), SweepOf::<127, 255>::new());
    for grid in shapes::hard(128, 128, 1) {
        assert_eq!(solve::answer(&mut plan, &grid), solve::answer(&mut *wide, &grid));
    }
    for grid in shapes::hard(127, 255, 1) {
        assert_eq!(solve::answer(&mut sweep, &grid), solve::answer(&mut *wide, &grid));
    }
}

#[test]
#[ignore = "takes a minute: `tests/run --long` runs it"]
fn four_billion_cells_hold_their_counts() {
    let mut sweep = SweepOf::<1000, 4_000_000, Wide>::new();
    sweep.start(Size::new(1000, 4_000_000)).unwrap();
    // One hall, but for a closet in the south-east corner.
    let hall = Grid::from_fn(1000, 4, |row, column, is_east| {
        (row, column) == if is_east { (3, 998) } else { (2, 999) }
    });
    for (row, times) in hall.0.iter().zip([1, 3_999_997, 1, 1]) {
        (0..times).for_each(|_| sweep.push_numbers(row).unwrap());
    }
    assert_eq!(sweep.finish().unwrap().to_string(), "2\n3999999999\n4000000000\n4000000 999 E");
}

fn refuses_misuse<S: Solver>(mut solver: S) {
    let (closed, wrong_shape) = ([Walls::ALL; 3], SolveError::WrongShape);
    assert_eq!(solver.finish(), Err(wrong_shape));
    assert_eq!(solver.push_row(&[]), Err(wrong_shape));

    for (rows_before, len) in [(0, 3), (1, 1), (2, 2)] {
        solver.start(Size::new(2, 2)).unwrap();
        (0..rows_before).for_each(|_| solver.push_row(&closed[..2]).unwrap());
        assert_eq!(solver.push_row(&closed[..len]), Err(wrong_shape));
        assert_eq!(solver.push_row(&closed[..2]), Err(wrong_shape), "the castle is gone");
        assert_eq!(solver.finish(), Err(wrong_shape));
    }

    solver.start(Size::new(2, 2)).unwrap();
    for _ in 0..2 {
        assert_eq!(solver.finish(), Err(wrong_shape));
        solver.push_row(&closed[..2]).unwrap();
    }
    for _ in 0..2 {
        assert_eq!(solver.finish().unwrap().to_string(), "4\n1\n2\n2 1 N");
    }

    for (width, height) in [(0, 1), (1, 0), (51, 1), (1, 51), (258, 2), (u32::MAX, u32::MAX)] {
        let refusal = SolveError::OutOfRange(Limit(Size::new(50, 50)));
        assert_eq!(solver.start(Size::new(width, height)), Err(refusal));
        assert_eq!(solver.finish(), Err(wrong_shape), "the last castle's answer is gone");
    }
}

#[test]
fn misuse_is_an_error() {
    refuses_misuse(Plan::new());
    refuses_misuse(Sweep::new());
}

#[test]
fn no_limit_passes_four_billion_cells() {
    let limit = Limit(Size::new(100_000, 100_000));
    assert_eq!(limit.check(Size::new(100_000, 40_000)), Ok(()));
    let refusal = limit.check(Size::new(100_000, 40_001)).unwrap_err();
    assert!(refusal.to_string().ends_with("100000x100000 and 4000000000 cells"));
    assert_eq!(Limit(Size::new(100_000, 40_000)).to_string(), "100000x40000");
}
