//! Sleep and the watchdog, on the boards whose emulators have time.

use std::time::Duration;

use castle_tests::SAMPLE;
use castle_tests::board::{Board, PICO, UNO};
use castle_tests::emulator::Emulator;

/// `endless_loop` is a symbol at which the chip never feeds the watchdog.
fn sleeps_and_is_reset_only_by_a_hang(board: &Board, endless_loop: &str) {
    let image = board.build();
    let mut emulator = Emulator::boot(board, &image, &[]);
    emulator.request("watch");
    assert_eq!(emulator.receive(Duration::from_secs(4)), None, "an idle board is not reset");
    let awake = emulator.request("load")[1];
    assert!((1..100_000).contains(&awake), "awake for {awake} cycles");

    emulator.request(&format!("jump {}", image.symbol(endless_loop)));
    emulator.expect_banner(board);
    assert!(emulator.ask(SAMPLE).ends_with("AECE\r\n"));
}

#[test]
#[ignore = "needs simavr: tests/run runs it"]
fn the_uno_sleeps_and_is_reset_only_by_a_hang() {
    sleeps_and_is_reset_only_by_a_hang(&UNO, "__stop_program");
}

#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn the_pico_sleeps_and_is_reset_only_by_a_hang() {
    sleeps_and_is_reset_only_by_a_hang(&PICO, "DefaultHandler");
}
