//! The C library on a Cortex-M0, beside the C that one could write instead.

use std::path::Path;

use castle_tests::board::Image;
use castle_tests::command::shell;
use castle_tests::shapes::{self, Case};
use castle_tests::{c, root};

use crate::{baseline, per_cell, table, typical};

const CELLS: usize = 2500;

pub fn run(folder: &Path) {
    let [cortex_m0, avr] = c::peak_stacks(folder);
    println!(
        "\nThe deepest C call takes {cortex_m0} B of stack on a Cortex-M0, and {avr} B on an AVR"
    );

    table("Flash from C, in bytes, with the calls", &["Program", "Cortex-M0", "AVR"]);
    let [solve_flash, sweep_flash, ..] = ["SOLVE", "SWEEP", "STEPS", "SAVING"].map(|calls| {
        let (arm, avr) = (c::flash_on_cortex_m0(calls, folder).1, c::flash_on_avr(calls, folder));
        println!("| {calls} | {arm} | {avr} |");
        arm
    });

    let castle = c::for_cortex_m0("meter.c", folder, "meter", "");
    let sweep = c::for_cortex_m0("sweep_meter.c", folder, "sweep", "");
    let breadth_first = build(
        &format!("-Os {}", c::BARE_LAYOUT),
        &["breadth_first.c", "breadth_first_m0.c"],
        folder,
    );
    let textbook = build(&format!("-O2 {}", c::BARE_LAYOUT), &["textbook_m0.c"], folder);
    let mut programs = [(castle, 0), (sweep, 0), (breadth_first, 0), (textbook, 0)];

    let columns =
        ["Shape", "`castle_solve`", "the sweep", "breadth-first", "textbook", "The longest step"];
    table("From C, Cortex-M0 instructions: per cell, but for the last column", &columns);
    let mut count = |case: Case| {
        let mut runs = programs.each_mut().map(|(image, peak_stack)| {
            let mut qemu = c::run_counted(image, &case.grid, folder);
            *peak_stack = qemu.peak_stack().max(*peak_stack);
            (qemu.word(image.symbol("instructions")) as usize, qemu)
        });
        let longest_step = runs[0].1.word(programs[0].0.symbol("longest_step")) as usize;
        let [castle, sweep, breadth_first, textbook] = runs.map(|(total, _)| total);
        [castle, sweep, breadth_first, textbook, longest_step]
    };
    let spread = typical::spread(typical::castles(50).into_iter().map(&mut count));
    let shapes = shapes::for_boards().into_iter().map(|case| (case.name, count(case)));
    for (name, [totals @ .., longest_step]) in spread.into_iter().chain(shapes) {
        let totals = totals.map(|total| format!("{:.0}", per_cell(total, CELLS))).join(" | ");
        println!("| {name} | {totals} | {longest_step} |");
    }

    // A partial link has the solver and the routines that it calls, and nothing else.
    let flash_of = |flags, source| build(&format!("{flags} -r"), &[source], folder).flash;
    let flashes = [
        solve_flash,
        sweep_flash,
        flash_of("-Os", "breadth_first.c"),
        flash_of("-O2", "textbook.c"),
    ];
    table(
        "From C, in bytes. RAM includes the measuring program's",
        &["Solver", "Flash", "Static RAM", "Peak stack"],
    );
    for ((name, flash), (image, peak_stack)) in columns[1..].iter().zip(flashes).zip(programs) {
        println!("| {name} | {flash} | {} | {peak_stack} |", image.static_ram);
    }
}

/// Compiles baselines for a bare Cortex-M0.
fn build(flags: &str, sources: &[&str], folder: &Path) -> Image {
    let output = folder.join(format!("{}.elf", sources.concat()));
    let sources: Vec<_> =
        sources.iter().map(|name| format!("'{}'", baseline(name).display())).collect();
    let script = format!(
        "arm-none-eabi-gcc -mcpu=cortex-m0 {flags} -ffreestanding -nostdlib -I'{}' {} -lgcc -o '{}'",
        root().join("tests/c").display(),
        sources.join(" "),
        output.display()
    );
    shell(&script, folder).quiet();
    Image::load(&output)
}
