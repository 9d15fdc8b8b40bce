//! `stress` behaves as the judge does, and tells a wrong set-up from a wrong program.
#![cfg(unix)]

use castle_tests::command::shell;

use crate::stress::{shows, stress, workshop};

#[test]
fn the_header_has_the_lines_that_the_judge_gives_it() {
    let folder = workshop();
    for (judge, header) in [
        ("usaco", "1 2\n"),
        ("baekjoon", "1 2\n"),
        ("acwing", "2 1\n"),
        ("ioi", "2\n1\n"),
        ("poj", "2\n1\n"),
        ("openjudge", "2\n1\n"),
    ] {
        let script = format!(
            "castle stress --judge {judge} --runs 99 -- sh -c 'tee -a {judge}.all | castle --judge {judge}'
             castle suite {judge} --judge {judge}; wc -l <{judge}/30.in; cat {judge}.all"
        );
        let out = shell(&script, folder.path()).quiet();
        let lines = 50 + header.lines().count();
        assert_eq!(out.lines().nth(2).map(str::trim), Some(lines.to_string().as_str()), "{judge}");
        assert!(out.contains(&format!("\n{header}15\n15\n")), "{judge}");
    }
    assert_eq!(
        shell("castle gen 2 1 --kind cells --judge poj", folder.path()).quiet(),
        "1 2\n15 15\n"
    );
}

#[test]
fn the_report_starts_with_the_fewest_flags_that_pass_the_sample() {
    let folder = workshop();
    for (args, flags) in [
        ("-- ./mine files", "just --files"),
        ("-- castle --judge baekjoon", "just --judge baekjoon"),
        ("-- sh -c 'test -e $CLASSPATH/mine && castle --judge baekjoon'", "just --judge baekjoon"),
        ("-- castle --judge ioi", "just --judge ioi"),
        ("-- sh -c 'read h; read w; (echo $h $w; cat) | castle --judge poj'", "just --judge poj"),
        ("-- sh -c 'read h w; (echo $h ${w:-0}; cat) | castle --judge poj'", "just --judge acwing"),
        ("-- sh -c 'castle --judge poj castle.in >castle.out'", "just --judge poj --files"),
        ("--judge poj --files -- ./mine", "no --judge and no --files"),
    ] {
        let out = stress(args, folder.path()).says(1, &[]).out;
        assert!(
            out.lines().next().unwrap().ends_with(&format!("passes it with {flags}.")),
            "{out}"
        );
    }
    for wrong in
        ["./mine last-tie-wins", "sh -c 'echo debug; ./mine'", "sh -c './mine; echo debug'"]
    {
        let out = stress(&format!("-- {wrong}"), folder.path()).says(1, &[]).out;
        assert!(out.starts_with("Castle ") && !out.contains("--judge"), "{out}");
    }
}

#[test]
fn the_further_runs_leave_the_users_files_alone() {
    let folder = workshop();
    let script = "echo mine >castle.in; castle stress -- sh -c 'echo run >>log; exit 1' >/dev/null; cat castle.in log";
    assert_eq!(shell(script, folder.path()).quiet(), "mine\nrun\n");
}

#[test]
fn the_answer_is_judged_as_the_bytes_that_were_written() {
    let folder = workshop();
    for (filter, phrase) in [
        ("iconv -t UTF-16", "␀"),
        ("sed s/2/２/", "U+FF12"),
        ("sed 1s/^/\u{FEFF}/", "U+FEFF"),
        ("sed s/$/\u{A0}/", "U+00A0"),
    ] {
        shows(stress(&format!("-- sh -c './mine | {filter}'"), folder.path()), &[phrase]);
    }
    stress(r#"--runs 9 -- sh -c './mine | awk "{ print \$0 \" \r\" }"; echo'"#, folder.path())
        .quiet();
    for filter in ["xargs", "xargs -n 1", "sed G"] {
        let run = stress(&format!("--runs 9 -- sh -c './mine | {filter}'"), folder.path());
        assert_eq!(run.says(0, &["wrong lines"]).err.matches("warning").count(), 1);
    }
}

#[test]
fn the_report_shows_the_input_and_each_stream_under_its_own_name() {
    let run = stress("--files -- sh -c 'echo out; echo err >&2'", workshop().path());
    shows(
        run,
        &["The input:\n    1 2\n    15\n    15\n", "output:\n    out\n", "error:\n    err\n"],
    );
}

#[test]
fn a_program_that_cannot_start_gets_its_remedy() {
    let folder = workshop();
    let script = r"touch mine.py mine.cpp plain; printf '#!/bin/sh\r\n' >crlf
        printf '#!/no/such\n' >lost; printf '#!/usr/bin/env sh\r\n' >env; chmod +x crlf lost env";
    shell(script, folder.path()).quiet();
    for (program, remedy) in [
        ("mine.py", "python3 mine.py"),
        ("./mine.py", "python3 ./mine.py"),
        ("mine.cpp", "compile it"),
        ("./plain", "chmod +x"),
        ("./crlf", "CRLF"),
        ("./env", "CRLF"),
        ("./lost", "`/no/such`"),
    ] {
        for flag in ["", "--files"] {
            stress(&format!("{flag} -- {program}"), folder.path()).says(3, &[remedy]);
        }
    }
    let run = shell("TMPDIR=/no/such castle stress -- ./mine", folder.path());
    assert!(!run.says(3, &["scratch folder in /no/such"]).err.contains("mine"));
}
