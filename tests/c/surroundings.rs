//! A host build does not depend on the folder around the clone.

use std::fs;

use castle_tests::command::shell;
use castle_tests::root;
use tempfile::TempDir;

/// What a firmware project may have in its `.cargo/config.toml`.
const SETTINGS: [&str; 4] = [
    "[build]\ntarget = \"thumbv6m-none-eabi\"",
    "[profile.release]\nlto = false",
    "[profile.release]\nlto = \"thin\"\ncodegen-units = 16",
    "[profile.release]\npanic = \"unwind\"\nopt-level = 0\ndebug-assertions = true",
];
const CMAKE: &str = "cmake -B build -DCHECKOUT=\"$PWD/castle\" -DPROGRAM=app.c && \
    cmake --build build && build/app";
const MAKE: &str = "make -C castle/firmware/c && \
    cc -Icastle/firmware/c app.c castle/firmware/target/release/libcastle_c.a && ./a.out";

/// A project whose folder's name starts with `name`, with a copy of the library in `castle`.
fn project(name: &str) -> TempDir {
    let folder = TempDir::with_prefix(name).unwrap();
    let checkout = root().display();
    let script = format!(
        "mkdir .cargo castle && cp '{checkout}/tests/c/CMakeLists.txt' . && tar -c -C '{checkout}' \
         --exclude=target --exclude=node_modules Cargo.toml core firmware | tar -x -C castle"
    );
    shell(&script, folder.path()).quiet();
    folder
}

/// Adds a function to the library, and builds and runs a program that needs it. So stale code cannot link.
fn expect_a_fresh_library(project: &TempDir, build: &str, edit: usize) {
    let library = project.path().join("castle/firmware/c/src/lib.rs");
    let function = format!("#[unsafe(no_mangle)] extern \"C\" fn castle_edit_{edit}() {{}}\n");
    fs::write(&library, fs::read_to_string(&library).unwrap() + &function).unwrap();
    let program = format!(
        "#include <castle.h>\nvoid castle_edit_{edit}(void);\n\
         int main(void) {{ uint16_t work[4]; castle_edit_{edit}(); return castle_reset(1, 1, work, 4); }}\n"
    );
    fs::write(project.path().join("app.c"), program).unwrap();
    shell(build, project.path()).says(0, &[]);
}

#[test]
#[ignore = "needs CMake, Make and the Cortex-M0 target: tests/run runs it"]
fn cargos_settings_around_the_clone_change_nothing_in_a_new_tree_or_a_used_one() {
    for build in [CMAKE, MAKE] {
        let project = project("robot");
        // The first setting meets a new tree, and then one that has been built without it.
        for (edit, setting) in [SETTINGS[0], ""].into_iter().chain(SETTINGS).enumerate() {
            fs::write(project.path().join(".cargo/config.toml"), setting).unwrap();
            expect_a_fresh_library(&project, build, edit);
        }
    }
}

#[test]
#[ignore = "needs CMake and Make: tests/run runs it"]
fn a_folders_name_may_have_brackets() {
    let project = project("Robot [2026]");
    for (edit, build) in [MAKE, CMAKE, CMAKE].into_iter().enumerate() {
        expect_a_fresh_library(&project, build, edit);
    }
}
