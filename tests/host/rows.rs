//! Rows with no header: the numbering of pandas and R, and where the castle ends.

use castle_cli::input::Options;
use castle_tests::command::castle;
use castle_tests::grid::Grid;
use castle_tests::input::{floor, floor_and_messages};
use castle_tests::shapes::{BENCHMARK, any_grid, seeded};
use proptest::prelude::*;

use crate::damage::floor_of;

pub fn no_header() -> Options {
    Options { no_header: true, ..Options::default() }
}

/// The rows as pandas writes them by default, without its index, without its header, and as R does.
pub fn exports(grid: &Grid) -> [String; 4] {
    let line =
        |fields: &mut dyn Iterator<Item = String>| fields.collect::<Vec<_>>().join(",") + "\n";
    let rows = |label: fn(usize) -> String| -> String {
        let rows = grid.0.iter().enumerate();
        rows.map(|(index, row)| label(index) + &line(&mut row.iter().map(u8::to_string))).collect()
    };
    let ruler = line(&mut (0..grid.width()).map(|column| column.to_string()));
    let names = line(&mut (1..=grid.width()).map(|column| format!("\"V{column}\"")));
    let indexed = rows(|index| format!("{index},"));
    [
        format!(",{ruler}{indexed}"),
        ruler + &rows(|_| String::new()),
        indexed,
        format!("\"\",{names}{}", rows(|index| format!("\"{}\",", index + 1))),
    ]
}

fn expect_every_export_to_be_read(grid: &Grid) {
    for text in exports(grid) {
        for text in [text.replace('\n', "\r\n") + "\nCaption", text] {
            let (read, said) = floor_and_messages(text.as_bytes(), no_header());
            assert!(read == Some(floor_of(grid)), "{text}{said}");
        }
    }
}

#[test]
fn numbering_is_left_out_up_to_the_limit() {
    for (width, height) in [(1, 1), (17, 1), (1, 17), (50, 50), (250, 250)] {
        expect_every_export_to_be_read(&BENCHMARK[1].grid(width, height, 0));
    }
    for (width, height) in [(251, 2), (2, 251), (300, 300)] {
        for text in exports(&BENCHMARK[1].grid(width, height, 0)) {
            castle("--no-header", text).says(1, &["250x250"]);
        }
    }
}

#[test]
fn a_fault_under_numbering_is_named_in_the_castles_own_terms() {
    for (text, phrases) in [
        (",0,1,2\n0,3,6,15\n1,9,12,14", &[":3:8", "cell (2, 2) has an east wall"][..]),
        (",0,1\n0,3,6\n1,9,16", &[":3:5", "cell (2, 2) is above 15"]),
        (",0,1,2\n0,3,6,15\n1,9,12\n2,15,15,15", &[":3:", "line 3 has 2 cells"]),
        (",0,1,2\n0,3,6,15\n2,9,12,15", &["line 1 has 3 cells, but a row has 4"]),
        ("0,3,6\n1,9,12\nx,NaN,14", &[":3:1", "damaged row"]),
        (",0,1\n0,3,6\n1,,\n2,9,12", &["cells, but a row has"]),
        (",0,1\n0,11,14\n1,,", &["cells, but a row has"]),
        (",0,1,2\n0,3,6,\n1,9,12,", &[":1:2", "no west wall"]),
        // These numbers may be mistyped cells.
        ("\"\",\"V1\",\"V2\"\n\"1\",11,15", &[":2:2", "is numbering"]),
        ("0,1\n11,15", &[":1:1", "no west wall"]),
    ] {
        let run = castle("--no-header", text).says(1, phrases);
        assert!(!run.err.contains("--lenient") || phrases[1].contains("east wall"), "{}", run.err);
    }
    castle("", ",0,1,2\n0,3,6,15\n1,9,12,15").says(1, &["--no-header"]);
    // This header is no numbering, although it counts up.
    assert_eq!(castle("--lenient", "1 2\n15\n7").says(0, &["mended"]).out, "2\n1\n2\n2 1 N\n");
}

#[test]
fn a_break_after_a_closed_row_may_end_the_castle() {
    for (text, place) in [
        ("3 6\n9 12\n\n7 7\n13 13", ":4:1"),
        ("# castle 1\n11 14\n\n# castle 2\n15 15", ":5:1"),
        ("11 14\n# next\n15 15 15", ":3:1"),
        ("3 6\n\n9 12\n\n\n\n7 7\n\n13 13", ":7:1"),
        ("1,11,14\n\n2,15,15", ":3:3"),
        ("0,11,14\n\n1,15,15\n2,15,15", ":3:3"),
    ] {
        for args in ["--no-header", "--no-header --lenient"] {
            assert_eq!(castle(args, text).says(1, &[place, "second castle"]).out, "");
        }
    }
    for text in ["11,14\r\r\n7,7\r\r\n13,13\r\r\n", "11 14 # one\n7 7\n\n13 13 # three\n\n"] {
        assert_eq!(castle("--no-header", text).quiet(), "3\n2\n4\n3 1 E\n");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_export_is_read(grid in any_grid(20)) {
        expect_every_export_to_be_read(&grid);
    }

    #[test]
    fn two_castles_are_never_read_as_one(grids in [any_grid(3), any_grid(3)], gap in "\n|# next\n|\n#\n\n") {
        let [first, second] = grids.map(|grid| grid.to_string().split_once('\n').unwrap().1.to_owned());
        prop_assert_eq!(floor([first, gap, second].concat().as_bytes(), no_header()), None);
    }
}
