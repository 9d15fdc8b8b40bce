//! `draw`, `rooms`, `convert`, `gen`, `check`, `completions` and `man`.

use std::process::Command;

use castle_cli::input::Options;
use castle_cli::output::form::Form;
use castle_tests::command::{Outcome, binary, castle, shell};
use castle_tests::input::{converted, floor};
use castle_tests::shapes::{BENCHMARK, any_grid, seeded};
use castle_tests::{SAMPLE, oracle, root};
use proptest::prelude::*;
use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};

const KINDS: [&str; 7] = ["random", "maze", "hall", "cells", "snake", "rings", "comb"];

fn check(args: &str, input: &str, answer: impl AsRef<[u8]>) -> Outcome {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let mut command = Command::new(binary());
    command.arg("check").args(args.split_whitespace()).arg(file.path()).arg("-");
    Outcome::of(command, answer)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn every_form_reads_back(grid in any_grid(50)) {
        let read = |text: &str| floor(text.as_bytes(), Options::default()).unwrap();
        for form in [Form::Numbers, Form::Ascii, Form::Hash] {
            let text = converted(&read(&grid.to_string()), form);
            prop_assert_eq!(converted(&read(&text), Form::Numbers), grid.to_string());
        }
    }

    #[test]
    fn check_accepts_what_the_solver_prints(grid in any_grid(12), judge in "usaco|baekjoon|ioi|poj") {
        let drawing = castle("convert --to ascii", grid.to_string()).quiet();
        let args = format!("--judge {judge}");
        prop_assert_eq!(check(&args, &drawing, castle(&args, &drawing).quiet()).quiet(), "correct\n");
    }

    #[test]
    fn rooms_and_their_colours_are_right(grid in any_grid(16)) {
        let listed: Value = serde_json::from_str(&castle("rooms --json", grid.to_string()).quiet()).unwrap();
        let (map, sizes) = oracle::rooms(&grid);
        prop_assert_eq!(&listed["map"], &json!(map));

        let cells = || (0..grid.height()).flat_map(|row| (0..grid.width()).map(move |column| (row, column)));
        let touch = |a: (usize, usize), b: (usize, usize)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
        let picture = castle("draw --color always", grid.to_string()).quiet();
        let colours: Vec<_> = picture.lines().skip(2).step_by(2).map(floor_colours).collect();
        for (id, size) in (1..).zip(sizes) {
            let (own, others): (Vec<_>, Vec<_>) = cells().partition(|&(row, column)| map[row][column] == id);
            let beside: Vec<_> = others.into_iter().filter(|&other| own.iter().any(|&cell| touch(cell, other))).collect();
            let neighbours: std::collections::BTreeSet<_> = beside.iter().map(|&(row, column)| map[row][column]).collect();
            let (rows, columns) = (own.iter().map(|cell| cell.0 + 1), own.iter().map(|cell| cell.1 + 1));
            let expected = json!({
                "id": id, "size": size, "neighbours": neighbours,
                "top": rows.clone().min(), "bottom": rows.max(), "left": columns.clone().min(), "right": columns.max(),
            });
            prop_assert_eq!(&listed["rooms"][id - 1], &expected);

            let colour = |&(row, column): &(usize, usize)| &colours[row][4 * column + 2];
            prop_assert!(own.iter().all(|cell| colour(cell) == colour(&own[0])));
            prop_assert!(beside.iter().all(|cell| colour(cell) != colour(&own[0])));
        }
    }
}

