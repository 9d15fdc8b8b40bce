//! How CMake chooses Rust's target.
#![expect(clippy::doc_markdown, reason = "CMake is a name")]

use castle_tests::command::shell;
use castle_tests::{c, root};
use tempfile::TempDir;

const M4: &str = "add_compile_options(-mcpu=cortex-m4 -mfpu=fpv4-sp-d16)";

/// Configures a new project that has `lines` before it adds Castle. Returns Rust's target, or `None`
/// if CMake stops and names the variable to set.
fn target(lines: &str, arguments: &str) -> Option<String> {
    let folder = TempDir::new().unwrap();
    let project = format!(
        "cmake_minimum_required(VERSION 3.20)\nproject(app C)\n{lines}\nadd_subdirectory(\"{}\" castle)\n",
        root().join("firmware/c").display()
    );
    std::fs::write(folder.path().join("CMakeLists.txt"), project).unwrap();
    let run = shell(&format!("cmake -B build {} {arguments}", c::CROSS), folder.path());
    if run.status != 0 {
        run.says(1, &["CASTLE_RUST_TARGET"]);
        return None;
    }
    let recipe = folder.path().join("build/castle/CMakeFiles/castle_cargo.dir/build.make");
    let recipe = std::fs::read_to_string(recipe).unwrap();
    Some(recipe.split_once(" --target ").unwrap().1.split(' ').next().unwrap().into())
}

#[test]
#[ignore = "needs CMake and the Arm compiler: tests/run runs it"]
fn the_variable_works_at_the_first_configure() {
    let wanted = Some("thumbv7m-none-eabi");
    assert_eq!(target("set(CASTLE_RUST_TARGET thumbv7m-none-eabi)", "").as_deref(), wanted);
    assert_eq!(target(M4, "-DCASTLE_RUST_TARGET=thumbv7m-none-eabi").as_deref(), wanted);
    assert_eq!(target("", ""), None);
}

#[test]
#[ignore = "needs CMake and the Arm compiler: tests/run runs it"]
fn the_float_abi_is_found_or_cmake_stops() {
    let (soft, hard) = (Some("thumbv7em-none-eabi"), Some("thumbv7em-none-eabihf"));
    for (line, expected) in [
        ("", soft),
        ("add_compile_options(-mfloat-abi=hard)", hard),
        ("add_compile_options(-mfloat-abi=hard $<$<COMPILE_LANGUAGE:C>:-Wall>)", hard),
        ("add_compile_options(-mfloat-abi=hard $<$<COMPILE_LANGUAGE:ASM>:-mfloat-abi=hard>)", hard),
        ("set(CMAKE_BUILD_TYPE Debug)\nset(CMAKE_C_FLAGS_DEBUG -mfloat-abi=hard)", hard),
        ("add_compile_options($<$<COMPILE_LANGUAGE:C>:-mfloat-abi=hard>)", None),
        ("add_compile_options(\"$<$<CONFIG:Debug>:-Wall;-mfloat-abi=hard>\")", None),
        ("add_compile_options(-mfloat-abi=$<IF:$<CONFIG:Debug>,soft,hard>)", None),
        ("add_compile_options($<TARGET_PROPERTY:chip,INTERFACE_COMPILE_OPTIONS>)", None),
        ("add_compile_options(\"SHELL:-mthumb -mfloat-abi=hard\")", None),
        ("set(CMAKE_CONFIGURATION_TYPES Debug)\nset(CMAKE_C_FLAGS_DEBUG -mfloat-abi=hard)", None),
    ] {
        assert_eq!(target(&format!("{M4}\n{line}"), "").as_deref(), expected, "{line}");
    }
}

const MINGW: &str = "x86_64-w64-mingw32-";

/// Rust's default toolchain on Windows is MSVC's, whatever the C compiler is.
#[test]
#[ignore = "needs CMake, Make and MinGW: tests/run runs it"]
fn a_mingw_program_links_with_the_library_from_rusts_msvc_target() {
    let (folder, target) = (TempDir::new().unwrap(), "x86_64-pc-windows-msvc");
    let arguments = format!(
        "-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER={MINGW}gcc -DCASTLE_RUST_TARGET={target}"
    );
    let by_cmake = c::build("host.c", folder.path(), "with,comma", &arguments);

    let (checkout, made) = (root().display(), folder.path().join("made"));
    let script = format!(
        "cd '{checkout}' && make -C firmware/c RUST_TARGET={target} BINUTILS={MINGW} && \
         {MINGW}gcc -Ifirmware/c tests/c/host.c firmware/target/{target}/release/libcastle_c.a -o '{}'",
        made.display()
    );
    shell(&script, folder.path()).says(0, &[]);
    for program in [by_cmake, made] {
        let symbols = shell(&format!("{MINGW}nm '{}.exe'", program.display()), root()).quiet();
        assert!(symbols.contains(" T castle_solve\n"));
    }
}

/// Linking would need Apple's SDK.
#[test]
#[ignore = "needs CMake and the macOS target: tests/run runs it"]
fn the_object_for_macos_is_built_and_survives_a_build_with_nothing_to_do() {
    let folder = TempDir::new().unwrap();
    let script = format!(
        "cmake -S '{}/firmware/c' -B . -DCASTLE_RUST_TARGET=aarch64-apple-darwin && \
         cmake --build . --target castle_cargo && rm castle.o && cmake --build . --target castle_cargo",
        root().display()
    );
    shell(&script, folder.path()).says(0, &[]);
    let object = std::fs::read(folder.path().join("castle.o")).unwrap();
    assert!(object.starts_with(&0xFEED_FACF_u32.to_le_bytes()), "it is a 64-bit Mach-O file");
}

/// Cargo keeps a build for each set of flags, and returns to an earlier one without running rustc.
#[test]
#[ignore = "needs CMake, and the Windows and macOS targets: tests/run runs it"]
fn the_library_follows_rusts_flags_there_and_back_and_is_not_made_again_for_nothing() {
    let newer_cpu = "-Ctarget-cpu=x86-64-v3";
    for (target, other_flags) in [
        ("", if cfg!(target_arch = "x86_64") { newer_cpu } else { "-Copt-level=1" }),
        ("x86_64-pc-windows-msvc", newer_cpu),
        ("aarch64-apple-darwin", "-Copt-level=1"),
    ] {
        let folder = TempDir::with_prefix("with,comma").unwrap();
        let source = root().join("firmware/c");
        let configure =
            format!("cmake -S '{}' -B . -DCASTLE_RUST_TARGET={target}", source.display());
        shell(&configure, folder.path()).says(0, &[]);
        let build = |flags: &str| {
            shell(&format!("RUSTFLAGS={flags} cmake --build ."), folder.path()).says(0, &[]);
            std::fs::read(folder.path().join("castle.o")).unwrap()
        };
        let (plain, other) = (build(""), build(other_flags));
        assert!(plain != other, "{target}: the flags must change the code");
        assert!(build("") == plain, "{target}: the object is stale");
        assert!(build(other_flags) == other, "{target}: the object is stale");

        let archive = folder.path().join("libcastle_c.a");
        let modified = || archive.metadata().unwrap().modified().unwrap();
        let before = modified();
        build(other_flags);
        assert_eq!(modified(), before, "{target}: a program would be linked again");
    }
}
