//! Files as they are saved, the order of the header, drawings, and what errors say.

use std::io::{self, Read};

use castle_cli::input::Options;
use castle_cli::output::form::Form;
use castle_tests::command::castle;
use castle_tests::input::{converted, expect_agreement_with_the_core, floor_from};
use castle_tests::shapes::{any_grid, seeded};
use castle_tests::{SAMPLE, SAMPLE_ANSWER};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::TestRunner;

fn encodings() -> Vec<Vec<u8>> {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{SAMPLE}").encode_utf16().flat_map(bytes).collect()
    };
    let widen = |mark: char| {
        mark.to_digit(10).map_or(mark, |digit| char::from_u32(0xFF10 + digit).unwrap())
    };
    let mut files = vec![
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [b"\xCA\xE4\xC8\n", SAMPLE.as_bytes()].concat(),
    ];
    for gap in ["\u{A0}", "\u{200B}", "\u{3000}", "，", "\",\""] {
        files.push(
            format!("{gap}{}", SAMPLE.replace(' ', gap))
                .chars()
                .map(widen)
                .collect::<String>()
                .into(),
        );
    }
    files
}

#[test]
fn encodings_make_no_difference() {
    for file in encodings() {
        let run = castle("", &file).says(0, &[]);
        let has_title = file[0] == 0xCA;
        assert_eq!((run.out.as_str(), run.err.is_empty()), (SAMPLE_ANSWER, !has_title));
    }
}

#[test]
fn a_character_may_be_split_between_reads() {
    struct Trickle(std::vec::IntoIter<u8>);
    impl Read for Trickle {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            Ok(buffer.iter_mut().zip(&mut self.0).take(1).map(|(slot, byte)| *slot = byte).count())
        }
    }
    for file in encodings() {
        let (floor, _) = floor_from(Trickle(file.into_iter()), Options::default());
        assert_eq!(converted(&floor.unwrap(), Form::Numbers), SAMPLE);
    }
}

#[test]
fn an_error_reads_like_a_compilers() {
    let expected = "\
error: cell (1, 2) has a west wall, but its neighbour (1, 1) has no east wall
 --> <stdin>:2:4
  |
2 | 11 15
  |    ^^
  |
  = help: correct one of the two cells, or pass --lenient to build the wall
";
    assert_eq!(castle("", "2 1\r\n11\t15\r\n").says(1, &[]).err, expected);
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, phrases) in [
        ("", &[":1:1", "no castle"][..]),
        ("2 1\n１５\u{A0}é", &[":2:4", "U+00E9 at cell (1, 2)", "15 é"]),
        ("2 1\n15 \x1B[2J\u{9B}", &[":2:4", "␛[2J\u{FFFD}"]),
        ("2\0 \x001\0", &["UTF-16"]),
        ("2 2\r\n15 15 # 1\r\n\r\n", &[":2:4", "2 of 4 cells", "2 | 15 15 # 1\n  |    ^^"]),
        ("Input: 2 1", &["skipped line 1\nerror", "no castle"]),
        ("1994\n+---+\n|   |\n+---+", &[":2:1", "a drawing begins"]),
    ] {
        let run = castle("", text).says(1, phrases);
        assert!(run.out.is_empty() && !run.err.contains(['\x1B', '\u{9B}', '\0']));
    }
}

#[test]
fn a_line_of_megabytes_is_shown_as_a_window() {
    let cells = " 15".repeat(1_000_000);
    let run = castle("", format!("2000 2000{cells} 16{cells}"))
        .says(1, &[":1:3000011", "15 16 15", "..."]);
    assert!(run.err.len() < 500, "{}", run.err);
    let run = castle("", format!("2000 2000{cells}\n"))
        .says(1, &[":1:3000008", "1000000 of 4000000", "^^"]);
    assert!(run.err.len() < 500, "{}", run.err);
}

