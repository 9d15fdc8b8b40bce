//! A castle that is pushed row by row is checked as `load` checks it.

use castle::{
    Cause, CheckedRow, LoadError, Plan, PlanOf, Reader, Side, Sink, Size, SlicePlan, SolveError,
    Solver, Sweep, SweepOf, Wall, Walls, Wide,
};
use castle_tests::grid::Grid;
use castle_tests::shapes::{damaged_grid, seeded};
use castle_tests::{SAMPLE, SAMPLE_ANSWER, oracle, solve};
use proptest::prelude::*;

fn push_rows(sink: &mut impl Sink, grid: &Grid) -> Result<(), SolveError> {
    let (size, rows) = solve::rows(grid);
    sink.start(size)?;
    rows.iter().try_for_each(|row| sink.push_row(row))
}

/// The error from pushing the rows, which every kind of plan and sweep must agree on.
#[track_caller]
fn refusal(grid: &Grid) -> Option<SolveError> {
    fn by(mut solver: impl Solver, grid: &Grid) -> Option<SolveError> {
        let error = push_rows(&mut solver, grid).err();
        assert_eq!(solver.finish().is_err(), error.is_some());
        error
    }
    let error = by(Plan::new(), grid);
    assert_eq!(by(PlanOf::<7, 7, Wide>::new(), grid), error);
    assert_eq!(by(Sweep::new(), grid), error);
    assert_eq!(by(SweepOf::<7, 7, Wide>::new(), grid), error);
    assert_eq!(push_rows(&mut SlicePlan::new(&mut [u16::MAX; 49]), grid).err(), error);
    error
}

#[test]
fn a_scan_of_only_east_and_south_walls_is_refused() {
    let mut grid = Grid::parse(SAMPLE);
    grid.0.iter_mut().flatten().for_each(|cell| *cell &= Side::East as u8 | Side::South as u8);
    let error = refusal(&grid).unwrap();
    assert_eq!(error, SolveError::MissingWall(Wall::new(1, 1, Side::West)));
    assert!(error.to_string().starts_with("cell (1, 1) lacks the west wall"), "{error}");
}

#[test]
fn each_of_the_samples_112_one_bit_errors_is_refused_and_its_wall_named() {
    for cell in Size::new(7, 4).positions() {
        for side in Side::ALL {
            let (mut grid, wall) = (Grid::parse(SAMPLE), Wall { cell, side });
            let number = &mut grid.0[cell.row as usize - 1][cell.column as usize - 1];
            *number ^= side as u8;
            let missing = if *number & side as u8 == 0 { wall } else { wall.flipped() };
            assert_eq!(refusal(&grid), Some(SolveError::MissingWall(missing)));
        }
    }
}

#[test]
fn rows_that_follow_a_readers_are_checked_against_them() {
    fn finish(mut solver: impl Solver, last_row: [u8; 7]) -> Result<String, SolveError> {
        let (mut reader, mut text) =
            (Reader::new(), SAMPLE.rsplit_once("13 11").unwrap().0.as_bytes());
        while reader.feed(&mut text, &mut solver).unwrap().is_some() {}
        solver.push_row(&last_row.map(|number| Walls::try_from(number).unwrap()))?;
        Ok(format!("{}\n", solver.finish()?))
    }
    for (last_row, result) in [
        ([13, 11, 10, 8, 10, 12, 13], Ok(SAMPLE_ANSWER.into())),
        ([13, 9, 10, 8, 10, 12, 13], Err(SolveError::MissingWall(Wall::new(4, 2, Side::North)))),
    ] {
        assert_eq!(finish(Plan::new(), last_row), result);
        assert_eq!(finish(Sweep::new(), last_row), result);
    }
}

/// A user's sink, which keeps a copy of each row and hands everything on.
struct Forwarding<S> {
    inner: S,
    rows: Vec<Vec<Walls>>,
}

