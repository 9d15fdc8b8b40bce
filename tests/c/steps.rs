//! `castle_solve_step` under Valgrind, through seeded sequences of calls. `steps.c` makes the calls.

use std::fmt::Write;

use castle::{Plan, Side, Size};
use castle_tests::command::shell;
use castle_tests::grid::Grid;
use castle_tests::shapes::{self, BENCHMARK};
use castle_tests::{SAMPLE, c, oracle};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use tempfile::TempDir;

const NOT_SOLVED: u8 = 10;
const HEADER_WORDS: usize = 3;
const PROGRESS_WORDS: usize = 13;

/// Writes the commands for `steps.c`, and what it must print.
struct Script {
    commands: String,
    expected: String,
    grid: Grid,
    /// The steps that this castle takes, by the Rust library.
    steps_needed: usize,
    steps_taken: usize,
    is_solved: bool,
    answer: String,
}

impl Script {
    fn new() -> Self {
        let (commands, expected, answer) = Default::default();
        let grid = Grid(vec![vec![15]]);
        Self { commands, expected, grid, steps_needed: 0, steps_taken: 0, is_solved: false, answer }
    }

    fn change_to(&mut self, grid: Grid) {
        let [width, height] = [grid.width(), grid.height()].map(|side| side.try_into().unwrap());
        let mut plan = Plan::new();
        plan.load(Size::new(width, height), &grid.0.concat()).unwrap();
        let mut allowed = 1..=3 * grid.height() + grid.width() + 2;
        self.steps_needed = allowed.find(|_| plan.flood_step().unwrap().is_some()).unwrap();
        self.answer = format!("0 {}\n", oracle::answer(&grid).trim_end().replace('\n', " "));
        (self.grid, self.steps_taken, self.is_solved) = (grid, 0, false);
    }

    fn start(&mut self, grid: Grid) {
        writeln!(self.commands, "new {} {}", grid.width(), grid.height()).unwrap();
        self.solve(grid);
    }

    fn solve(&mut self, grid: Grid) {
        let command = format!("solve {}", grid.to_string().split_once('\n').unwrap().1);
        self.change_to(grid);
        self.solve_whole(&command);
    }

    fn load(&mut self, grid: Grid) {
        write!(self.commands, "load {}", grid.to_string().split_once('\n').unwrap().1).unwrap();
        self.expected += "0 0 0 0 none\n";
        self.change_to(grid);
    }

    fn solve_whole(&mut self, command: &str) {
        writeln!(self.commands, "{command}").unwrap();
        self.expected += &self.answer;
        (self.steps_taken, self.is_solved) = (0, true);
    }

    fn reset(&mut self) {
        self.commands += "reset\n";
        self.change_to(Grid::from_fn(self.grid.width(), self.grid.height(), |_, _, _| false));
    }

    /// Sets the east or the south wall of a cell, which counts from 0.
    fn set_wall(&mut self, wall @ (row, column, is_east): (usize, usize, bool), stands: bool) {
        let side = if is_east { Side::East } else { Side::South }.letter();
        writeln!(self.commands, "wall {} {} {side} {}", row + 1, column + 1, u8::from(stands))
            .unwrap();
        let grid = Grid::from_fn(self.grid.width(), self.grid.height(), |r, c, e| {
            if (r, c, e) == wall { stands } else { self.grid.has(r, c, e) }
        });
        if grid != self.grid {
            self.change_to(grid);
        }
    }

    fn step(&mut self, count: usize) {
        for _ in 0..count {
            self.commands += "step\n";
            self.steps_taken += 1;
            self.is_solved = self.steps_taken >= self.steps_needed;
            if self.is_solved {
                self.expected += &self.answer;
            } else {
                writeln!(self.expected, "{NOT_SOLVED} 0 0 0 none").unwrap();
            }
        }
    }

    fn look_up_room(&mut self, row: usize, column: usize) {
        writeln!(self.commands, "room {} {}", row + 1, column + 1).unwrap();
        let (map, sizes) = oracle::rooms(&self.grid);
        let found = if self.is_solved { (0, sizes[map[row][column] - 1]) } else { (NOT_SOLVED, 0) };
        writeln!(self.expected, "{} {}", found.0, found.1).unwrap();
    }

