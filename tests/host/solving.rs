//! `castle [FILE]...`: files, pipes, judges, limits and exit statuses.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use castle_tests::command::{binary, castle, peak_data, shell};
use castle_tests::{SAMPLE, SAMPLE_ANSWER, oracle, shapes};
use tempfile::TempDir;

#[test]
fn both_solvers_answer_a_stream_of_hard_castles() {
    let grids = [shapes::hard(50, 50, 1), shapes::hard(7, 3, 2), shapes::hard(1, 6, 3)].concat();
    let text: String = grids.iter().map(ToString::to_string).collect();
    let answers: String = grids.iter().map(oracle::answer).collect();
    for args in [
        "",
        "-",
        "solve",
        "solve - --solver sweep",
        "--solver flood",
        "--solver sweep",
        "--judge luogu --lenient",
    ] {
        assert_eq!(castle(args, &text).quiet(), answers, "{args}");
    }
}

#[test]
fn stored_and_streamed_castles_agree_past_50x50() {
    let text: String = shapes::hard(250, 249, 1).iter().map(ToString::to_string).collect();
    assert_eq!(castle("", &text).quiet(), castle("--solver flood", &text).quiet());
    let text = shapes::BENCHMARK[2].grid(251, 9, 0);
    assert_eq!(
        castle("", format!("{text}{SAMPLE}")).quiet(),
        oracle::answer(&text) + SAMPLE_ANSWER
    );
}

#[test]
fn each_judge_has_its_order_and_its_lines() {
    let height_first = SAMPLE.replace("7 4\n", "4 7\n");
    for (judges, text, lines) in [
        (&["usaco", "luogu", "dmoj"][..], SAMPLE, SAMPLE_ANSWER),
        (&["baekjoon", "boj"], SAMPLE, "5\n9\n16\n"),
        (&["ioi"], &height_first, "5\n9\n4 1 E\n"),
        (&["poj", "openjudge", "acwing", "POJ"], &height_first, "5\n9\n"),
    ] {
        for judge in judges {
            assert_eq!(castle(&format!("--judge {judge}"), text).quiet(), lines);
            let json = r#"{"width":7,"height":4,"rooms":5,"largest":9,"merged":16,"wall":{"row":4,"column":1,"side":"E"}}"#;
            assert_eq!(
                castle(&format!("--json --judge {judge}"), text).quiet(),
                format!("{json}\n")
            );
        }
    }
    assert!(castle("--json", "1 1 15").quiet().ends_with(",\"merged\":1,\"wall\":null}\n"));
}

#[test]
fn the_first_bad_castle_ends_the_run_and_earlier_answers_stay() {
    let run = castle("", format!("{SAMPLE}2 1\n15 16\n{SAMPLE}")).says(1, &["<stdin>:7:4"]);
    assert_eq!(run.out, SAMPLE_ANSWER);
}

#[test]
fn a_header_past_a_limit_is_refused_with_the_limit() {
    for header in ["100001 1\n", "100000 40001\n", "1 4000000001\n", "99999999999999999999 1\n"] {
        castle("", header).says(1, &[":1:1", "100,000", "4,000,000,000"]);
    }
    castle("", "100000 40000\n").says(1, &["0 of 4000000000 cells"]);
    for args in ["--solver flood", "draw", "rooms", "convert --to hash"] {
        castle(args, "251 1\n").says(1, &["250x250"]);
    }
}

#[test]
fn wrong_usage_is_status_2() {
    for args in [
        "--nonsense",
        "--judge nobody",
        "--baud 9600",
        "--port x --solver flood",
        "--json draw",
        "a.in draw",
        "convert",
        "check - -",
        "--bits NESS",
        "--bits NESWN",
        "gen 2 2 --no-header",
    ] {
        assert_eq!(castle(args, "").says(2, &["error"]).out, "");
    }
}

