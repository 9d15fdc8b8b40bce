//! A castle that is too large to store gets the same error as a smaller one.

use castle_tests::command::castle;
use castle_tests::grid::Grid;
use castle_tests::shapes::{BENCHMARK, seeded};
use proptest::prelude::*;
use proptest::sample::select;

const HEIGHT: usize = 6;
/// The last kind of fault in `with_fault`.
const MANY_WRONG: u8 = 10;

/// A castle's text with one fault. Its first 250 columns do not depend on `width`.
fn with_fault(
    width: usize,
    seed: u64,
    (fault, row, column): (u8, usize, usize),
    gap: &str,
) -> String {
    let pattern = BENCHMARK[1].grid(251, HEIGHT, seed);
    let grid =
        Grid::from_fn(width, HEIGHT, |row, column, is_east| pattern.has(row, column, is_east));
    let mut rows: Vec<Vec<_>> =
        grid.0.iter().map(|row| row.iter().map(u8::to_string).collect()).collect();
    let typo = (grid.0[row][column] ^ (1 << (seed % 4))).to_string();
    let mut stated = width;
    match fault {
        0 => rows[row][column] = typo,
        1 => rows[row][column] = "16".into(),
        2 => rows[row][column] = "?".into(),
        3 => _ = rows[row].remove(column),
        4 => rows[row].insert(column, "15".into()),
        5 => rows.truncate(row),
        6 => stated += 1,
        7 => stated -= 1,
        // A wrong wall hides no later fault.
        8 => (rows[0][0], rows[HEIGHT - 1][column]) = ("0".into(), "16".into()),
        // On either side of the limit for suggesting `--lenient`, which is 150 missing walls.
        MANY_WRONG => {
            let cells = rows.iter_mut().flat_map(|row| &mut row[1..200]);
            cells.step_by(2).take(20 + column).for_each(|cell| *cell = "0".into());
        }
        _ => {
            let next = rows.remove(2);
            rows[1].extend(next.into_iter().chain([typo]));
        }
    }
    let rows: Vec<_> = rows.iter().map(|row| row.join(" ")).collect();
    format!("{stated}{gap}{HEIGHT}\n{}\n", rows.join("\n"))
}

/// The status and the messages, without the quoted line and the numbers that depend on the width. If
/// many walls are wrong, the advice on other flags is left out too: only the smaller castle can try them.
fn verdict(args: &str, text: &str, are_many_wrong: bool) -> (i32, Vec<String>) {
    let run = castle(args, text);
    assert!(run.err.contains('^'), "the place is marked:\n{}", run.err);
    let is_on_flags = |line: &str| are_many_wrong && line.contains("pass --bits");
    let lines = run.err.lines().filter(|line| !line.contains('|') && !is_on_flags(line));
    let words = lines.flat_map(|line| line.split(|symbol: char| !symbol.is_alphanumeric()));
    let is_small = |word: &&str| !word.parse().is_ok_and(|number: u32| number > 240);
    (run.status, words.filter(is_small).map(String::from).collect())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_fault_gets_the_same_error_at_a_width_of_250_and_251(
        (seed, fault) in (any::<u64>(), (0..=MANY_WRONG, 1..HEIGHT, 0..200_usize)),
        args in select(&["", "--lenient", "--judge usaco"][..]),
        (before, gap) in (select(&["", "1 1 15\n"][..]), select(&[" ", "\n"][..])),
    ) {
        let [stored, streamed] = [250, 251].map(|width| verdict(args, &(before.to_owned() + &with_fault(width, seed, fault, gap)), fault.0 == MANY_WRONG));
        prop_assert_eq!(stored, streamed);
    }
}

fn rows(width: usize, height: usize) -> String {
    BENCHMARK[1].grid(width, height, 0).to_string().split_once('\n').unwrap().1.into()
}

#[test]
fn a_wrong_header_is_not_taken_for_a_typo() {
    for width in [250, 252] {
        let run = castle("", format!("251 6\n{}", rows(width, 6))).says(1, &["the header"]);
        assert!(!run.err.contains("--lenient"), "{}", run.err);
    }
}

#[test]
fn sixty_wrong_cells_are_too_many_for_lenient_at_any_width() {
    for width in [250, 251] {
        let mut grid = Grid::from_fn(width, HEIGHT, |_, _, _| true);
        grid.0[2].iter_mut().step_by(2).take(60).for_each(|cell| *cell = 0);
        let run = castle("", grid.to_string()).says(1, &["cell (3, 1)"]);
        assert!(!run.err.contains("--lenient"), "{}", run.err);
    }
}

#[test]
fn a_judge_of_the_wrong_order_is_told_one_of_the_other() {
    for (header, given, wanted) in [("251 20", "usaco", "ioi"), ("20 251", "poj", "usaco")] {
        let text = format!("{header}\n{}", rows(20, 251));
        let (given, wanted) = (format!("--judge {given}"), format!("--judge {wanted}"));
        let joined = text.replace('\n', " ");
        for (flag, text) in [("", &text), ("--lenient", &text), ("", &joined)] {
            let run = castle(&format!("{given} {flag}"), text).says(1, &[&wanted]);
            assert!(run.out.is_empty() && !run.err.contains(&given), "{}", run.err);
        }
        castle(&wanted, text).quiet();
    }
}

#[test]
fn a_second_castle_with_its_header_on_two_lines_is_no_pasted_answer() {
    let text = format!("1\n1\n15\n6\n251\n{}", rows(251, 6).replacen("15", "14", 1));
    let run = castle("--judge poj", text).says(1, &["has an east wall", "castle 2", "--lenient"]);
    assert!(!run.err.contains("answer"), "{}", run.err);
}

#[test]
fn lines_that_fit_only_the_other_order_are_never_mended() {
    let mut grid = BENCHMARK[1].grid(6, 251, 0);
    grid.0[100][5] -= 4;
    let text = grid.to_string().replacen("6 251", "251 6", 1);
    for args in ["", "--lenient", "--lenient --judge usaco"] {
        assert_eq!(castle(args, &text).says(1, &["--judge ioi"]).out, "");
    }
    castle("--lenient --judge ioi", text).says(0, &["mended 1 wall"]);
}

#[test]
fn a_place_is_right_and_quoted_however_much_text_follows_it() {
    let row = "15 ".repeat(251);
    let lines = |count| format!("{row}\n").repeat(count);
    let joined = format!("251 4000\n{}{}15\n{}", lines(2), row.repeat(1000), lines(2998));
    castle("", joined).says(1, &[":4:754", "line 4 has 251001 cells", "^^"]);
    let typo = format!("251 4000\n{}", lines(4000).replacen("15", "14", 1));
    castle("", &typo).says(1, &[":2:1", "14 15", "--lenient"]);
    castle("--lenient", &typo).says(0, &[":2:1", "14 15", "mended 1 wall"]);
}
