//! The main cases of `stress`, which no other file repeats. On every platform they run `contestant.rs`, and need no shell.

use std::env::consts::EXE_SUFFIX;
use std::path::{MAIN_SEPARATOR, Path};
use std::process::Command;

use castle_tests::command::{Outcome, binary};
use castle_tests::wait::poll;
use tempfile::TempDir;

use crate::stress::shows;

const CONTESTANT: &str = env!("CARGO_BIN_EXE_contestant");

fn stress_in(folder: &Path, flags: &str, program: &[&str]) -> Outcome {
    let mut command = Command::new(binary());
    command
        .current_dir(folder)
        .arg("stress")
        .args(flags.split_whitespace())
        .arg("--")
        .args(program);
    Outcome::of(command, "")
}

/// The time limit is long, so that a busy machine cannot cause a failure.
fn stress(flags: &str, behaviour: &[&str]) -> Outcome {
    let program = [&[CONTESTANT], behaviour].concat();
    stress_in(TempDir::new().unwrap().path(), &format!("--time 60 {flags}"), &program)
}

#[test]
fn a_right_program_passes_by_streams_or_by_files() {
    assert_eq!(stress("--runs 6", &["right"]).quiet(), "passed: 6 of 6 castles\n");
    assert_eq!(stress("--runs 6 --files", &["files"]).quiet(), "passed: 6 of 6 castles\n");
}

#[test]
fn a_wrong_answer_a_wrong_set_up_and_a_crash_are_reported() {
    shows(stress("", &["wrong"]), &["1 1 N is part of the outer wall", "saved as failure.in"]);
    shows(stress("", &["files"]), &["passes it with `castle stress --files`"]);
    shows(stress("", &["abort"]), &["wrong: it ended with"]);
}

/// Safe Rust cannot cause these crashes, so the program exits with their codes.
#[test]
#[cfg_attr(not(windows), ignore = "needs the exit codes of Windows")]
fn the_exit_codes_of_windows_are_understood() {
    for (code, phrases) in [
        ("C0000005", &["0xc0000005", "an access violation"][..]),
        ("C0000094", &["a division by zero"]),
        ("C00000FD", &["a stack overflow", "smaller stack"]),
    ] {
        shows(stress("", &["exit", code]), phrases);
    }
    assert_eq!(stress("", &["exit", "C000013A"]).says(130, &[]).out, "", "that is Ctrl-C");

    // The Store's stand-in for Python exits with 9009.
    let folder = TempDir::new().unwrap();
    std::fs::copy(CONTESTANT, folder.path().join("python3.exe")).unwrap();
    stress_in(folder.path(), "", &[r".\python3.exe", "exit", "2331"])
        .says(3, &["launcher is `py`"]);
    assert!(!folder.path().join("failure.in").exists());
}

#[test]
fn a_programs_children_are_ended_whether_it_hangs_or_exits() {
    for (behaviour, flags, status, phrase) in [
        ("hang-with-child", "--time 2", 1, "more than 2s"),
        ("right-with-child", "--time 60 --runs 1", 0, "passed"),
    ] {
        let folder = TempDir::new().unwrap();
        let lock = folder.path().join("lock");
        let run = stress_in(folder.path(), flags, &[CONTESTANT, behaviour, lock.to_str().unwrap()]);
        assert!(run.says(status, &[]).out.contains(phrase));
        assert!(lock.with_extension("held").exists(), "the child has run");
        let file = std::fs::File::open(lock).unwrap();
        poll(|| file.try_lock().ok()).expect("the child has ended");
    }
}

#[test]
fn a_programs_arguments_reach_it_unchanged() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("a.in"), "").unwrap();
    let run = stress_in(folder.path(), "--time 60", &[CONTESTANT, "*.in", "?.in", "two words"]);
    shows(run, &[r#"["*.in", "?.in", "two words"]"#]);
}

#[test]
fn advice_on_starting_a_program_uses_the_platforms_words() {
    let folder = TempDir::new().unwrap();
    let executable = format!("mine{EXE_SUFFIX}");
    std::fs::copy(CONTESTANT, folder.path().join(&executable)).unwrap();
    let remedy = format!("castle stress -- .{MAIN_SEPARATOR}{executable}");
    for name in ["mine", &executable] {
        stress_in(folder.path(), "", &[name]).says(3, &[&remedy]);
    }

    std::fs::write(folder.path().join("mine.py"), "#!/usr/bin/env python3\r\n").unwrap();
    let remedy = if cfg!(windows) { "castle stress -- py mine.py" } else { "save it with LF" };
    stress_in(folder.path(), "", &["mine.py"]).says(3, &[remedy]);
}
