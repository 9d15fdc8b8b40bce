//! Sizes, instructions and cycles, in emulators.

use std::path::Path;

use castle::{Plan, Reader, Side, Sweep, Wall};
use castle_firmware::Inbox;
use castle_tests::board::{HIFIVE1, Image, MICROBIT, PICO, UNO};
use castle_tests::command::shell;
use castle_tests::emulator::Emulator;
use castle_tests::grid::Grid;
use castle_tests::meter::Meter;
use castle_tests::shapes::Case;
use castle_tests::{c, oracle, shapes, timing, trace};

use crate::{baseline, per_cell, table};

const CELLS: usize = 2500;

pub fn run(folder: &Path) {
    let mut cases = shapes::for_boards();
    // Reading costs by the byte, and its budget is for three bytes a cell. This text has four.
    let grid = Grid::from_fn(50, 50, |_, _, _| true);
    let text = grid.to_string().split_whitespace().collect::<Vec<_>>().join("\r\n") + "\n";
    cases.push(Case { name: "a cell a line, CRLF", grid, text });
    library(folder);
    table("State for 50x50 on this host, in bytes", &["Type", "Size"]);
    for (name, size) in [
        ("Plan", size_of::<Plan>()),
        ("Sweep", size_of::<Sweep>()),
        ("Reader", size_of::<Reader>()),
    ] {
        println!("| `{name}` | {size} |");
    }

    let backlog = format!("Backlog, of {}", Inbox::CAPACITY);
    table(
        "Images, in bytes",
        &["Image", "Flash", "Static RAM", "Peak stack", "Peak RAM", &backlog],
    );
    let print = |name, &Image { flash, static_ram, .. }: &Image, stack, backlog: Option<usize>| {
        let (peak, backlog) = (static_ram + stack, backlog.unwrap_or(0));
        println!("| {name} | {flash} | {static_ram} | {stack} | {peak} | {backlog} |");
    };
    let loads = [PICO, UNO].map(|board| {
        let image = board.build();
        let (loads, stack) = timing::measure(&board, &image, &cases);
        print(board.name, &image, stack, loads.iter().map(|load| load.backlog).max());
        loads
    });
    let costs = [MICROBIT, HIFIVE1].map(|board| {
        let image = board.build();
        let (costs, stack) = trace::measure(&board, &image, &cases);
        print(board.name, &image, stack, costs.iter().map(|cost| cost.backlog).max());
        costs
    });

    let flags = "-mcpu=cortex-m0 -O2 -ffreestanding -nostdlib -Wl,-e,start,-Ttext=0x40,-Tbss=0x20000000,--section-start=.vectors=0";
    shell(
        &format!("arm-none-eabi-gcc {flags} '{}' -lgcc -o m0", baseline("textbook_m0.c").display()),
        folder,
    )
    .quiet();
    let image = Image::load(&folder.join("m0"));
    let textbook: Vec<_> =
        cases.iter().map(|case| run_textbook(&image, &case.grid, folder)).collect();
    let stack = textbook.iter().map(|&(_, stack)| stack).max().unwrap_or(0);
    println!(
        "| textbook, solver alone | | {} | {stack} | {} | |",
        image.static_ram,
        image.static_ram + stack
    );

    table(
        "Per cell: instructions in solving (and reading), or all cycles out of sleep",
        &["Shape", "textbook, Cortex-M0", "microbit", "hifive1", "pico, cycles", "uno, cycles"],
    );
    for (index, Case { name, .. }) in cases.iter().enumerate() {
        let boards = costs.each_ref().map(|costs| {
            format!(
                "{:.0} ({:.0})",
                per_cell(costs[index].solving, CELLS),
                per_cell(costs[index].reading, CELLS)
            )
        });
        let [pico, uno] = loads.each_ref().map(|loads| per_cell(loads[index].cycles, CELLS));
        let textbook = per_cell(textbook[index].0, CELLS);
        println!("| {name} | {textbook:.0} | {} | {pico:.0} | {uno:.0} |", boards.join(" | "));
    }
}

fn library(folder: &Path) {
    let flash = MICROBIT.build_example("library_only").flash;
    println!("\nA Cortex-M0 program that only builds a plan and floods it: {flash} B of flash");
    println!("`castle_solve` adds {} B of flash to a C program", c::flash_on_cortex_m0(folder).1);

    table("Cortex-M0 instructions in one call", &["Call", "16x16", "50x50"]);
    let mut meter = Meter::boot();
    let [small, large] = [16, 50].map(|side| {
        let load = meter.load(&shapes::BENCHMARK[1].grid(side, side, 0));
        [load, meter.set_wall(Wall::new(2, 2, Side::East), true), meter.flood(), meter.save()]
    });
    for (index, call) in ["load", "add_wall", "flood", "cells"].iter().enumerate() {
        println!("| `{call}` | {} | {} |", small[index], large[index]);
    }
}

/// The instructions and the stack that the textbook takes, on a micro:bit with RAM enough for it.
fn run_textbook(image: &Image, grid: &Grid, folder: &Path) -> (usize, u64) {
    std::fs::write(folder.join("castle"), grid.0.concat()).expect("the folder is writable");
    let loader =
        format!("loader,file={},addr=0x8000,force-raw=on", folder.join("castle").display());
    let args =
        [&trace::OPTIONS[..], &["-S", "-global", "nrf51-soc.sram-size=262144", "-device", &loader]]
            .concat();
    let mut qemu = Emulator::start(MICROBIT.runner, image, 0x2001_0000..0x2004_0000, &args);
    let log = qemu.take_log();
    qemu.monitor("cont", &serde_json::json!({}));

    let mut blocks = trace::blocks(log);
    let (solve, halt) = (image.symbol("solve"), image.symbol("halt"));
    let solving = blocks.by_ref().skip_while(|block| block.address != solve);
    let instructions =
        solving.take_while(|block| block.address != halt).map(|block| block.instructions).sum();

    let found =
        ["rooms", "largest", "merged"].map(|name| format!("{}\n", qemu.word(image.symbol(name))));
    assert!(oracle::answer(grid).starts_with(&found.concat()));
    (instructions, qemu.peak_stack())
}
