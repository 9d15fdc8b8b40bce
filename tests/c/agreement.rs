//! Every way in accepts and refuses the same castles: `push_row`, `load`, `Reader`, C and the command.

use castle::{Cause, Plan, Sink, Solver, Sweep, Walls};
use castle_cli::input::Options;
use castle_tests::command::{castle, shell};
use castle_tests::grid::Grid;
use castle_tests::input::floor_and_messages;
use castle_tests::shapes::{damaged_grid, seeded};
use castle_tests::{SAMPLE, c, oracle, solve};
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::TestRunner;
use tempfile::TempDir;

fn answer_by_rows(mut solver: impl Solver, grid: &Grid) -> Option<String> {
    solver.start(solve::size(grid)).unwrap();
    for row in &grid.0 {
        let row: Option<Vec<_>> = row.iter().map(|&number| Walls::from_bits(number)).collect();
        // An error is ignored on purpose: `finish` must still give no answer.
        _ = Sink::push_row(&mut solver, &row?);
    }
    Some(format!("{}\n", solver.finish().ok()?))
}

/// What `verdicts.c` must print for one call.
fn line_from_c(verdict: &Result<String, Cause>) -> String {
    match verdict {
        Ok(answer) => format!("0: {}\n", answer.trim_end().replace('\n', " ")),
        Err(Cause::CellTooLarge(cell)) => format!("5: 0 0 0 {} {} -\n", cell.row, cell.column),
        Err(Cause::OpenBorder(wall)) => format!("6: 0 0 0 {wall}\n"),
        Err(Cause::OneSidedWall(wall)) => format!("7: 0 0 0 {wall}\n"),
        Err(other) => panic!("{other}"),
    }
}

/// The command on a castle too large to store: the same one, with closets below it.
fn expect_the_same_when_streamed(grid: &Grid, is_valid: bool) {
    let tall = Grid([grid.0.clone(), vec![vec![15; grid.width()]; 250]].concat());
    let run = castle("", tall.to_string()).says(i32::from(!is_valid), &[]);
    let rooms = is_valid.then(|| oracle::rooms(&tall).1.len().to_string());
    assert_eq!(run.out.lines().next(), rooms.as_deref());
}

#[test]
#[ignore = "needs CMake: tests/run runs it"]
fn every_way_in_accepts_and_refuses_the_same_castles() {
    let (mut runner, strategy) = (TestRunner::new(seeded(0)), damaged_grid(9));
    let mut grids = vec![Grid::parse(SAMPLE)];
    grids.extend((0..3000).map(|_| strategy.new_tree(&mut runner).unwrap().current()));

    let (mut plan, mut from_c, mut accepted) = (Plan::new(), String::new(), 0);
    for (index, grid) in grids.iter().enumerate() {
        let loaded = plan.load(solve::size(grid), &grid.0.concat()).map_err(|error| error.cause);
        let verdict = loaded.map(|()| oracle::answer(grid));
        accepted += usize::from(verdict.is_ok());
        from_c += &line_from_c(&verdict).repeat(2);

        let text = grid.to_string();
        assert_eq!(plan.parse(text.as_bytes()).map_err(|error| error.cause), loaded, "{grid:?}");
        assert_eq!(answer_by_rows(Plan::new(), grid), verdict.clone().ok(), "{grid:?}");
        assert_eq!(answer_by_rows(Sweep::new(), grid), verdict.clone().ok(), "{grid:?}");
        let (floor, _) = floor_and_messages(text.as_bytes(), Options::default());
        let answer = floor.map(|floor| format!("{}\n", floor.sweep().unwrap()));
        assert_eq!(answer, verdict.ok(), "{grid:?}");
        if index < 200 {
            expect_the_same_when_streamed(grid, loaded.is_ok());
        }
    }
    assert!((600..1500).contains(&accepted), "{accepted} were accepted");

    let folder = TempDir::new().unwrap();
    let app = c::build("verdicts.c", folder.path(), "host", "");
    std::fs::write(folder.path().join("in"), grids.iter().map(Grid::to_string).collect::<String>())
        .unwrap();
    assert_eq!(shell(&format!("'{}' <in", app.display()), folder.path()).quiet(), from_c);
}
