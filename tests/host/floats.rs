//! Whole numbers may be written as floats, with any flags and at any size.

use std::io::{Cursor, Read};

use castle_tests::command::castle;
use castle_tests::grid::Grid;
use castle_tests::input::{floor, floor_from};
use castle_tests::shapes::{BENCHMARK, any_grid, seeded};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::damage::floor_of;
use crate::rows::no_header;

/// A cell as `numpy.savetxt` writes it by default.
fn as_numpy(cell: u8) -> String {
    format!("{cell:.18e}").replace('e', "e+0")
}

fn fields(grid: &Grid, write: fn(u8) -> String) -> Vec<Vec<String>> {
    grid.0.iter().map(|row| row.iter().copied().map(write).collect()).collect()
}

fn text_of(rows: &[Vec<String>]) -> String {
    rows.iter().map(|row| row.join(" ")).collect::<Vec<_>>().join("\n")
}

#[test]
fn floats_are_read_in_rows_and_titles_stay_titles() {
    for text in [
        "1.100000000000000000e+01 1.400000000000000000e+01\n",
        ",0,1\r\n0,11.0,14.0\r\n",
        "11,14.00",
        "\"11.\";1.4E1# a comment",
        "version 2.0\n11.0 14.0\nversion 1.0",
        "version 3.0\n11 14\nversion 14.0",
    ] {
        assert_eq!(castle("--no-header", text).says(0, &[]).out, "1\n2\n2\nnone\n", "{text}");
    }
}

#[test]
fn anything_else_is_an_error_at_its_cell() {
    for (text, phrases) in [
        ("11.0 14.5", [":1:8", "whole numbers"]),
        ("11.0 -14.0", [":1:6", "no sign"]),
        ("11.0 +14.0", [":1:6", "no sign"]),
        ("11.0 14.0.0", [":1:8", "`.`"]),
        ("11.0 1e999", [":1:7", "`e`"]),
        ("11.0 nan", [":1:6", "`n`"]),
        ("11.0 2.7e+02", [":1:6", "cell (1, 2) is above 15"]),
        ("1.1e+01 1.5e+01", [":1:9", "has a west wall"]),
        ("nan 14.0\n11.0 14.0", [":1:1", "damaged row"]),
        ("11.0 14.0\nnan nan", [":2:1", "damaged row"]),
    ] {
        castle("--no-header", text).says(1, &phrases);
    }
}

#[test]
fn floats_are_read_under_a_header_and_get_the_advice_that_integers_get() {
    for text in ["2 1\n11.0 14.0", "2.0 1.0\n1.1e+01 1.4e+01", "2.0\n1.0\n11.0\n14.0", "2 1 11. 14"]
    {
        assert_eq!(castle("", text).quiet(), "1\n2\n2\nnone\n", "{text}");
    }
    let typed = "1 2\n11.0 14.0";
    assert_eq!(castle("--judge poj --lenient", typed).quiet(), "1\n2\n");
    for text in ["1.1e+01 1.4e+01", "0,11.0,14.0"] {
        castle("", text).says(1, &["pass --no-header"]);
    }
    castle("--no-header", "2 1\n11.0 14.0").says(1, &["leave out --no-header"]);
    assert!(!castle("", "2 1\n11.5 14").says(1, &[]).err.contains("--no-header"));
}

#[test]
fn a_castle_that_is_too_large_to_store_may_have_floats() {
    for (width, height) in [(300, 300), (100_000, 2), (2, 30_000)] {
        let grid = BENCHMARK[1].grid(width, height, 0);
        let mut rows = fields(&grid, as_numpy);
        let text = |rows: &[Vec<String>]| format!("{width} {height}\n{}", text_of(rows));
        assert_eq!(castle("", text(&rows)).quiet(), castle("", grid.to_string()).quiet());
        rows[1][0] = as_numpy(grid.0[1][0] - 1);
        castle("", text(&rows)).says(1, &[":3:1", "cell (2, 1) is on the west border"]);
    }
}

#[test]
fn a_figure_a_frame_and_a_table_are_treated_as_with_integers() {
    let (figure, frame) = ("+---+---+\n|   |   |\n+---+---+\n", "+------+\n| Maze |\n+------+\n");
    for rows in ["11.0 14.0", "11,14.00", "1.1e+01 1.4e+01", "7.0\n13.0"] {
        castle("--no-header", [figure, rows].concat()).says(1, &[":1:1", "a drawing begins"]);
    }
    let run = castle("--no-header", "┌──────┐\n│ Keep │\n└──────┘\n0 1\n15.00 15.00");
    assert_eq!(run.says(0, &["skipped lines 1 to 3"]).out, "2\n1\n2\n1 1 E\n");
    let [integers, floats] =
        ["11 14", "11.0 14.0"].map(|rows| castle("--no-header", [frame, rows].concat()));
    assert_eq!((integers.status, integers.err), (floats.status, floats.err));
    for cells in ["11.00|14.00", " 11. | 14. ", "1.1e1|1.4e1"] {
        castle("", format!("+-----+-----+\n|{cells}|\n+-----+-----+")).says(1, &["be a table"]);
    }
    // These are a title and the names of rooms.
    for plan in ["1.\n+---+---+\n|1E1|3E1|\n+---+---+", "2.0\n+---+---+\n|1.1|1.3|\n+---+---+"] {
        assert_eq!(castle("", plan).says(0, &["skipped line 1"]).out, "2\n1\n2\n1 1 E\n");
    }
}

#[test]
fn the_largest_file_of_floats_is_read_and_its_first_line_is_quoted() {
    let grid = BENCHMARK[1].grid(250, 250, 0);
    let mut rows = fields(&grid, as_numpy);
    assert!(floor(text_of(&rows).as_bytes(), no_header()) == Some(floor_of(&grid)));
    rows[0][0] = as_numpy(0);
    castle("--no-header", text_of(&rows)).says(1, &[":1:1", "1 | 0.000"]);
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_float_is_read_wherever_the_text_is_split(grid in any_grid(4), cut: Index) {
        // The numbering shows at once that the text is no drawing, so the rest is read as it arrives.
        let numbering: Vec<_> = (0..grid.width()).map(|column| format!(",{column}")).collect();
        let mut text = format!("{}\n{}", numbering.concat(), text_of(&fields(&grid, as_numpy)));
        let rest = text.split_off(cut.index(text.len()));
        let (read, said) = floor_from(Cursor::new(text).chain(Cursor::new(rest)), no_header());
        prop_assert_eq!(read, Some(floor_of(&grid)), "{}", said);
    }

    #[test]
    fn a_damaged_row_of_floats_is_never_skipped(
        // In a castle of one column, a damaged row is a lone word, which is a title.
        grid in any_grid(4).prop_filter("one column", |grid| grid.width() > 1),
        (row, cell) in any::<(Index, Index)>(),
        junk in select(&["nan", "NA", "inf", "#N/A", "1.5", "-1.0"][..]),
    ) {
        let mut rows = fields(&grid, |cell| format!("{cell}.0"));
        row.get_mut(&mut rows)[cell.index(grid.width())] = junk.into();
        prop_assert_eq!(floor(text_of(&rows).as_bytes(), no_header()), None);
    }
}
