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
        ("-- castle --judge baekjoon", "`castle stress --judge baekjoon`"),
        (
            "-- sh -c 'test -e \"$CLASSPATH/mine\" && castle --judge baekjoon'",
            "`castle stress --judge baekjoon`",
        ),
        ("-- castle --judge ioi", "`castle stress --judge ioi`"),
        (
            "-- sh -c 'read h; read w; (echo $h $w; cat) | castle --judge poj'",
            "`castle stress --judge poj`",
        ),
        (
            "-- sh -c 'read h w; (echo $h ${w:-0}; cat) | castle --judge poj'",
            "`castle stress --judge acwing`",
        ),
        (
            "-- sh -c 'castle --judge poj castle.in >castle.out'",
            "`castle stress --judge poj --files`",
        ),
        ("--judge poj --files -- ./mine", "`castle stress` without --judge or --files"),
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

/// The lines of a report that come before the castle.
fn causes(args: &str, folder: &std::path::Path) -> String {
    stress(args, folder).says(1, &[]).out.split_once("Castle ").unwrap().0.into()
}

#[test]
fn a_program_with_a_bug_too_is_told_the_flags_that_give_the_right_format() {
    let folder = workshop();
    for (args, flags) in [
        (
            r#"-- sh -c '"$0" eastmost-on-tie <castle.in >castle.out' ./mine"#,
            "`castle stress --files`",
        ),
        (
            "--judge acwing -- sh -c 'echo 1 1 >castle.out'",
            "`castle stress --judge acwing --files`",
        ),
        ("-- echo 0 0 -1", "`castle stress --judge baekjoon`"),
        ("-- echo 0 0 0 0 n", "`castle stress --judge ioi`"),
        ("--files -- ./mine eastmost-on-tie", "`castle stress` without --judge or --files"),
    ] {
        let causes = causes(args, folder.path());
        assert!(causes.ends_with(&format!("has the right format with {flags}.\n")), "{causes}");
    }
    for args in
        ["-- ./mine eastmost-on-tie", "--judge acwing -- echo 0 0", "-- sh -c 'echo 0 0; exit 1'"]
    {
        assert_eq!(causes(args, folder.path()), "");
    }
}

#[test]
fn a_program_that_reads_another_file_is_not_blamed_for_its_logic() {
    let folder = workshop();
    let put = |name, text| std::fs::write(folder.path().join(name), text).unwrap();
    put("in.txt", castle_tests::SAMPLE);
    let said = causes("-- sh -c 'castle <in.txt'", folder.path());
    assert!(said.contains("not be reading standard input") && said.contains("-DONLINE_JUDGE"));
    assert_eq!(said.lines().count(), 1, "{said}");

    put("in.txt", "3 1 15 15 15");
    let said = causes("-- sh -c 'test -e in.txt && exec <in.txt; castle'", folder.path());
    assert!(said.contains("passes in an empty folder") && !said.contains("--files"), "{said}");

    put("castle.in", castle_tests::SAMPLE);
    for (program, result) in [("castle", "passes"), ("echo 0 0 0 0 0 N", "right format")] {
        let script = format!("test -e castle.in && exec <castle.in >castle.out; {program}");
        let said = causes(&format!("-- sh -c '{script}'"), folder.path());
        assert!(said.contains(result) && said.ends_with("pass --files.\n"), "{said}");
    }
}

#[test]
fn a_program_that_hangs_is_run_at_most_three_more_times() {
    let folder = workshop();
    let run =
        stress(r#"--time 1 -- sh -c 'echo run >>"$0"; exec sleep 100' "$PWD/log""#, folder.path());
    shows(run, &["more than 1s"]);
    let runs = std::fs::read_to_string(folder.path().join("log")).unwrap().lines().count();
    assert!((2..=4).contains(&runs), "{runs} runs");

    let needs_files =
        "test -e castle.in || exec sleep 100; castle --judge poj castle.in >castle.out";
    let said = causes(&format!("--time 1 -- sh -c '{needs_files}'"), folder.path());
    assert!(said.ends_with("passes it with `castle stress --judge poj --files`.\n"), "{said}");
}

#[test]
fn ctrl_c_during_the_further_runs_still_prints_the_report() {
    let script = "test -e mine && exit 3; kill -INT $PPID; exec sleep 600";
    let run = stress(&format!("--time 600 -- sh -c '{script}'"), workshop().path()).says(130, &[]);
    assert!(run.out.contains("exit status: 3") && run.out.ends_with("saved as failure.in.\n"));
}

#[test]
fn a_terminal_shows_that_work_is_going_on() {
    let terminal = "import pty, sys; pty.spawn(sys.argv[1:])";
    let script =
        format!("TERM=xterm python3 -c '{terminal}' castle stress --time 0.5 -- sleep 100");
    let shown = shell(&script, workshop().path()).out;
    let places = ["0% of 1,000 castles", "Checking the set-up", "Castle 1 of 1000"]
        .map(|text| shown.find(text));
    assert!(places[0].is_some() && places.is_sorted(), "{shown}");
}

#[test]
fn a_long_crash_report_keeps_its_start_and_its_end() {
    let folder = workshop();
    for frames in [20, 100_000] {
        let script = format!(
            "exec >&2; echo StackOverflowError; seq -f \"at %g\" {frames}; echo end; exit 1"
        );
        let run = stress(&format!("--time 60 -- sh -c '{script}'"), folder.path());
        let end = format!("    at {frames}\n    end\n");
        shows(run, &["error:\n    StackOverflowError\n    at 1\n", "    at 7\n    ...\n", &end]);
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
}

#[test]
fn right_values_in_the_wrong_layout_fail_as_they_do_at_a_judge() {
    let folder = workshop();
    for (filter, difference) in [
        ("xargs", "line 1 should be `2`, not `2 1 2 2 1 N`"),
        ("xargs -n 1", "line 4 should be `2 1 N`, not `2`"),
        ("sed G", "line 2 should be `1`, not ``"),
        (r#"sed "s/^/    /""#, "line 1 should be `2`, not `    2`"),
        (r#"tr " " "\t""#, r"line 4 should be `2 1 N`, not `2\t1\tN`"),
    ] {
        let run = stress(&format!("-- sh -c 'castle | {filter}'"), folder.path());
        assert!(run.out.starts_with("Castle 1 "), "{}", run.out);
        shows(run, &["the values are right, but not their layout", difference]);
    }
    let said = causes("-- sh -c 'castle --judge baekjoon | xargs'", folder.path());
    assert!(said.ends_with("gives its values with `castle stress --judge baekjoon`.\n"), "{said}");
    std::fs::write(folder.path().join("in.txt"), castle_tests::SAMPLE).unwrap();
    assert!(causes("-- sh -c 'castle <in.txt | xargs'", folder.path()).contains("not be reading"));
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
