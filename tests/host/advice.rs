//! Other layouts of numbers, and errors that name their true cause.

use std::io::{self, Cursor, Read, Write};
use std::process::{Command, Stdio};

use castle::{SweepOf, Wide};
use castle_cli::input::{Input, Options, Source};
use castle_cli::model::judge::Judge;
use castle_tests::command::{binary, castle, shell};
use castle_tests::grid::Grid;
use castle_tests::input::{floor, floor_and_messages, messages_for};
use castle_tests::shapes::{BENCHMARK, any_grid, seeded};
use castle_tests::wait::poll;
use castle_tests::{SAMPLE, SAMPLE_ANSWER, root, solve};
use proptest::prelude::*;

/// The rows, with 1, 2, 4 and 8 standing for these sides.
fn rows_in(grid: &Grid, bits: &str) -> String {
    let number = |cell: &u8| {
        let has = |side| cell >> "WNES".find(side).unwrap() & 1;
        bits.chars().enumerate().map(|(bit, side)| has(side) << bit).sum::<u8>().to_string()
    };
    grid.0.iter().map(|row| row.iter().map(number).collect::<Vec<_>>().join(",") + "\n").collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn every_layout_is_read_with_its_flags(grid in any_grid(9), sides in Just(*b"WNES").prop_shuffle()) {
        let right = floor(grid.to_string().as_bytes(), Options::default());
        let order = String::from_utf8(sides.into()).unwrap();
        let (rows, bits) = (rows_in(&grid, &order), order.to_lowercase().parse().unwrap());
        let bare = Options { no_header: true, bits, ..Options::default() };
        prop_assert_eq!(&floor(format!("Title\n{rows}\nCaption").as_bytes(), bare), &right);
        let poj = Options { judge: Some(Judge::Poj), bits, ..Options::default() };
        prop_assert_eq!(floor(format!("{} {}\n{rows}", grid.height(), grid.width()).as_bytes(), poj), right);
    }

    #[test]
    fn a_known_layout_without_its_flags_is_never_mended(
        (width, height, seed) in (3..20_usize, 3..20_usize, any::<u64>()),
        (bits, no_header) in ("WNES|NESW|WSEN", any::<bool>()),
    ) {
        let rows = rows_in(&BENCHMARK[1].grid(width, height, seed), &bits);
        let text = if no_header { rows } else { format!("{width} {height}\n{rows}") };
        let lenient = Options { lenient: true, ..Options::default() };
        let (read, said) = floor_and_messages(text.as_bytes(), lenient);
        prop_assert_eq!(read.is_some(), bits == "WNES" && !no_header);
        prop_assert_eq!(said.contains("--no-header"), no_header, "{}", said);
        // One row, which may be all that has been read, can fit two orders.
        let names_bits = said.contains(&format!("--bits {bits}"));
        prop_assert!(no_header || names_bits == (bits != "WNES"));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn from_16_numbers_on_any_order_of_the_bits_is_named_and_never_mended(
        (width, height, seed) in (4..12_usize, 4..12_usize, any::<u64>()),
        sides in Just(*b"WNES").prop_shuffle(),
    ) {
        let order = String::from_utf8(sides.into()).unwrap();
        let rows = rows_in(&BENCHMARK[1].grid(width, height, seed), &order);
        for (text, no_header) in [(format!("{width} {height}\n{rows}"), false), (rows, true)] {
            let lenient = Options { lenient: true, no_header, ..Options::default() };
            let (read, said) = floor_and_messages(text.as_bytes(), lenient);
            prop_assert_eq!(read.is_some(), order == "WNES");
            prop_assert_eq!(said.contains(&format!("--bits {order}")), order != "WNES", "{}", said);
        }
    }
}

#[test]
fn a_rare_order_of_the_bits_is_not_tried_on_fewer_numbers() {
    let corridor = |width| rows_in(&Grid::from_fn(width, 1, |_, _, _| false), "NSEW");
    castle("--lenient", format!("14 1\n{}", corridor(14))).says(1, &["pass --bits"]);
    castle("--lenient", format!("13 1\n{}", corridor(13))).says(0, &["mended"]);

    let transposed = "11,7,1,13\n6,9,10,11\n11,6,12,10\n6,13,7,8\n3,5,13,10\n10,15,7,12\n6,5,5,13";
    castle("--no-header", transposed).says(1, &["--bits NWSE"]);
}

#[test]
fn decimal_commas_are_named() {
    for (args, text) in [
        ("--no-header", "7,0;7,0\n9,0;12,0"),
        ("--no-header", "11,00\t14,00"),
        ("--no-header", ";0;1\n0;3,0;6,0\n1;9,0;12,0"),
        ("", "2;1\n11,0;14,0"),
        ("", "2,0;1,0\n11,0;14,0"),
    ] {
        let run = castle(args, text).says(1, &["decimal commas", "save whole numbers"]);
        assert!(!run.err.contains("--lenient"), "{}", run.err);
    }
    castle("--no-header --lenient", "11,0;14,0").says(0, &["mended", "decimal commas"]);
    for text in ["11,0,14", "11;0;14"] {
        assert!(!castle("--no-header", text).says(1, &[]).err.contains("decimal"));
    }
}

#[test]
fn an_error_names_the_true_cause_and_not_lenient() {
    let rows = &SAMPLE[4..];
    for (args, text, phrases) in [
        ("", rows.to_owned(), &["pass --no-header"][..]),
        ("", rows.replace("15", "14"), &["pass --no-header"]),
        ("--no-header", SAMPLE.into(), &["leave out --no-header"]),
        ("--bits NESW", SAMPLE.into(), &["--bits WNES"]),
        ("--judge poj --lenient", "2 1\n13\n7".into(), &["--bits WSEN"]),
        ("", SAMPLE.replace(" 9 6", " 6"), &[":3:", "line 3 has 6 cells, but a row has 7"]),
        ("", SAMPLE.replace(" 9 6", " 9 9 6"), &[":3:", "line 3 has 8 cells"]),
        ("", SAMPLE.replace(" 9 6", "") + SAMPLE, &[":3:", "line 3 has 5 cells"]),
        ("", SAMPLE.replace(" 9 6", " 6") + "Output:", &[":3:", "line 3 has 6 cells"]),
        ("--no-header", rows.replacen("11 ", "", 1), &[":1:", "line 1 has 6 cells"]),
        ("--no-header", rows.replace("15", "16"), &[":2:12", "cell (2, 6) is above 15"]),
        ("--no-header", format!("{rows}Next\n{rows}"), &[":6:1", "second castle"]),
        ("--no-header", "15 ".repeat(251), &["250x250"]),
        ("--no-header", "15\n".repeat(251), &["250x250"]),
        ("--bits NESW", BENCHMARK[1].grid(300, 5, 0).to_string(), &["--bits"]),
        ("", format!("1\n{SAMPLE}"), &["line 1 may be a count"]),
        ("", format!("1000\n{SAMPLE}"), &["line 1 may be a count"]),
        ("draw", format!("1000\n{SAMPLE}"), &["line 1 may be a count"]),
        ("", format!("{SAMPLE}{SAMPLE_ANSWER}"), &["castle 2", "line 6", "pasted answer"]),
        ("", "1 1 15\n1\n1\n1\nnone".into(), &["castle 2", "line 2", "pasted answer"]),
        ("", "2 2\n4 8\n2 0".into(), &["no west wall"]),
    ] {
        let run = castle(args, text).says(1, phrases);
        assert!(!run.err.contains("--lenient"), "{}", run.err);
    }
}

#[test]
fn a_word_among_rows_with_no_header_is_the_fault() {
    for (text, place) in [
        ("3,2,6\nNA,0,4\n9,8,12", ":2:1"),
        ("3,2,6\n1,0,4\n\n  NULL,0,4\nNULL,0,4\n9,8,12", ":4:3"),
        ("3,2,6\nNA,0,4\n*,8,12", ":2:1"),
    ] {
        for args in ["--no-header", "--no-header --lenient"] {
            let run = castle(args, text).says(1, &["unexpected character `N`", place]);
            assert!(
                !run.err.contains("second castle") && !run.err.contains("skipped"),
                "{}",
                run.err
            );
        }
    }
}

#[test]
fn a_closing_line_of_zeros_is_not_called_a_pasted_answer() {
    for end in ["0 0", "0", "0\n0\n"] {
        let run = castle("", format!("{SAMPLE}{end}")).says(1, &[":6:1", "marks the end"]);
        assert!(run.out == SAMPLE_ANSWER && !run.err.contains("answer"), "{}", run.err);
    }
}

#[test]
fn lenient_is_suggested_for_a_few_wrong_walls() {
    let wrapped = SAMPLE.replace(" 9 6", " 9\n6");
    let large = BENCHMARK[1].grid(300, 260, 0).to_string();
    for text in [SAMPLE, &wrapped, &large] {
        castle("", text.replacen("15", "14", 1)).says(1, &["--lenient"]);
    }
    castle("", format!("{SAMPLE}2 1\n11 15")).says(1, &["--lenient", "castle 2"]);
}

#[test]
fn past_250x250_the_error_is_the_first_fault_however_the_text_arrives() {
    struct InChunks(Cursor<String>, usize);
    impl Read for InChunks {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            (&mut self.0).take(self.1 as u64).read(buffer)
        }
    }
    let large = Grid::from_fn(300, 3, |_, _, is_east| !is_east).to_string();
    for (text, phrases) in [
        (large.replacen("10 ", "", 1), &[":2:895", "line 2 has 299 cells"][..]),
        (large.replace("300 3", "3 300"), &[":1:1", "--judge"]),
        (large.replacen("10 ", "2 ", 1) + "x", &[":3:4", "--lenient"]),
        (format!("1000\n{SAMPLE}"), &["may be a count"]),
    ] {
        let [first, rest @ ..] = [1, 7, 1 << 20].map(|len| {
            let source = Source::new("", InChunks(Cursor::new(text.clone()), len), || Ok(()));
            let failure = Input::new(source, Options::default()).next(true).err();
            let said = messages_for(failure.unwrap());
            // How much of the quoted line has arrived may differ.
            said.lines().filter(|line| !line.contains('|')).collect::<String>()
        });
        assert!(rest.iter().all(|other| *other == first), "{first}\n{rest:?}");
        castle("", text).says(1, phrases);
    }
}

