//! Wall-clock times on this machine. Programs take turns, and each keeps its best run.

use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use castle::{Sink, Size, Solver, SweepOf, Walls, Wide};
use castle_tests::command::{binary, shell};
use castle_tests::shapes::BENCHMARK;
use castle_tests::solve;

use crate::{baseline, per_cell, table};

const ROUNDS: usize = 10;
/// Short runs are the noisiest, and cheap to repeat.
const ROUNDS_OF_SMALL_CASTLES: usize = 25;

pub fn run(folder: &Path) {
    many_small_castles(folder);
    one_large_castle(folder);
    scaling(folder);

    table("From `castle gen` through a pipe", &["Arguments", "Seconds", "Solving process, MB"]);
    for args in ["20000 20000", "100000 200 --walls 100"] {
        let script = format!("set -o pipefail; castle gen {args} | command time -f '%e %M' castle");
        let figures = shell(&script, folder).says(0, &[]).err;
        let (seconds, kib) = figures.trim().split_once(' ').expect("time prints two figures");
        println!(
            "| `{args}` | {seconds} | {:.1} |",
            megabytes(kib.parse().expect("it is a figure"))
        );
    }
}

fn megabytes(kib: f64) -> f64 {
    kib * 1024.0 / 1e6
}

/// A program's best time and peak memory, and the least figure that it printed on standard error.
#[derive(Clone, Copy)]
struct Run {
    ns_per_cell: f64,
    megabytes: f64,
    own_ns_per_cell: f64,
}

/// Runs programs in turn on one input, and checks that they all print the same. `also` has a turn
/// in each round too.
fn race<const N: usize>(
    programs: [&[&OsStr]; N],
    text: &str,
    cells: usize,
    rounds: usize,
    folder: &Path,
    mut also: impl FnMut(),
) -> [Run; N] {
    let (input, cells) = (folder.join("input"), per_cell(cells, 1));
    std::fs::write(&input, text).expect("the folder is writable");
    let mut best = [Run { ns_per_cell: f64::MAX, megabytes: 0.0, own_ns_per_cell: f64::MAX }; N];
    let mut first_output = None;
    for _ in 0..rounds {
        also();
        for (program, best) in programs.iter().zip(&mut best) {
            let mut command = Command::new("time");
            command
                .args(["-f", "%M"])
                .args(*program)
                .stdin(File::open(&input).expect("it was written"));
            let started = Instant::now();
            let output = command.output().expect("GNU time is installed");
            best.ns_per_cell = best.ns_per_cell.min(started.elapsed().as_secs_f64() * 1e9 / cells);

            let figures = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{figures}");
            assert!(
                *first_output.get_or_insert_with(|| output.stdout.clone()) == output.stdout,
                "the answers differ"
            );
            let mut figures =
                figures.lines().rev().map(|line| line.parse::<f64>().expect("it is a figure"));
            best.megabytes =
                best.megabytes.max(megabytes(figures.next().expect("time prints one")));
            best.own_ns_per_cell =
                best.own_ns_per_cell.min(figures.next().map_or(f64::MAX, |ns| ns / cells));
        }
    }
    best
}

fn many_small_castles(folder: &Path) {
    shell(&format!("cc -O2 '{}' -o textbook", baseline("textbook.c").display()), folder).quiet();
    table(
        "2,000 castles of 50x50, whole process, ns per cell",
        &["Shape", "textbook", "castle", "Ratio"],
    );
    for shape in BENCHMARK {
        let text: String = (0..2000).map(|seed| shape.grid(50, 50, seed).to_string()).collect();
        let textbook = folder.join("textbook");
        let programs: [&[&OsStr]; 2] = [&[textbook.as_ref()], &[binary().as_ref()]];
        let [theirs, ours] =
            race(programs, &text, 5_000_000, ROUNDS_OF_SMALL_CASTLES, folder, || {})
                .map(|run| run.ns_per_cell);
        println!("| {} | {theirs:.1} | {ours:.1} | {:.1} |", shape.name, theirs / ours);
    }
}

fn one_large_castle(folder: &Path) {
    const CELLS: usize = 4000 * 4000;
    let script = baseline("with_cc3d.py");
    let columns = [
        "Shape",
        "cc3d",
        "castle",
        "Ratio",
        "cc3d, MB",
        "castle, MB",
        "cc3d alone",
        "sweep alone",
        "Ratio",
    ];
    table("4000x4000, ns per cell: the whole process, its memory, and the solver alone", &columns);
    // The generator's maze would need gigabytes at this size.
    for shape in BENCHMARK.into_iter().filter(|shape| shape.name != "maze") {
        let grid = shape.grid(4000, 4000, 0);
        let programs: [&[&OsStr]; 2] =
            [&["python3".as_ref(), script.as_ref()], &[binary().as_ref()]];
        let ((size, rows), mut alone) = (solve::rows(&grid), f64::MAX);
        let [theirs, ours] = race(programs, &grid.to_string(), CELLS, ROUNDS, folder, || {
            alone = alone.min(sweep_seconds(size, &rows) * 1e9 / per_cell(CELLS, 1));
        });
        let ratio = theirs.ns_per_cell / ours.ns_per_cell;
        print!(
            "| {} | {:.1} | {:.1} | {ratio:.1} ",
            shape.name, theirs.ns_per_cell, ours.ns_per_cell
        );
        print!("| {:.0} | {:.1} ", theirs.megabytes, ours.megabytes);
        println!(
            "| {:.1} | {alone:.1} | {:.1} |",
            theirs.own_ns_per_cell,
            theirs.own_ns_per_cell / alone
        );
    }
}

fn sweep_seconds(size: Size, rows: &[Vec<Walls>]) -> f64 {
    let mut sweep = Box::new(SweepOf::<4000, 4000, Wide>::new());
    let started = Instant::now();
    sweep.start(size).expect("it fits");
    rows.iter().try_for_each(|row| sweep.push_row(row)).expect("it fits");
    std::hint::black_box(sweep.finish().expect("it is whole"));
    started.elapsed().as_secs_f64()
}

fn scaling(folder: &Path) {
    table(
        "Ten times the cells, whole process, ns per cell",
        &["Shape", "1,000x1,000", "10,000x1,000", "1,000x10,000"],
    );
    for shape in
        BENCHMARK.into_iter().filter(|shape| ["random 50", "cells", "comb"].contains(&shape.name))
    {
        let times = [(1000, 1000), (10_000, 1000), (1000, 10_000)].map(|(width, height)| {
            let [run] = race(
                [&[binary().as_ref()]],
                &shape.grid(width, height, 0).to_string(),
                width * height,
                ROUNDS,
                folder,
                || {},
            );
            format!("{:.1}", run.ns_per_cell)
        });
        println!("| {} | {} |", shape.name, times.join(" | "));
    }
}
