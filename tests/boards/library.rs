//! What the library alone costs on a Cortex-M0.

use castle_tests::board::MICROBIT;
use castle_tests::meter::{FLOOD_BUDGET, Meter};
use castle_tests::shapes;

#[test]
#[ignore = "needs the Cortex-M0 target: tests/run runs it"]
fn a_whole_program_that_builds_a_plan_and_floods_it_fits_2560_bytes() {
    let image = MICROBIT.build_example("library_only");
    assert!(image.symbols.iter().any(|(name, _)| name.starts_with("castle::flood")));
    assert!(image.flash <= 2560, "{} bytes", image.flash);
}

#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn flooding_and_saving_stay_within_their_instructions_per_cell() {
    let mut meter = Meter::boot();
    for grid in shapes::hard(50, 50, 1).into_iter().chain([shapes::slowest()]) {
        meter.load(&grid);
        let (flood, save) = (meter.flood(), meter.save());
        assert!((2500..=FLOOD_BUDGET * 2500).contains(&flood), "{flood} for {grid:?}");
        assert!((2500..=50 * 2500).contains(&save), "{save} for {grid:?}");
    }
}