#[test]
fn a_short_or_long_row_is_named_at_any_size() {
    for (width, height) in [(250, 5), (251, 5), (3, 2000), (2000, 4), (100_000, 3)] {
        // With every wall present, no wall is wrong, and only the count of cells shows the fault.
        for shape in [BENCHMARK[1], BENCHMARK[5]] {
            for (row, len) in [(0, width - 1), (1, width + 1), (height - 1, width - 1)] {
                let mut lines: Vec<_> = shape.grid(width, height, 0).0;
                lines[row].resize(len, 15);
                let rows = Grid(lines).to_string();
                let text = format!("{width} {height}\n{}", rows.split_once('\n').unwrap().1);
                let message = format!("line {} has {len} cells, but a row has {width}", row + 2);
                let run = castle("", text).says(1, &[&message]);
                assert!(!run.err.contains("--lenient"), "{}", run.err);
            }
        }
    }
}

#[test]
fn bits_and_any_wrapping_work_at_any_size() {
    for (width, height) in [(250, 3), (251, 3), (2, 700), (3000, 2), (300, 1)] {
        let grid = BENCHMARK[1].grid(width, height, 0);
        let right = solve::answer(&mut *Box::new(SweepOf::<3000, 700, Wide>::new()), &grid);
        let text = format!("{width} {height}\n{}", rows_in(&grid, "NESW"));
        for text in [text.replace(',', "\r\n"), text.replace('\n', " "), text] {
            assert_eq!(castle("--bits NESW", text).quiet(), right);
        }
    }
}