    /// Runs the commands, and returns what they print.
    fn run(&self) -> String {
        let folder = TempDir::new().unwrap();
        let app = c::build("steps.c", folder.path(), "host", "");
        std::fs::write(folder.path().join("in"), &self.commands).unwrap();
        let script = format!("valgrind -q --error-exitcode=9 '{}' <in", app.display());
        shell(&script, folder.path()).quiet()
    }
}

fn seeded_numbers() -> impl FnMut(usize) -> usize {
    let mut random = TestRng::from_seed(RngAlgorithm::XorShift, &[26; 16]);
    move |bound| random.next_u32() as usize % bound
}

#[test]
#[ignore = "needs CMake and Valgrind: tests/run runs it"]
fn steps_agree_with_the_oracle_through_edits_loads_and_whole_solves() {
    let (mut script, mut below) = (Script::new(), seeded_numbers());
    let hard = [(50, 50), (50, 1), (1, 50), (1, 1)].map(|(w, h)| shapes::hard(w, h, 2));
    for grid in hard.concat() {
        script.start(grid);
        script.step(script.steps_needed + 2);
    }
    for seed in 0..200 {
        let (width, height) = (2 + below(9), 2 + below(9));
        let any_grid = |which: usize| BENCHMARK[which].grid(width, height, seed);
        script.start(any_grid(below(BENCHMARK.len())));
        for _ in 0..40 {
            match below(12) {
                0 => script.solve(any_grid(below(BENCHMARK.len()))),
                1 => script.reset(),
                2 => script.solve_whole("again"),
                3 => script.set_wall((below(height), below(width - 1), true), below(2) == 0),
                4 => script.set_wall((below(height - 1), below(width), false), below(2) == 0),
                5 => script.load(any_grid(below(BENCHMARK.len()))),
                _ => script.step(below(script.steps_needed)),
            }
            script.look_up_room(below(height), below(width));
        }
    }
    let printed = script.run();
    let difference = printed.lines().zip(script.expected.lines()).position(|(a, b)| a != b);
    assert_eq!((difference, printed.len()), (None, script.expected.len()));
}

/// Damage may give a wrong answer, but the steps must end, and stay in bounds.
#[test]
#[ignore = "needs CMake and Valgrind: tests/run runs it"]
fn whatever_work_holds_the_steps_end_and_stay_in_bounds() {
    let (mut script, mut below, mut trials) = (Script::new(), seeded_numbers(), 0);
    let mut damage = |grid: &Grid, steps: usize, flips: &[(usize, usize)]| {
        if script.grid != *grid {
            script.start(grid.clone());
        }
        let cells = grid.to_string();
        write!(
            script.commands,
            "load {}{}",
            cells.split_once('\n').unwrap().1,
            "step\n".repeat(steps)
        )
        .unwrap();
        for (index, bits) in flips {
            writeln!(script.commands, "damage {index} {bits}").unwrap();
        }
        script.commands += "finish 1000\nroom 2 2\nagain\n";
        trials += 1;
    };
    let (sample, progress) = (Grid::parse(SAMPLE), HEADER_WORDS + 28);
    damage(&sample, 4, &[(progress + 3, 0x8000), (progress + 4, 0x8000)]);
    let maze = BENCHMARK[1].grid(16, 16, 0);
    for bit in 0..16 * (HEADER_WORDS + 256 + PROGRESS_WORDS) {
        damage(&maze, 30, &[(bit / 16, 1 << (bit % 16))]);
    }
    for _ in 0..5000 {
        let flips: Vec<_> = (0..=below(40))
            .map(|_| {
                (
                    HEADER_WORDS + below(28 + PROGRESS_WORDS),
                    [below(4), below(128), below(0x10000)][below(3)],
                )
            })
            .collect();
        damage(&sample, 1 + below(20), &flips);
    }
    let printed = script.run();
    assert_eq!(printed.matches("ended with").count(), trials);
    assert!(printed.contains("ended with 0") && printed.contains("ended with 8"));
}
