//! The Embassy example, in the Pico's emulator.

use castle_tests::board::EMBASSY;
use castle_tests::command::shell;
use castle_tests::emulator::Emulator;
use castle_tests::{root, shapes};

use crate::every_board::{expect_answer, serves_the_castle_command};

#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn it_answers_hard_castles_and_recovers_from_an_error() {
    let mut pico = Emulator::boot(&EMBASSY, &EMBASSY.build(), &[]);
    assert!(pico.ask("2 1 11 15 ").contains("one-sided wall"));
    pico.send("!");
    pico.expect_banner(&EMBASSY);
    for grid in shapes::hard(50, 3, 1) {
        expect_answer(&mut pico, &grid, "\r\n");
    }
}

/// This reply is longer than the UART's FIFO and buffer together, so it takes several ticks to send.
#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn each_reply_arrives_whole_although_every_tick_drops_the_future() {
    let mut pico = Emulator::boot(&EMBASSY, &EMBASSY.build(), &[]);
    for indent in 0..40 {
        let error = format!(
            "error: cell (1, 2) one-sided wall at line 1 column {}; send !\r\n",
            indent + 8
        );
        assert_eq!(pico.ask(" ".repeat(indent) + "2 1 11 15 "), error);
        pico.send("!");
        pico.expect_banner(&EMBASSY);
    }
}

#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn its_receive_pin_is_pulled_up() {
    const PAD_OF_GP1: u64 = 0x4001_C008;
    const PULL_UP_AND_DOWN: u32 = 0b1100;
    let mut pico = Emulator::boot(&EMBASSY, &EMBASSY.build(), &[]);
    assert_eq!(pico.word(PAD_OF_GP1) & PULL_UP_AND_DOWN, 0b1000);
}

#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn it_serves_the_castle_command() {
    serves_the_castle_command(&EMBASSY, &EMBASSY.build());
}

/// A flood in one call would hold the executor for about 5 ms at the Pico's 125 MHz.
#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn its_tick_of_1_ms_keeps_running_during_a_flood() {
    let mut pico = Emulator::boot(&EMBASSY, &EMBASSY.build(), &[]);
    for grid in shapes::slowest() {
        expect_answer(&mut pico, &grid, "\n");
    }
    let microseconds = pico.request("gap")[0];
    assert!((1000..=1200).contains(&microseconds), "{microseconds} µs between two ticks");
}

#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn cargo_runs_it_and_its_server_takes_no_flash() {
    let image = EMBASSY.build();
    let run =
        shell("cargo run -q --release <../../docs/castle.in", &root().join("firmware/embassy"));
    assert!(run.quiet().ends_with(" embassy 50x50\r\n5\r\n9\r\n16\r\n4 1 E\r\n# ok AECE\r\n"));
    assert!(image.symbol("__edata") - image.symbol("__sdata") < 1000, "a new server is all zeros");
}

#[test]
fn the_manual_shows_this_program() {
    let read = |path| std::fs::read_to_string(root().join(path)).unwrap();
    assert!(read("docs/firmware.md").contains(&read("firmware/embassy/src/main.rs")));
}