impl<S: Sink> Sink for Forwarding<S> {
    fn start(&mut self, size: Size) -> Result<(), SolveError> {
        self.inner.start(size)
    }

    fn push_row(&mut self, _: &[Walls]) -> Result<(), SolveError> {
        panic!("a reader calls push_checked");
    }

    fn push_checked(&mut self, row: CheckedRow<'_>) -> Result<(), SolveError> {
        self.rows.push(row.cells().into());
        self.inner.push_checked(row)
    }
}

/// Reads a castle through a [`Forwarding`], goes on after any error, and returns the solver's answer.
fn forwarded(inner: impl Solver, grid: &Grid) -> Option<String> {
    let (mut reader, mut sink) = (Reader::new(), Forwarding { inner, rows: Vec::new() });
    grid.to_string().bytes().for_each(|byte| _ = reader.push(byte, &mut sink));
    let mut checking = Plan::new();
    checking.start(solve::size(grid)).unwrap();
    assert_eq!(sink.rows.iter().try_for_each(|row| checking.push_row(row)), Ok(()));
    Some(format!("{}\n", sink.inner.finish().ok()?))
}

#[test]
fn a_sink_never_gets_a_row_with_a_one_sided_wall() {
    assert_eq!(forwarded(Plan::new(), &Grid(vec![vec![11, 15]])), None);
}

#[test]
fn a_lenient_row_gains_only_the_walls_that_come_before_each_cell() {
    for (mut row, mended) in [([11, 15], [11, 15]), ([15, 0], [15, 15]), ([0, 0], [11, 14])] {
        let mut sweep = Sweep::new();
        sweep.start(Size::new(2, 1)).unwrap();
        sweep.push_numbers_lenient(&mut row, |_, _| {}).unwrap();
        assert_eq!(row, mended);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_sink_that_forwards_checked_rows_gets_only_valid_ones_and_the_right_answer(grid in damaged_grid(7)) {
        let is_valid = Plan::new().load(solve::size(&grid), &grid.0.concat()).is_ok();
        let right = is_valid.then(|| oracle::answer(&grid));
        prop_assert_eq!(&forwarded(Plan::new(), &grid), &right);
        prop_assert_eq!(forwarded(Sweep::new(), &grid), right);
    }

    #[test]
    fn rows_are_refused_and_mended_as_load_does_it(grid in damaged_grid(7)) {
        let (size, cells) = (solve::size(&grid), grid.0.concat());
        let (mut loaded, mut plan, mut sweep) = (Plan::new(), Plan::new(), Sweep::new());
        let strict = loaded.load(size, &cells);
        plan.start(size).unwrap();
        sweep.start(size).unwrap();
        prop_assert_eq!(grid.0.iter().try_for_each(|row| plan.push_numbers(row)), strict);
        prop_assert_eq!(grid.0.iter().try_for_each(|row| sweep.push_numbers(row)), strict);
        prop_assert_eq!([plan.finish(), sweep.finish()], [loaded.finish(); 2]);

        if cells.iter().all(|&cell| cell < 16) {
            let missing = strict.err().map(|LoadError { cause, .. }| match cause {
                Cause::OpenBorder(wall) => wall,
                Cause::OneSidedWall(wall) => wall.flipped(),
                other => panic!("{other}"),
            });
            prop_assert_eq!(refusal(&grid), missing.map(SolveError::MissingWall));
        }

        let (mut first, mut mended) = (None, 0);
        sweep.start(size).unwrap();
        let lenient = grid.0.iter().try_for_each(|row| {
            sweep.push_numbers_lenient(&mut row.clone(), |fault, walls| (first, mended) = (first.or(Some(fault)), mended + walls))
        });
        prop_assert_eq!(lenient.map(|()| mended), loaded.load_lenient(size, &cells));
        prop_assert_eq!((first.or(lenient.err()), sweep.finish()), (strict.err(), loaded.finish()));
    }
}
