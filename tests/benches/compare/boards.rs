//! Sizes, instructions and cycles, in emulators.

use castle::{Plan, PlanOf, Reader, Side, Sweep, SweepOf, Wall, Wide};
use castle_firmware::Inbox;
use castle_tests::board::{HIFIVE1, Image, MICROBIT, PICO, UNO};
use castle_tests::meter::{FloodMeter, Meter};
use castle_tests::polls::{self, Solver};
use castle_tests::shapes::Case;
use castle_tests::{load, shapes};

use crate::{per_cell, table, typical};

const CELLS: usize = 2500;
const DEFAULT_PROFILE: &[(&str, &str)] = &[
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16"),
    ("CARGO_PROFILE_RELEASE_LTO", "false"),
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "3"),
];

pub fn run() {
    let mut meter = Meter::boot();
    let mut cases = shapes::for_boards();
    let shape_count = cases.len();
    cases.extend(typical::castles(50));
    let (shapes, generated) = cases.split_at(shape_count);
    library(&mut meter);
    instructions(shapes, generated, &mut meter);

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

    table("CPU cycles awake, per cell", &["Shape", "pico", "uno"]);
    let cycles = |index: usize| [pico[index].cycles, uno[index].cycles];
    let spread = typical::spread((shape_count..cases.len()).map(cycles));
    let shapes = shapes.iter().enumerate().map(|(index, case)| (case.name, cycles(index)));
    for (name, cycles) in spread.into_iter().chain(shapes) {
        let [pico, uno] = cycles.map(|cycles| per_cell(cycles, CELLS));
        println!("| {name} | {pico:.0} | {uno:.0} |");
    }
}

fn instructions(shapes: &[Case], generated: &[Case], meter: &mut Meter) {
    let columns = ["Shape", "`flood`", "All steps", "Reading", "The longest step"];
    table("Cortex-M0 instructions: per cell, but for the last column", &columns);
    let (mut in_one_call, mut in_steps) = (FloodMeter::in_one_call(), FloodMeter::in_steps());
    let mut count = |Case { grid, text, .. }: &Case| {
        let (steps, reading) = (in_steps.flood(grid), meter.read(text, u8::MAX));
        [in_one_call.flood(grid).total, steps.total, reading.iter().sum(), steps.longest]
    };
    let spread = typical::spread(generated.iter().map(&mut count));
    let shapes = shapes.iter().map(|case| (case.name, count(case)));
    for (name, [totals @ .., longest_step]) in spread.into_iter().chain(shapes) {
        let totals = totals.map(|total| format!("{:.0}", per_cell(total, CELLS))).join(" | ");
        println!("| {name} | {totals} | {longest_step} |");
    }
}

fn library(meter: &mut Meter) {
    let columns = ["Call", "Bytes", "With Cargo's default profile"];
    table("Flash for `reset`, `add_wall` and one more call, on a Cortex-M0", &columns);
    for call in ["flood", "flood_step"] {
        let [small, default] =
            [&[], DEFAULT_PROFILE].map(|profile| MICROBIT.library_only(call, profile).1);
        println!("| `{call}` | {small} | {default} |");
    }
    println!("\nThe smallest firmware: {} B of flash", MICROBIT.build_example("smallest").flash);

    table("State, in bytes", &["Type", "Size"]);
    println!("| `Plan` | {} |", size_of::<Plan>());
    println!("| `PlanOf<16, 16>` | {} |", size_of::<PlanOf<16, 16>>());
    println!("| `Sweep` | {} |", size_of::<Sweep>());
    println!("| `SweepOf<127, 255>` | {} |", size_of::<SweepOf<127, 255>>());
    println!("| `SweepOf<128, 255, Wide>` | {} |", size_of::<SweepOf<128, 255, Wide>>());
    println!("| `Reader`, on this host | {} |", size_of::<Reader>());

    table("Cortex-M0 instructions in one call: medians", &["Call", "16x16", "50x50"]);
    let (mut in_one_call, mut in_steps) = (FloodMeter::in_one_call(), FloodMeter::in_steps());
    let mut count = |Case { grid, text, .. }: Case| {
        let receive = meter.read(&text, 1).into_iter().max().expect("there is text");
        let load = meter.load(&grid);
        let wall = meter.add_wall(Wall::new(2, 2, Side::East));
        let (flood, steps) = (in_one_call.flood(&grid), in_steps.flood(&grid));
        [wall, steps.longest, steps.count, flood.total, meter.save(), load, receive]
    };
    let [small, large] = [16, 50].map(|side| {
        let [_, (_, medians), _] =
            typical::spread(typical::castles(side).into_iter().map(&mut count));
        medians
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
        println!("| `{solver:?}` | {} |", polls::longest(solver));
    }
}