/// The background of each character of a coloured line, past its margin.
fn floor_colours(line: &str) -> Vec<String> {
    let stretches = line.split("\x1B[48;5;").skip(1).filter_map(|stretch| stretch.split_once('m'));
    stretches
        .flat_map(|(colour, text)| {
            text.chars().take_while(|&mark| mark != '\x1B').map(move |_| colour.into())
        })
        .collect()
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn every_kind_is_valid_at_every_small_size() {
    let script = format!(
        "for kind in {}; do for w in 1 2 3 4 5 250; do for h in 1 2 3 4 5 250; do
            castle gen $w $h --kind $kind --judge poj; done; done; done | castle --judge poj",
        KINDS.join(" ")
    );
    let answers = shell(&script, root()).quiet();
    let rooms: Vec<&str> = answers.lines().step_by(2).collect();
    let by_kind: Vec<&[&str]> = rooms.chunks(36).collect();
    let at_250x250: Vec<&str> = by_kind.iter().map(|rooms| rooms[35]).collect();
    assert_eq!(at_250x250[1..], ["1", "1", "62500", "1", "125", "251"]);
    assert!([1, 2, 4].iter().all(|&kind| by_kind[kind] == ["1"; 36]));
}

#[test]
fn gen_gives_the_same_bytes_for_ever() {
    assert_eq!(castle("gen 4 2", "").quiet(), "4 2\n11 14 7 15\n11 14 9 14\n");
    assert_eq!(
        castle("gen 4 3 --kind maze --seed 7", "").quiet(),
        "4 3\n7 11 10 6\n9 10 6 5\n11 10 8 12\n"
    );
    assert_eq!(castle("gen 3 3 --kind snake", "").quiet(), "3 3\n11 10 6\n3 10 12\n9 10 14\n");
    assert_eq!(castle("gen 2 3 --kind comb --judge ioi", "").quiet(), "3 2\n11 14\n7 7\n13 13\n");
    for shape in &BENCHMARK[4..] {
        let text = castle(&format!("gen 9 8 --kind {}", shape.name), "").quiet();
        assert_eq!(text, shape.grid(9, 8, 0).to_string());
    }
    assert_eq!(
        castle("gen 5 2 --walls 80 --seed 5", "").quiet(),
        "5 2\n7 15 3 6 15\n13 15 13 13 15\n"
    );
    assert_eq!(castle("gen 9 9 --walls 0", "").quiet(), castle("gen 9 9 --kind hall", "").quiet());
    assert_eq!(
        castle("gen 9 9 --walls 100", "").quiet(),
        castle("gen 9 9 --kind cells", "").quiet()
    );
}

#[test]
fn convert_refuses_a_height_first_judge_that_has_no_header_to_describe() {
    for (flag, text) in [("", "+---+---+\n|       |\n+---+---+"), ("--no-header", "11 14")] {
        let convert = |flags| castle(&format!("convert {flag} --judge {flags}"), text);
        assert_eq!(convert("poj --to numbers").says(2, &["--height-first"]).out, "");
        assert_eq!(convert("poj --to numbers --height-first").quiet(), "1 2\n11 14\n");
        assert_eq!(convert("usaco --to numbers").quiet(), "2 1\n11 14\n");
        convert("poj --to hash").quiet();
    }
    assert_eq!(castle("convert --judge poj --to numbers", "1 2\n11 14").quiet(), "2 1\n11 14\n");
}

#[test]
fn convert_can_write_what_poj_reads() {
    let text = castle("convert --to numbers --height-first", SAMPLE).quiet();
    assert_eq!(text, SAMPLE.replace("7 4\n", "4 7\n"));
    assert_eq!(castle("--judge poj", text).quiet(), "5\n9\n");
}

#[test]
fn gen_refuses_what_it_cannot_make() {
    for (args, limit) in [
        ("0 1", "1x1"),
        ("251 1 --kind maze", "250x250"),
        ("100001 1", "100,000"),
        ("1 1 --walls 101", "100"),
    ] {
        assert_eq!(castle(&format!("gen {args}"), "").says(2, &[limit]).out, "");
    }
}

#[test]
fn check_says_why_an_answer_is_wrong() {
    assert_eq!(check("", SAMPLE, "\u{FEFF} 5 9\r\n16\n\n4\t1 E").quiet(), "correct\n");
    let utf16 = "\u{FEFF}5 9 16 4 1 E\r\n\x1A".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(check("", SAMPLE, utf16.collect::<Vec<_>>()).quiet(), "correct\n");
    for (answer, why) in [
        ("５ 9 16 4 1 E", "is 5, not `５`, which has U+FF15"),
        ("4 9 16 4 1 E", "the number of rooms is 5, not `4`"),
        ("5 9 17 4 1 E", "after removing a wall is 16, not `17`"),
        ("Size: 5 9 16 4 1 E", "the number of rooms is 5, not `Size:`"),
        ("Size:5 Largest:9", "the number of rooms is 5, not `Size:5`"),
        ("5 9 16 Wall: 4 1 E", "is 4 1 E, not `Wall: 4 1`"),
        ("5 9", "ends before the size of the largest room after"),
        ("5 9 16 4 1 E \x1B", "after 4 lines, but `␛` follows"),
        ("5 9 16 4 1 e", "the wall to remove is 4 1 E, not `4 1 e`"),
        ("5 9 16 none", "the wall to remove is 4 1 E, not `none`"),
        ("5 9 16 5 1 E", "cell (5, 1) is outside"),
        ("5 9 16 1 1 N", "outer wall"),
        ("5 9 16 1 1 E", "there is no wall"),
        ("5 9 16 2 1 N", "same room on both sides"),
        ("5 9 16 1 2 E", "only 12 cells; 4 1 E makes a room of 16"),
        ("5 9 16 4 2 N", "16 cells too, but the tie goes to 4 1 E"),
        ("5 9 16 4 2 W", "is the right wall, but"),
    ] {
        let run = check("", SAMPLE, answer).says(1, &[]);
        assert!(
            run.out.contains(why) && run.out.lines().count() == 1 && run.err.is_empty(),
            "{run:?}"
        );
    }
    assert!(check("", "1 1 15", "1 1 1 1 1 N").says(1, &[]).out.contains("one room"));
}

#[test]
fn ioi_takes_any_best_wall_from_either_side() {
    let input = SAMPLE.replace("7 4\n", "4 7\n");
    for wall in ["4 1 E", "4 2 W", "4 2 N", "3 2 S"] {
        assert_eq!(check("--judge ioi", &input, format!("5 9 {wall}")).quiet(), "correct\n");
    }
    check("--judge ioi", &input, "5 9 1 2 E").says(1, &[]);
}

#[test]
fn a_second_castle_is_an_error_where_one_is_taken() {
    for args in ["draw", "rooms", "convert --to ascii"] {
        assert_eq!(castle(args, SAMPLE.repeat(2)).says(1, &[":6:1", "second castle"]).out, "");
    }
    check("", &SAMPLE.repeat(2), "").says(1, &["second castle"]);
}

#[test]
fn draw_colours_only_when_it_should() {
    let draw = |args: &[&str], variable: &str| {
        let mut command = Command::new(binary());
        command.arg("draw").args(args).env(variable, "1").env("CLICOLOR_FORCE", "1");
        Outcome::of(command, SAMPLE).quiet().contains('\x1B')
    };
    assert!(!castle("draw", SAMPLE).quiet().contains('\x1B'));
    assert!(draw(&[], "CLICOLOR") && draw(&["--color", "always"], "NO_COLOR"));
    assert!(!draw(&[], "NO_COLOR") && !draw(&["--color", "never"], "CLICOLOR"));
}

#[test]
fn draw_without_the_answer_shows_only_the_walls_and_the_numbering() {
    let worksheet = castle("draw --no-answer --color always", "3 1 15 11 14").quiet();
    assert_eq!(worksheet, "    1   2   3\n  ┌───┬───────┐\n1 │   │       │\n  └───┴───────┘\n");

    // Castles of one size differ only in their second path, which is the walls.
    let [one_room, many_rooms] = [BENCHMARK[4], BENCHMARK[1]].map(|shape| {
        let svg = castle("draw --no-answer --svg", shape.grid(4, 5, 0).to_string()).quiet();
        svg.lines().map(String::from).partition::<Vec<_>, _>(|line| line.starts_with("<path"))
    });
    assert_eq!(one_room.1, many_rooms.1);
    let ([outlines, walls], [other_outlines, other_walls]) = (&one_room.0[..], &many_rooms.0[..])
    else {
        panic!("{one_room:?}");
    };
    assert!(outlines == other_outlines && walls != other_walls);
    let lines = "M80 40v200M120 40v200M160 40v200M40 80h160M40 120h160M40 160h160M40 200h160";
    assert!(outlines.contains(&format!("\"{lines}\"")), "{outlines}");
}

#[test]
fn every_shape_can_be_drawn_at_the_extremes() {
    for (shape, (width, height)) in
        BENCHMARK.into_iter().zip([(250, 250), (1, 250), (250, 1), (1, 1)].into_iter().cycle())
    {
        let text = shape.grid(width, height, 0).to_string();
        let answer = castle("", &text).quiet();
        let largest = answer.lines().nth(1).unwrap();
        let picture = castle("draw", &text).quiet();
        assert!(
            picture
                .lines()
                .skip(2)
                .take(2 * height - 1)
                .any(|line| line.split_once('│').is_some_and(|(_, row)| row.contains(largest)))
        );
        assert_eq!(picture.contains('█'), !answer.contains("none"));
        assert!(castle("draw --svg", &text).quiet().contains(&format!(">\n{largest}\n</text>")));
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn help_completions_and_man_page_know_every_command() {
    let folder = TempDir::new().unwrap();
    assert_eq!(
        castle("--version", "").quiet(),
        concat!("castle ", env!("CARGO_PKG_VERSION"), "\n")
    );
    assert_eq!(shell("castle completions bash | bash -n", folder.path()).quiet(), "");
    for args in ["--help", "man", "completions bash", "completions zsh", "completions fish"] {
        let text = castle(args, "").quiet();
        for word in ["draw", "rooms", "convert", "gen", "check", "stress", "suite", "lenient"] {
            assert!(text.contains(word), "{args} lacks {word}");
        }
    }
}

#[test]
fn each_man_pages_synopsis_is_the_usage_line_of_its_help() {
    let pages =
        castle("man", "").quiet().replace("\\fB", "").replace("\\fR", "").replace("\\-", "-");
    let synopses = pages.split(".SH SYNOPSIS\n").skip(1).map(|rest| rest.lines().next().unwrap());
    let commands = "solve draw rooms convert gen check stress suite completions man".split(' ');
    let usages = [""].into_iter().chain(commands).map(|command| {
        let help = castle(&format!("{command} --help"), "").quiet();
        help.lines().find_map(|line| line.strip_prefix("Usage: ")).unwrap().to_owned()
    });
    assert_eq!(synopses.collect::<Vec<_>>(), usages.collect::<Vec<_>>());
    assert!(pages.contains("castle stress [OPTIONS] -- <PROGRAM>"));
}

#[test]
fn help_lists_only_the_flags_that_a_command_uses_and_the_others_still_parse() {
    let flags = ["--judge <", "--lenient", "--no-header", "--bits"];
    for (commands, used) in [
        (&["", "solve", "draw", "rooms", "convert", "check"][..], &flags[..]),
        (&["gen", "stress", "suite"], &flags[..1]),
        (&["completions", "man"], &[]),
    ] {
        for command in commands {
            let help = castle(&format!("{command} --help"), "").quiet();
            let listed: Vec<_> = flags.into_iter().filter(|flag| help.contains(flag)).collect();
            assert_eq!(listed, used, "{command}");
            assert_eq!(help.contains("unless"), used == flags, "only a reader guesses the order");
        }
    }
    for args in ["--lenient gen 2 1 --judge poj --bits WNES", "--judge poj gen 2 1 --lenient"] {
        assert!(castle(args, "").quiet().starts_with("1 2\n"));
    }
    castle("--judge poj man --lenient --no-header --bits NESW", "").quiet();
}
