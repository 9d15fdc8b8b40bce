//! Builds the C programs in `tests/c` as a user would, with CMake outside the checkout, and measures them.
#![expect(clippy::doc_markdown, reason = "CMake is a name")]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

use crate::board::{Image, MICROBIT, UNO};
use crate::command::shell;
use crate::emulator::Emulator;
use crate::grid::Grid;
use crate::meter::COUNTING;
use crate::wait::poll;
use crate::{oracle, root};

/// Builds `program` in a new subfolder `name` of `folder`, with further arguments for CMake.
pub fn build(program: &str, folder: &Path, name: &str, arguments: &str) -> PathBuf {
    let checkout = root().display();
    let script = format!(
        "cp -r '{checkout}/tests/c' {name} && cd {name} && \
         cmake -B build -DCHECKOUT='{checkout}' -DPROGRAM={program} {arguments} && cmake --build build"
    );
    shell(&script, folder).says(0, &[]);
    folder.join(name).join("build/app")
}

/// CMake's arguments for a Cortex-M.
pub const CROSS: &str = "-DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=arm-none-eabi-gcc \
    -DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY";
/// The linker's options for a program with no start-up code.
pub const BARE_LAYOUT: &str = "-Wl,--fatal-warnings,--gc-sections,-e,0,-u,vectors \
    -Wl,-Ttext=0x40,-Tbss=0x20000000,--section-start=.vectors=0";

/// Builds `program` for a Cortex-M0, with further flags for the compiler, and no C library.
pub fn for_cortex_m0(program: &str, folder: &Path, name: &str, flags: &str) -> Image {
    let arguments = format!(
        "{CROSS} -DCMAKE_C_FLAGS='-mcpu=cortex-m0 -Os -ffreestanding {flags}' \
         -DCMAKE_EXE_LINKER_FLAGS='-nostdlib {BARE_LAYOUT}'"
    );
    Image::load(&build(program, folder, name, &arguments))
}

/// `cortex_m.c` for a Cortex-M0 with the macro `SOLVE`, `STEPS`, `SAVING` or `SWEEP`, and the flash that
/// Castle adds to it.
pub fn flash_on_cortex_m0(calls: &str, folder: &Path) -> (Image, u64) {
    let [baseline, image] = ["BASELINE", calls].map(|name| {
        for_cortex_m0("cortex_m.c", folder, &format!("{calls}-{name}"), &format!("-D{name}"))
    });
    let added = image.flash - baseline.flash;
    (image, added)
}

/// The same flash on an AVR, with the archive that the manual's recipe makes.
pub fn flash_on_avr(calls: &str, folder: &Path) -> u64 {
    let mut make = Command::new("make");
    run_without_limit(make.args(["-C", "firmware/c", "RUST_TARGET=avr-none", "MCU=atmega328p"]));
    let [baseline, flash] = ["BASELINE", calls].map(|name| {
        let script = format!(
            "cd '{}' && avr-gcc -mmcu=atmega328p -Os -Wl,--fatal-warnings,--gc-sections -D{name} -Ifirmware/c \
             tests/c/cortex_m.c firmware/target/avr-none/release/libcastle_c.a -o \"$OLDPWD/avr\"",
            root().display()
        );
        shell(&script, folder).quiet();
        Image::load(&folder.join("avr")).flash
    });
    flash - baseline
}

/// There is no time limit, since the first build for an AVR compiles Rust's `core`.
fn run_without_limit(command: &mut Command) {
    let made = command.current_dir(root()).output().expect("it starts");
    assert!(made.status.success(), "{}", String::from_utf8_lossy(&made.stderr));
}

/// Runs a program that is built on `bare_m0.h`, and checks its first three lines against the oracle.
pub fn run_counted(image: &Image, grid: &Grid, folder: &Path) -> Emulator {
    let castle = folder.join("castle");
    std::fs::write(&castle, grid.0.concat()).expect("the folder is writable");
    let loader = format!("loader,file={},addr=0x8000,force-raw=on", castle.display());
    let args = [&COUNTING[..], &["-global", "nrf51-soc.sram-size=262144", "-device", &loader]];
    let stack = 0x2001_0000..0x2004_0000;
    let mut qemu = Emulator::start(MICROBIT.runner, image, stack, &args.concat());
    poll(|| (qemu.word(image.symbol("done")) == 1).then_some(())).expect("it ends");

    let line = |name| format!("{}\n", qemu.word(image.symbol(name)));
    assert!(oracle::answer(grid).starts_with(&["rooms", "largest", "merged"].map(line).concat()));
    qemu
}

/// Makes the Arduino library, and unpacks it in `folder`.
pub fn unpack_arduino_library(folder: &Path) {
    static PACKAGE: Once = Once::new();
    PACKAGE.call_once(|| {
        run_without_limit(&mut Command::new(root().join("firmware/c/arduino/package")));
    });
    let zip = root().join("firmware/target/Castle.zip");
    shell(&format!("python3 -m zipfile -e '{}' .", zip.display()), folder).quiet();
}

/// The stack that the deepest call takes on a Cortex-M0 and on an AVR, with the caller's small frame.
pub fn peak_stacks(folder: &Path) -> [u64; 2] {
    unpack_arduino_library(folder);
    let script = format!(
        "avr-gcc -mmcu=atmega328p -Os -ICastle/src '{}' -LCastle/src/atmega328p -lcastle -o avr",
        root().join("tests/c/stack.c").display()
    );
    shell(&script, folder).quiet();
    let (arm, avr) =
        (for_cortex_m0("stack.c", folder, "stack", ""), Image::load(&folder.join("avr")));
    let runs =
        [(MICROBIT.runner, &arm, 0x2000_3000..0x2000_4000), (UNO.runner, &avr, UNO.stack(&avr))];
    runs.map(|(runner, image, stack)| {
        let mut emulator = Emulator::start(runner, image, stack, &[]);
        let done = poll(|| {
            Some(emulator.word(image.symbol("done"))).filter(|done| (1..=2).contains(done))
        });
        assert_eq!(done, Some(1), "every call returns the right status");
        emulator.peak_stack()
    })
}
