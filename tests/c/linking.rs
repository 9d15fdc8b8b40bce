//! Linking Castle adds Castle and nothing else, by CMake and by Make.
#![expect(clippy::doc_markdown, reason = "CMake is a name")]

use std::path::Path;

use castle_tests::command::shell;
use castle_tests::{c, root};
use tempfile::TempDir;

const M4F: &str = "-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16";
const MAP: &str = "-Wl,--fatal-warnings,--gc-sections,--cref,-Map=map";

/// Checks, in the link map's cross references, that Castle defines its own functions and no other,
/// and that the C library defines the program's routines.
fn expect_a_clean_link(map: &Path) {
    let map = std::fs::read_to_string(map).unwrap();
    // A symbol's first line names the file that defines it.
    let definitions = map.split_once("Cross Reference Table").unwrap().1.lines();
    let definitions: Vec<_> = definitions.filter_map(|line| line.split_once(' ')).collect();
    let is_from_castle = |wanted: &str| {
        let mut found =
            definitions.iter().filter(|(name, _)| name.split('@').next() == Some(wanted));
        found.next().expect(wanted).1.contains("libcastle_c.a")
    };
    assert!(is_from_castle("castle_solve"));
    for routine in ["fmod", "sinf", "sqrtf", "memcpy"] {
        assert!(!is_from_castle(routine), "{routine}");
    }
    for (name, file) in definitions.iter().filter(|(name, _)| !name.is_empty()) {
        assert!(!file.contains("libcastle_c.a") || name.starts_with("castle_"), "{name}");
    }
}

/// Runs the manual's recipe, and returns the compiler's arguments for Castle.
fn make(target: &str) -> String {
    shell(&format!("make -C firmware/c RUST_TARGET={target}"), root()).says(0, &[]);
    let firmware = root().join("firmware").display().to_string();
    format!("-I'{firmware}/c' '{firmware}/target/{target}/release/libcastle_c.a'")
}

fn source(name: &str) -> String {
    format!("'{}'", root().join("tests/c").join(name).display())
}

#[test]
#[ignore = "needs CMake and Make: tests/run runs it"]
fn a_program_on_the_host_keeps_its_own_routines() {
    let folder = TempDir::new().unwrap();
    let arguments = format!("-DLIBRARIES=m -DCMAKE_EXE_LINKER_FLAGS={MAP}");
    let app = c::build("with_libm.c", folder.path(), "with,comma", &arguments);
    expect_a_clean_link(&app.with_file_name("map"));

    let script = format!("cc {} {} -lm {MAP} && ./a.out", source("with_libm.c"), make(""));
    shell(&format!("{script} && '{}'", app.display()), folder.path()).quiet();
    expect_a_clean_link(&folder.path().join("map"));
}

#[test]
#[ignore = "needs CMake, Make and newlib: tests/run runs it"]
fn a_hard_float_program_keeps_its_own_routines() {
    let (folder, link) = (TempDir::new().unwrap(), format!("--specs=nosys.specs {MAP}"));
    let arguments = format!(
        "{} -DLIBRARIES=m -DCMAKE_C_FLAGS='{M4F}' -DCMAKE_EXE_LINKER_FLAGS='{link}'",
        c::CROSS
    );
    let app = c::build("with_libm.c", folder.path(), "cmake", &arguments);
    expect_a_clean_link(&app.with_file_name("map"));

    let (program, castle) = (source("with_libm.c"), make("thumbv7em-none-eabihf"));
    shell(&format!("arm-none-eabi-gcc {M4F} {program} {castle} -lm {link}"), folder.path())
        .says(0, &[]);
    expect_a_clean_link(&folder.path().join("map"));
}

#[test]
#[ignore = "needs Make and the Cortex-M0 target: tests/run runs it"]
fn a_program_with_no_c_library_links_and_cargo_alone_makes_no_archive() {
    let (folder, castle) = (TempDir::new().unwrap(), make("thumbv6m-none-eabi"));
    // With no garbage collection, so that every function's needs count.
    let program = source("cortex_m.c");
    let link = format!(
        "arm-none-eabi-gcc -mcpu=cortex-m0 -ffreestanding -nostdlib -e start {program} {castle}"
    );
    shell(&format!("{link} -Wl,--fatal-warnings"), folder.path()).quiet();

    let archive = root().join("firmware/target/thumbv6m-none-eabi/release/libcastle_c.a");
    let before = std::fs::read(&archive).unwrap();
    shell("cd firmware/c && cargo build --quiet --release --target thumbv6m-none-eabi", root())
        .quiet();
    assert!(std::fs::read(&archive).unwrap() == before, "cargo has replaced the archive");
}