#[test]
fn a_usage_error_shows_no_control_character_raw() {
    for args in ["--\x1B[2J", "--judge \x1B[2J", "gen 1 \x1B[2J", "draw a \x1B[2J"] {
        assert!(!castle(args, "").says(2, &["␛[2J"]).err.contains('\x1B'));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs /dev/full, and any bytes in a file's name")]
fn files_and_outputs_of_every_sort() {
    let folder = TempDir::new().unwrap();
    let run = |script| shell(script, folder.path());
    std::fs::write(folder.path().join("a.in"), SAMPLE).unwrap();
    assert_eq!(
        run(r"cp a.in $'\xFF.in' && castle a.in - $'\xFF.in' <a.in").quiet(),
        SAMPLE_ANSWER.repeat(3)
    );
    assert_eq!(
        run("castle a.in missing.in").says(3, &["cannot read missing.in"]).out,
        SAMPLE_ANSWER
    );
    run("castle .").says(3, &["cannot read ."]);
    assert!(
        !run(r"echo 0 >$'\e[2J' && castle $'\e[2J'").says(1, &["␛[2J:1:1"]).err.contains('\x1B')
    );

    for args in [
        "a.in",
        "draw a.in",
        "rooms --json a.in",
        "gen 999 999",
        "man",
        "completions bash",
        "--help",
    ] {
        shell(&format!("castle {args} >/dev/full"), folder.path()).says(3, &["cannot write"]);
    }
    assert_eq!(run("set -o pipefail; castle gen 100000 40000 | head -1").quiet(), "100000 40000\n");
}

/// Writes chunks to a running `castle`, and checks the answer and the memory while its input is open.
fn answers_while_open(chunks: impl IntoIterator<Item = String>, answer: &str) {
    let mut child =
        Command::new(binary()).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(output).lines().try_for_each(|line| sender.send(line.unwrap()))
    });
    for chunk in chunks {
        input.write_all(chunk.as_bytes()).unwrap();
    }
    for line in answer.lines() {
        assert_eq!(lines.recv_timeout(Duration::from_mins(1)).as_deref(), Ok(line));
    }
    let peak = peak_data(child.id());
    drop(input);
    assert!(child.wait().unwrap().success());
    // The benchmark measures the total, with a release build's code.
    assert!(peak < 12_000_000, "{peak} bytes");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads /proc")]
fn castles_are_answered_at_once_and_in_12_mb_of_data() {
    answers_while_open([SAMPLE.into()], SAMPLE_ANSWER);
    answers_while_open(["1 2 15 15\r".into()], "2\n1\n2\n2 1 N");
    // The greatest width, on one line of 60 MB.
    let cells = std::iter::repeat_n(" 15".repeat(100_000), 200);
    answers_while_open(
        ["100000 200".into()].into_iter().chain(cells).chain(["\n".into()]),
        "20000000\n1\n2\n200 1 N",
    );
    // The same width, with a line for each cell.
    answers_while_open([format!("100000 3\n{}", "15\r\n".repeat(300_000))], "300000\n1\n2\n3 1 N");
    // Every table of the sweep at its fullest.
    let comb = castle_tests::grid::Grid::from_fn(100_000, 4, |row, column, is_east| {
        if is_east { row > 0 } else { row == 0 && column > 0 }
    });
    answers_while_open([comb.to_string()], "100000\n100003\n100006\n4 1 E");
    // Comments that never end in a number are not kept either.
    answers_while_open(["# note\n".repeat(4_000_000), SAMPLE.into()], SAMPLE_ANSWER);
}

#[test]
fn wildcards_are_expanded_only_on_windows_where_the_shell_does_not() {
    let folder = TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("cases")).unwrap();
    for (name, text) in [("cases/01.in", SAMPLE), ("cases/02.in", "1 1 15"), ("cases/01.out", "?")]
    {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(binary());
    command.arg(std::path::Path::new("cases").join("*.in")).current_dir(&folder);
    let run = castle_tests::command::Outcome::of(command, "");
    if cfg!(windows) {
        assert_eq!(run.quiet(), format!("{SAMPLE_ANSWER}1\n1\n1\nnone\n"));
    } else {
        run.says(3, &["cannot read cases/*.in"]);
    }
}