#[test]
fn mending_in_the_worse_order_names_the_better() {
    castle("--lenient", "2 3\n3 2 6 9 8 13").says(0, &["mended 7 walls", "--judge ioi"]);
    assert!(!castle("--lenient", "3 2\n3 2 6 9 8 13").says(0, &["mended"]).err.contains("--judge"));
}

#[test]
fn an_error_does_not_wait_for_the_end_of_the_input() {
    for text in [
        "2 1\n11 15\n",
        "9 9\n3 16\n",
        "7 4\nx\n",
        "1\n1\n1\n",
        "3 2 2 2 2 2 2 2 6\n",
        "100001 1\n",
    ] {
        let mut command = Command::new(binary());
        let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
        let status = poll(|| child.try_wait().unwrap());
        child.wait().unwrap();
        assert_eq!(status.and_then(|status| status.code()), Some(1), "{text:?}");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs bash")]
fn endless_input_is_refused() {
    for (start, repeated, phrase) in [
        ("", "1", "does not end"),
        ("2 1 ", "0", "does not end"),
        ("999 999 ", "0", "does not end"),
        ("2 1 ", "15,", "follows the castle's last cell"),
    ] {
        let script = format!(r"{{ printf '{start}'; yes {repeated} | tr -d '\n'; }} | castle");
        assert!(shell(&script, root()).says(1, &[phrase]).err.len() < 1000);
    }
}
