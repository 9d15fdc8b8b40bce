//! Wall-clock times on this machine. Programs take turns, and each figure is the median of its
//! rounds: on a shared machine the best one is an outlier too.

use std::ffi::OsStr;
use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use castle::{Sink, Size, Solver, SweepOf, Walls, Wide};
use castle_tests::command::{binary, shell};
use castle_tests::shapes::{BENCHMARK, Shape};
use castle_tests::solve;

use crate::{baseline, per_cell, table};

const ROUNDS: usize = 5;
/// Short runs are the noisiest, and cheap to repeat.
const SHORT_ROUNDS: usize = 15;

pub fn run(folder: &Path) {
    many_small_castles(folder);
    one_large_castle(folder);
    scaling();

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

fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// A program's time and peak memory, and the time that it printed on standard error, if any.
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
    let mut runs = [(); N].map(|()| Vec::new());
    let mut first_output = None;
    for _ in 0..rounds {
        also();
        for (program, runs) in programs.iter().zip(&mut runs) {
            let mut command = Command::new("time");
            command
                .args(["-f", "%M"])
                .args(*program)
                .stdin(File::open(&input).expect("it was written"));
            let started = Instant::now();
            let output = command.output().expect("GNU time is installed");
            let ns_per_cell = started.elapsed().as_secs_f64() * 1e9 / cells;

            let figures = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success(), "{figures}");
            assert!(
                *first_output.get_or_insert_with(|| output.stdout.clone()) == output.stdout,
                "the answers differ"
            );
            let mut figures =
                figures.lines().rev().map(|line| line.parse::<f64>().expect("it is a figure"));
            let megabytes = megabytes(figures.next().expect("time prints one"));
            let own_ns_per_cell = figures.next().map_or(0.0, |ns| ns / cells);
            runs.push(Run { ns_per_cell, megabytes, own_ns_per_cell });
        }
    }
    runs.map(|runs| Run {
        ns_per_cell: median(runs.iter().map(|run| run.ns_per_cell)),
        megabytes: runs.iter().map(|run| run.megabytes).fold(0.0, f64::max),
        own_ns_per_cell: median(runs.iter().map(|run| run.own_ns_per_cell)),
    })
}

fn many_small_castles(folder: &Path) {
    let [textbook, tuned] = ["textbook", "tuned"].map(|name| {
        let source = baseline(&format!("{name}.c"));
        shell(&format!("cc -O2 '{}' -o {name}", source.display()), folder).quiet();
        folder.join(name)
    });
    table(
        "2,000 castles of 50x50, whole process, ns per cell",
        &["Shape", "castle", "textbook", "Ratio", "tuned C", "Ratio"],
    );
    for shape in BENCHMARK {
        let text: String = (0..2000).map(|seed| shape.grid(50, 50, seed).to_string()).collect();
        let programs: [&[&OsStr]; 3] =
            [&[binary().as_ref()], &[textbook.as_ref()], &[tuned.as_ref()]];
        let [ours, theirs @ ..] = race(programs, &text, 5_000_000, SHORT_ROUNDS, folder, || {})
            .map(|run| run.ns_per_cell);
        let theirs = theirs.map(|time| format!("{time:.1} | {:.1}", time / ours));
        println!("| {} | {ours:.1} | {} |", shape.name, theirs.join(" | "));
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
    for shape in BENCHMARK {
        let grid = shape.grid(4000, 4000, 0);
        let programs: [&[&OsStr]; 2] =
            [&["python3".as_ref(), script.as_ref()], &[binary().as_ref()]];
        let ((size, rows), mut alone) = (solve::rows(&grid), Vec::new());
        let [theirs, ours] = race(programs, &grid.to_string(), CELLS, ROUNDS, folder, || {
            alone.push(sweep_ns_per_cell(size, &rows));
        });
        let alone = median(alone);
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

fn sweep_ns_per_cell(size: Size, rows: &[Vec<Walls>]) -> f64 {
    let mut sweep = Box::new(SweepOf::<10_000, 10_000, Wide>::new());
    let started = Instant::now();
    sweep.start(size).expect("it fits");
    rows.iter().try_for_each(|row| sweep.push_row(row)).expect("it fits");
    std::hint::black_box(sweep.finish().expect("it is whole"));
    started.elapsed().as_secs_f64() * 1e9 / f64::from(size.width * size.height)
}

/// The sizes take turns, so that a change in the machine's speed affects all alike.
fn scaling() {
    table(
        "Ten times the cells, the sweep alone, ns per cell",
        &["Shape", "1,000x1,000", "10,000x1,000", "1,000x10,000"],
    );
    let is_chosen = |shape: &Shape| ["random 50", "cells", "comb"].contains(&shape.name);
    for shape in BENCHMARK.into_iter().filter(is_chosen) {
        let sizes = [(1000, 1000), (10_000, 1000), (1000, 10_000)];
        let castles = sizes.map(|(width, height)| solve::rows(&shape.grid(width, height, 0)));
        let round = |_| castles.each_ref().map(|(size, rows)| sweep_ns_per_cell(*size, rows));
        let rounds: Vec<_> = (0..SHORT_ROUNDS).map(round).collect();
        let times =
            [0, 1, 2].map(|size| format!("{:.1}", median(rounds.iter().map(|round| round[size]))));
        println!("| {} | {} |", shape.name, times.join(" | "));
    }
}
