//! What the library alone costs on a Cortex-M0.

use castle_firmware::Inbox;
use castle_tests::board::MICROBIT;
use castle_tests::meter::{FloodMeter, Meter};
use castle_tests::polls::{self, Solver};
use castle_tests::shapes::{self, Case};

const CELLS: usize = 2500;

#[test]
#[ignore = "needs the Cortex-M0 target: tests/run runs it"]
fn a_flood_fits_1700_bytes_and_its_steps_1900_with_no_runtime_routine() {
    for (call, budget, other) in [("flood", 1700, "flood_step"), ("flood_step", 1900, "fill_room")]
    {
        let (image, flash) = MICROBIT.library_only(call, &[]);
        assert!((800..=budget).contains(&flash), "{call}: {flash} bytes");
        assert_eq!(image.find_any(&["memcpy", "memclr", "div"]), None);
        // The debug information names inlined functions too.
        let names = |function: &str| {
            image.elf.windows(function.len()).any(|name| name == function.as_bytes())
        };
        assert!(names("push_neighbours") && !names(other), "{call}");
    }
    let (image, _) = MICROBIT.library_only("display", &[]);
    assert!(image.find_any(&["Cause"]).is_some());
    assert_eq!(
        image.find_any(&["uldivmod", "u64_div"]),
        None,
        "an error's text needs no 64-bit division"
    );
}

#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn flooding_and_saving_stay_within_their_instructions() {
    let mut meter = Meter::boot();
    let (mut in_one_call, mut in_steps) = (FloodMeter::in_one_call(), FloodMeter::in_steps());
    for grid in shapes::hard(50, 50, 1).into_iter().chain(shapes::slowest()) {
        meter.load(&grid);
        let (steps, flood, save) =
            (in_steps.flood(&grid), in_one_call.flood(&grid).total, meter.save());
        assert!((CELLS..=160 * CELLS).contains(&flood), "flood: {flood} for {grid:?}");
        assert!((CELLS..=200 * CELLS).contains(&steps.total), "{steps:?} for {grid:?}");
        assert!((50..=6000).contains(&steps.longest), "{steps:?} for {grid:?}");
        assert!((CELLS..=50 * CELLS).contains(&save), "cells: {save} for {grid:?}");
    }
}

#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn reading_stays_within_its_instructions_per_cell() {
    let mut meter = Meter::boot();
    for Case { name, text, .. } in shapes::for_boards() {
        let budget = if text.contains('\r') { 240 } else { 200 };
        let count: usize = meter.read(&text, u8::MAX).iter().sum();
        assert!((CELLS..=budget * CELLS).contains(&count), "{name}: {count}");
    }
}

#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn no_poll_of_the_async_server_exceeds_13000_instructions() {
    let longest = polls::longest(Solver::Plan);
    assert!((1000..=13_000).contains(&longest), "{longest}");
}

/// QEMU has no timing, so this stands in for the micro:bit's backlog.
#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn no_byte_inside_a_castle_takes_long_enough_to_fill_half_the_inbox() {
    // Ten bits at 115,200 baud and 16 MHz, at two cycles an instruction.
    const INSTRUCTIONS_PER_BYTE: usize = 694;
    let counts = Meter::boot().read(&shapes::BENCHMARK[1].grid(50, 3, 0).to_string(), 1);
    let longest = counts.into_iter().max().unwrap();
    assert!((50..=Inbox::CAPACITY / 2 * INSTRUCTIONS_PER_BYTE).contains(&longest), "{longest}");
}
