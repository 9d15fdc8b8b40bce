//! Sizes, instructions and cycles, in emulators.

use std::num::NonZero;
use std::path::Path;

use castle::{Plan, PlanOf, Reader, Side, Sweep, Wall};
use castle_firmware::Inbox;
use castle_tests::board::{HIFIVE1, Image, MICROBIT, PICO, UNO};
use castle_tests::command::shell;
use castle_tests::emulator::Emulator;
use castle_tests::grid::Grid;
use castle_tests::meter::{COUNTING, Meter, Solver};
use castle_tests::shapes::Case;
use castle_tests::wait::poll;
use castle_tests::{c, load, oracle, shapes};

use crate::{baseline, per_cell, table};

const CELLS: usize = 2500;

pub fn run(folder: &Path) {
    let (cases, mut meter) = (shapes::for_boards(), Meter::boot());
    library(folder, &mut meter);
    let textbook = build_textbook(folder);
    let textbook_stack = instructions(&cases, &mut meter, &textbook, folder);

    let backlog = format!("Backlog, of {}", Inbox::CAPACITY);
    let columns = ["Image", "Flash", "Static RAM", "Peak stack", "Peak RAM", &backlog];
    table("Images, in bytes", &columns);
    let ram = |image: &Image, stack| {
        format!("{} | {stack} | {}", image.static_ram, image.static_ram + stack)
    };
    let [pico, uno, ..] = [PICO, UNO, MICROBIT, HIFIVE1].map(|board| {
        let image = board.build();
        let (loads, stack) = load::measure(&board, &image, &cases);
        let backlog = loads.iter().map(|load| load.backlog).max();
        let backlog = backlog.map(|bytes| bytes.to_string()).unwrap_or_default();
        println!("| {} | {} | {} | {backlog} |", board.name, image.flash, ram(&image, stack));
        loads
    });
    println!("| textbook, solver alone | | {} | |", ram(&textbook, textbook_stack));

    table("CPU cycles awake, per cell", &["Shape", "pico", "uno"]);
    for (index, Case { name, .. }) in cases.iter().enumerate() {
        let [pico, uno] = [&pico, &uno].map(|loads| per_cell(loads[index].cycles, CELLS));
        println!("| {name} | {pico:.0} | {uno:.0} |");
    }
}

/// Returns the textbook's peak stack.
fn instructions(cases: &[Case], meter: &mut Meter, textbook: &Image, folder: &Path) -> u64 {
    let columns = ["Shape", "textbook", "`flood`", "All steps", "Reading", "The longest step"];
    table("Cortex-M0 instructions: per cell, but for the last column", &columns);
    let stacks = cases.iter().map(|Case { name, grid, text }| {
        let (theirs, stack) = run_textbook(textbook, grid, folder);
        meter.load(grid);
        let (steps, reading) = (meter.steps(), meter.read(text, u8::MAX));
        let counts = [theirs, meter.flood(), steps.total, reading.iter().sum()];
        let counts = counts.map(|count| format!("{:.0}", per_cell(count, CELLS))).join(" | ");
        println!("| {name} | {counts} | {} |", steps.longest);
        stack
    });
    stacks.max().expect("there is a case")
}

fn library(folder: &Path, meter: &mut Meter) {
    let flash = MICROBIT.build_example("library_only").flash;
    println!("\nA Cortex-M0 program that only builds a plan and floods it: {flash} B of flash");
    println!("`castle_solve` adds {} B of flash to a C program", c::flash_on_cortex_m0(folder).1);

    table("State, in bytes", &["Type", "Size"]);
    println!("| `Plan` | {} |", size_of::<Plan>());
    println!("| `PlanOf<16, 16>` | {} |", size_of::<PlanOf<16, 16>>());
    println!("| `Sweep` | {} |", size_of::<Sweep>());
    println!("| `Reader`, on this host | {} |", size_of::<Reader>());

    table("Cortex-M0 instructions in one call", &["Call", "16x16", "50x50"]);
    let [small, large] = [16, 50].map(|side| {
        let grid = shapes::BENCHMARK[1].grid(side, side, 0);
        let receive = meter.read(&grid.to_string(), 1).into_iter().max().expect("there is text");
        let load = meter.load(&grid);
        let (wall, steps) = (meter.set_wall(Wall::new(2, 2, Side::East), true), meter.steps());
        [wall, steps.longest, steps.count, meter.flood(), meter.save(), load, receive]
    });
    let calls = [
        "`add_wall`",
        "`flood_step`, the longest",
        "(the number of steps)",
        "`flood`",
        "`cells`",
        "`load`",
        "`Server::receive`, the longest before the flood",
    ];
    for (index, call) in calls.iter().enumerate() {
        println!("| {call} | {} | {} |", small[index], large[index]);
    }

    table("Cortex-M0 instructions in the longest poll of `serve_async`", &["Solver", "Poll"]);
    for solver in [Solver::Plan, Solver::Sweep] {
        println!("| `{solver:?}` | {} |", meter.longest_poll(solver));
    }
}

fn build_textbook(folder: &Path) -> Image {
    let script = format!(
        "arm-none-eabi-gcc -mcpu=cortex-m0 -O2 -ffreestanding -nostdlib '{}' -lgcc -o m0 \
         -Wl,-e,start,-Ttext=0x40,-Tbss=0x20000000,--section-start=.vectors=0",
        baseline("textbook_m0.c").display()
    );
    shell(&script, folder).quiet();
    Image::load(&folder.join("m0"))
}

/// The instructions and the stack that the textbook takes, on a micro:bit with RAM enough for it.
fn run_textbook(image: &Image, grid: &Grid, folder: &Path) -> (usize, u64) {
    std::fs::write(folder.join("castle"), grid.0.concat()).expect("the folder is writable");
    let loader =
        format!("loader,file={},addr=0x8000,force-raw=on", folder.join("castle").display());
    let args = [&COUNTING[..], &["-global", "nrf51-soc.sram-size=262144", "-device", &loader]];
    let mut qemu =
        Emulator::start(MICROBIT.runner, image, 0x2001_0000..0x2004_0000, &args.concat());
    let instructions = poll(|| NonZero::new(qemu.word(image.symbol("instructions"))));

    let found =
        ["rooms", "largest", "merged"].map(|name| format!("{}\n", qemu.word(image.symbol(name))));
    assert!(oracle::answer(grid).starts_with(&found.concat()));
    (instructions.expect("it ends").get() as usize, qemu.peak_stack())
}
