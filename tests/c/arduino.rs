//! The Arduino library. Debian's arduino-builder is too old for precompiled libraries, so these
//! tests compile and link as the IDE would.

use std::path::Path;

use castle_tests::board::{Image, UNO};
use castle_tests::command::shell;
use castle_tests::emulator::Emulator;
use castle_tests::{SAMPLE, SAMPLE_ANSWER, c, oracle, root, shapes};
use tempfile::TempDir;

/// `build.mcu`, and the variant in Arduino's AVR core.
const UNO_R3: (&str, &str) = ("atmega328p", "standard");
const MEGA: (&str, &str) = ("atmega2560", "mega");
const LEONARDO: (&str, &str) = ("atmega32u4", "leonardo");

/// A new folder with the library unpacked in it.
fn sketchbook() -> TempDir {
    let folder = TempDir::new().unwrap();
    c::unpack_arduino_library(folder.path());
    folder
}

fn build(sketch: &str, (chip, variant): (&str, &str), folder: &Path) -> Image {
    let script = format!(
        r#"set -e; avr=/usr/share/arduino/hardware/arduino/avr; core=$avr/cores/arduino
        flags="-mmcu={chip} -Os -w -flto -DF_CPU=16000000L -DDECIMAL_DIG=9 -DUSB_VID=0x2341 -DUSB_PID=0x8036
            -ffunction-sections -fdata-sections -I$core -I$avr/variants/{variant} -ICastle/src"
        avr-gcc $flags -c $core/{{wiring,hooks}}.c
        avr-g++ $flags -std=gnu++11 -fpermissive -fno-exceptions -fno-threadsafe-statics -include Arduino.h -c \
            $core/{{main,abi,Print,HardwareSerial,HardwareSerial0,CDC,USBCore,PluggableUSB}}.cpp \
            -x c++ Castle/examples/{sketch}/{sketch}.ino
        avr-gcc $flags -Wl,--fatal-warnings,--gc-sections *.o -LCastle/src/{chip} -lcastle -o sketch
        rm *.o"#
    );
    shell(&script, folder).says(0, &[]);
    Image::load(&folder.join("sketch"))
}

fn boot(image: &Image) -> Emulator {
    Emulator::start(UNO.runner, image, UNO.stack(image), &[])
}

const CUT_OFF: &str = "goal cut off, cells in reach: 2\r\n";

/// Boots the `Maze` sketch with a blank store, after `sed` has made these edits, and reads what it prints
/// up to its save.
fn explore(side: usize, edits: &str, folder: &Path) -> Emulator {
    let sed =
        format!("sed -i -e 's/SIDE = 16/SIDE = {side}/' {edits} Castle/examples/Maze/Maze.ino");
    shell(&sed, folder).quiet();
    let mut uno = boot(&build("Maze", UNO_R3, folder));
    let in_reach = format!("goal in reach, cells in reach: {}\r\n", side * side);
    assert_eq!([(); 4].map(|()| uno.line()), ["new map\r\n", &in_reach, &in_reach, CUT_OFF]);
    uno
}

#[test]
#[ignore = "needs Arduino's core and simavr: tests/run runs it"]
fn the_maze_sketch_runs_on_an_uno() {
    let folder = sketchbook();
    explore(16, "", folder.path());
}

#[test]
#[ignore = "needs Arduino's core and simavr: tests/run runs it"]
fn the_maze_sketch_restores_its_map_at_boot_with_no_computer_up_to_the_size_in_the_manual() {
    let robot = root().join("tests/c/robot.h");
    let edits = format!("-e '/^void storeReplace/r {}' -e '/^[a-z]* storeRe/d'", robot.display());
    for side in [16, 22] {
        let folder = sketchbook();
        let mut uno = explore(side, &edits, folder.path());
        assert_eq!([uno.line(), uno.line()], ["map restored\r\n", CUT_OFF]);
        assert!(uno.peak_stack() > 0, "it also checks that the stack has not overflowed");
    }
}

#[test]
#[ignore = "needs Arduino's core and simavr: tests/run runs it"]
fn the_solver_sketch_answers_50x50_on_an_uno_at_the_full_line_rate() {
    let folder = sketchbook();
    let mut uno = boot(&build("Solver", UNO_R3, folder.path()));
    assert_eq!(uno.line(), "send a castle\r\n");
    let answer = |uno: &mut Emulator, text: &str| {
        uno.send(text);
        (0..4).map(|_| uno.line().replace('\r', "")).collect::<String>()
    };
    let cases = shapes::for_boards().into_iter().map(|case| (case.text, case.grid));
    let hard = shapes::hard(50, 6, 4).into_iter().map(|grid| (grid.to_string(), grid));
    for (text, grid) in cases.chain(hard) {
        assert_eq!(answer(&mut uno, &text), oracle::answer(&grid), "{grid:?}");
    }
    for (text, error) in [("2 1 15 14 ", "7 at cell 1 1"), ("257 1 ", "3"), ("1 1 1.5", "-1")] {
        assert_eq!(uno.ask(text), format!("error {error}; send !\r\n"));
        assert_eq!(answer(&mut uno, &format!("1 1 15 !{SAMPLE}")), SAMPLE_ANSWER);
    }
    for unfinished in ["", "!", "7", "7 ", "7 4 ", "7 4 11 6 1", "1 1 15"] {
        assert_eq!(answer(&mut uno, &format!("{unfinished}!{SAMPLE}")), SAMPLE_ANSWER);
    }
    assert!(uno.peak_stack() > 0, "it also checks that the stack has not overflowed");
}

#[test]
#[ignore = "needs Arduino's core and newlib: tests/run runs it"]
fn every_archive_links_and_holds_only_castle() {
    let folder = sketchbook();
    for (sketch, function) in [("Maze", "castle_solve_step"), ("Solver", "castle_sweep_row")] {
        for board in [MEGA, LEONARDO] {
            build(sketch, board, folder.path()).symbol(function);
        }
    }
    let pico_2 = "-march=armv8-m.main+fp+dsp -mfloat-abi=softfp -mcmse";
    for (chip, flags) in [("cortex-m0plus", ""), ("cortex-m33", pico_2)] {
        let script = format!(
            "arm-none-eabi-gcc -mcpu={chip} {flags} -nostartfiles {} -ICastle/src '{}' \
             -Wl,-u,castle_sweep_row -LCastle/src/{chip} -lcastle",
            c::BARE_LAYOUT,
            root().join("tests/c/cortex_m.c").display()
        );
        shell(&script, folder.path()).says(0, &[]);
    }

    let symbols = shell("nm --defined-only Castle/src/*/libcastle.a", folder.path()).quiet();
    assert_eq!(symbols.matches(" T castle_solve\n").count(), 5);
    for line in symbols.lines() {
        let [_, kind, name] = line.split(' ').collect::<Vec<_>>()[..] else { continue };
        let is_state_or_foreign =
            "bBdDW".contains(kind) || kind == "T" && !name.starts_with("castle_");
        assert!(!is_state_or_foreign && !name.contains("panic"), "{line}");
    }
}