#[test]
fn the_lines_decide_the_order_when_no_judge_does() {
    let height_first = SAMPLE.replace("7 4\n", "4\n7\n");
    let run = castle("", height_first.repeat(2)).says(0, &["height 4 and width 7"]);
    assert_eq!((run.out, run.err.lines().count()), (SAMPLE_ANSWER.repeat(2), 1));

    let valid_both_ways = "2 3\n15 15 15\n\n15 15 15";
    let too_large_to_try = format!("300 1\n{}", "15\n".repeat(300));
    for text in [valid_both_ways, "2 1\n15\n15", &too_large_to_try] {
        for args in ["", "--lenient"] {
            assert_eq!(castle(args, text).says(1, &[":1:1", "--judge usaco"]).out, "");
        }
    }
    assert_eq!(castle("--judge usaco", valid_both_ways).quiet(), "6\n1\n2\n3 1 N\n");
    for other_lines in
        ["2 3 15 15 15\n15 15 15", "2 3\n15 15 15\n15 15\n15", "2 3\n15 15 15 15 15 15"]
    {
        assert_eq!(castle("", other_lines).quiet(), "6\n1\n2\n3 1 N\n");
    }

    // The lines fit the height first, but the walls do not.
    let cells: Vec<&str> = SAMPLE.split_whitespace().skip(2).collect();
    let wrapped: Vec<String> = cells.chunks(4).map(|line| line.join(" ")).collect();
    assert_eq!(castle("--lenient", format!("7 4\n{}", wrapped.join("\n"))).quiet(), SAMPLE_ANSWER);

    for short in [height_first.replace(" 12 13", " 12"), height_first.replace(" 13 7 5", " 7 5")] {
        castle("", short).says(1, &["has 6 cells, but a row has 7"]);
    }

    // A fault in a file with the height first is reported in that file's terms.
    let faulty = height_first.replace("15", "14");
    castle("", &faulty).says(1, &[":4:12", "cell (2, 5) has an east wall"]);
    assert_eq!(castle("--lenient", &faulty).says(0, &["mended 1 wall"]).out, SAMPLE_ANSWER);
}

#[test]
fn a_castle_that_passes_in_the_other_order_is_an_error_that_says_so() {
    let one_line = SAMPLE.replace("7 4\n", "4 7 ").replace('\n', " ");
    for lenient in ["", "--lenient"] {
        castle(lenient, &one_line).says(1, &["--judge ioi"]);
        castle(&format!("--judge poj {lenient}"), SAMPLE).says(1, &["--judge usaco"]);
    }
}

#[test]
fn lenient_mends_and_warns_once() {
    let run = castle("--lenient", "2 2\n4 8\n2 0").says(0, &["mended 11 walls", ":2:1"]);
    assert_eq!((run.out.as_str(), run.err.matches("warning").count()), ("3\n2\n3\n2 1 N\n", 1));
    assert_eq!(
        castle("convert --to numbers --lenient", "2 1 0 1").says(0, &["mended"]).out,
        "2 1\n15 15\n"
    );
    let streamed = format!("300 1\n{}", "0 ".repeat(300));
    assert_eq!(
        castle("--lenient", streamed).says(0, &["mended 602 walls"]).out,
        "1\n300\n300\nnone\n"
    );
    castle("--lenient", "2 1 0 16").says(1, &["above 15"]);
}

#[test]
fn nothing_is_read_after_the_end_for_which_a_terminal_would_wait() {
    struct Terminal(Option<&'static [u8]>);
    impl Read for Terminal {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            let len = self.0.as_mut().expect("it has not ended").read(buffer)?;
            self.0 = self.0.filter(|_| len > 0);
            Ok(len)
        }
    }
    for text in ["", "7\n", "1 1 15"] {
        let (floor, _) = floor_from(Terminal(Some(text.as_bytes())), Options::default());
        assert_eq!(floor.is_some(), text.len() > 2);
    }
}

#[test]
fn the_command_and_the_cores_reader_accept_the_same_texts() {
    const PIECES: &[&str] = &[
        "",
        " ",
        "\t",
        ",",
        ";",
        "\x1A",
        "\n",
        "\r",
        "\r\n",
        "# 1 2\n",
        "#",
        "0",
        "1",
        "7",
        "15",
        "16",
        "300",
        "Title 1\n",
        "x",
        "-",
        "--",
        "/",
        "=",
        "[",
        "`",
        ".",
        "*",
        "\0",
        "\n1 1 15\n",
    ];
    let edits = prop::collection::vec((any::<Index>(), 0..3_usize, select(PIECES)), 0..4);
    let (accepted, cases) = (std::cell::Cell::new(0), 20_000);
    let result = TestRunner::new(seeded(cases)).run(&(any_grid(4), edits), |(grid, edits)| {
        let mut text = format!("\n{grid}");
        for (place, removed, piece) in edits {
            let start = place.index(text.len() + 1);
            text.replace_range(start..text.len().min(start + removed), piece);
        }
        let is_castle = expect_agreement_with_the_core(text.as_bytes());
        accepted.update(|count| count + u32::from(is_castle));
        Ok(())
    });
    result.unwrap();
    assert!((cases / 4..cases / 2).contains(&accepted.get()), "{accepted:?} were accepted");
}
