//! The library from C, and from an Arduino sketch.
#![cfg(unix)]

mod agreement;
mod arduino;
mod cmake;
mod linking;
mod steps;
mod surroundings;

use castle_tests::board::MICROBIT;
use castle_tests::command::{castle, shell};
use castle_tests::emulator::Emulator;
use castle_tests::grid::Grid;
use castle_tests::wait::poll;
use castle_tests::{c, oracle, root, shapes};
use tempfile::TempDir;

const CELLS: u32 = 50 * 50;

#[test]
fn the_header_is_what_cbindgen_makes_of_the_rust() {
    let folder = root().join("firmware/c");
    let config = cbindgen::Config::from_file(folder.join("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new().with_config(config).with_src(folder.join("src/lib.rs"));
    let has_changed = builder.generate().unwrap().write_to_file(folder.join("castle.h"));
    assert!(!has_changed, "castle.h was out of date, and has been written again");
}

#[test]
#[ignore = "needs CMake and Valgrind: tests/run runs it"]
fn a_c_program_on_the_host_agrees_with_the_oracle_and_stays_in_bounds() {
    let (folder, strict) = (TempDir::new().unwrap(), "-Wall -Wextra -Werror -pedantic");
    let app =
        c::build("host.c", folder.path(), "host", &format!("-DCMAKE_C_FLAGS='-std=c99 {strict}'"));
    let grids = [(50, 50), (16, 16), (300, 1), (1, 1)].map(|(w, h)| shapes::hard(w, h, 5)).concat();
    std::fs::write(
        folder.path().join("in"),
        grids.iter().map(ToString::to_string).collect::<String>(),
    )
    .unwrap();
    let right = grids.iter().map(|grid| {
        let sizes = oracle::rooms(grid).1.into_iter().map(|size| format!("{size} "));
        oracle::answer(grid).repeat(2) + &sizes.collect::<String>() + "\n"
    });
    let script = format!("valgrind -q --error-exitcode=9 '{}' <in", app.display());
    assert_eq!(shell(&script, folder.path()).quiet(), right.collect::<String>());
    shell(&format!("c++ -std=c++11 {strict} -fsyntax-only -x c++ firmware/c/castle.h"), root())
        .quiet();
}

#[test]
#[ignore = "needs CMake and QEMU: tests/run runs it"]
fn a_c_program_on_a_cortex_m0_answers_within_its_flash_and_links_only_what_it_calls() {
    let folder = TempDir::new().unwrap();
    for (calls, budget, unused) in [("SOLVE", 2660, "step"), ("STEPS", 3200, "castle_load")] {
        let (image, flash) = c::flash_on_cortex_m0(calls, folder.path());
        let mut qemu = Emulator::start(MICROBIT.runner, &image, 0x2000_3000..0x2000_4000, &[]);
        poll(|| (qemu.word(image.symbol("done")) == 1).then_some(())).unwrap();
        assert_eq!(qemu.memory(image.symbol("answer"), 11), [5, 0, 9, 0, 16, 0, 4, 0, 1, 0, b'E']);
        assert!((1000..=budget).contains(&flash), "{calls}: {flash} bytes");
        assert_eq!(
            image.find_any(&[unused, "sweep", "cell_at", "memcpy", "memclr", "div", "lmul"]),
            None
        );
    }
}

#[test]
#[ignore = "needs Make and avr-gcc: tests/run runs it"]
fn make_builds_for_an_avr_where_the_steps_fit_4608_bytes() {
    let flash = c::flash_on_avr("STEPS", TempDir::new().unwrap().path());
    assert!((1000..=4608).contains(&flash), "{flash} bytes");
    shell("make -C firmware/c RUST_TARGET=avr-none", root()).says(2, &["set MCU"]);
}

#[test]
#[ignore = "needs CMake and QEMU: tests/run runs it"]
fn no_solve_on_a_cortex_m0_exceeds_190_instructions_per_cell_and_no_step_6500() {
    let folder = TempDir::new().unwrap();
    let image = c::for_cortex_m0("meter.c", folder.path(), "meter", "");
    for grid in shapes::hard(50, 50, 1).into_iter().chain(shapes::slowest()) {
        let mut qemu = c::run_counted(&image, &grid, folder.path());
        let [solve, step] =
            ["instructions", "longest_step"].map(|name| qemu.word(image.symbol(name)));
        assert!((CELLS..=190 * CELLS).contains(&solve), "{solve} for {grid:?}");
        assert!((1000..=6500).contains(&step), "{step} for {grid:?}");
    }
}

#[test]
#[ignore = "needs CMake and QEMU: tests/run runs it"]
fn the_median_solve_on_a_cortex_m0_takes_at_most_140_instructions_per_cell() {
    let folder = TempDir::new().unwrap();
    let image = c::for_cortex_m0("meter.c", folder.path(), "meter", "");
    let count = |seed| {
        let grid = Grid::parse(&castle(&format!("gen 50 50 --seed {seed}"), "").quiet());
        c::run_counted(&image, &grid, folder.path()).word(image.symbol("instructions"))
    };
    let mut counts: Vec<_> = (0..=100).map(count).collect();
    counts.sort_unstable();
    assert!((CELLS..=140 * CELLS).contains(&counts[50]), "{counts:?}");
}

#[test]
#[ignore = "needs CMake, QEMU and simavr: tests/run runs it"]
fn no_call_takes_more_stack_than_the_manual_says() {
    let [cortex_m0, avr] = c::peak_stacks(TempDir::new().unwrap().path());
    assert!((100..=400).contains(&cortex_m0) && (100..=250).contains(&avr), "{cortex_m0}, {avr}");
}

#[test]
#[ignore = "needs CMake: tests/run runs it"]
fn the_manuals_recipe_saves_and_restores_a_map_of_any_size_and_never_saves_a_missing_one() {
    let manual = std::fs::read_to_string(root().join("docs/c.md")).unwrap();
    let recipe = manual.split("```").find(|block| block.contains("store_replace(")).unwrap();
    for side in ["16", "9", "50"] {
        let folder = TempDir::new().unwrap();
        let recipe = recipe.strip_prefix('c').unwrap().replacen("16", side, 1);
        std::fs::write(folder.path().join("recipe.h"), recipe).unwrap();
        let flags = format!("-DCMAKE_C_FLAGS='-Wall -Werror -I{}'", folder.path().display());
        let app = c::build("saving.c", folder.path(), "saving", &flags);
        shell(&format!("'{}'", app.display()), folder.path()).quiet();
    }
}
