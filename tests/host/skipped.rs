//! Skipped text is never silent: one note lists its lines.

use castle_cli::input::Options;
use castle_cli::output::form::Form;
use castle_tests::command::castle;
use castle_tests::input::{converted, floor, floor_and_messages};
use castle_tests::shapes::{any_grid, seeded};
use castle_tests::{SAMPLE, SAMPLE_ANSWER};
use proptest::prelude::*;
use proptest::sample::Index;

#[track_caller]
fn notes(args: &str, text: impl AsRef<[u8]>, note: &str) -> String {
    let run = castle(args, text).says(0, &[]);
    assert_eq!(run.err, format!("note: <stdin>: {note}\n"));
    run.out
}

#[test]
fn one_note_lists_the_titles_of_a_file_of_numbers() {
    let text = format!("Input: 7,4\r\n[7 4]\n# a comment\n{SAMPLE}\nNext\n{SAMPLE}End 1 1");
    assert_eq!(notes("", text, "skipped lines 1 to 2, 10, 16"), SAMPLE_ANSWER.repeat(2));
    notes("rooms", format!("{SAMPLE}Caption"), "skipped line 6");
    notes("", "Case\n1 1 15\n".repeat(1000), "skipped lines 1, 3, 5, 7, 9 and 995 more");
    notes("", format!("300 1\n{}\nCaption", "15 ".repeat(300)), "skipped line 3");
    castle("", format!("# a comment\n{SAMPLE}")).quiet();
    castle("", "Input #1: 2 1\n15 15").says(1, &["skipped line 1\nerror"]);
}

#[test]
fn a_castle_appended_in_another_encoding_is_noted() {
    let utf16 = "\u{FEFF}1 1\n15\n".encode_utf16().flat_map(u16::to_le_bytes);
    notes("", utf16.chain(*b"2 1\n15 15\n").collect::<Vec<_>>(), "skipped line 3");
}

#[test]
fn without_a_header_the_note_has_the_size_and_the_comments_too() {
    for (text, note) in [
        ("11,14,#N/A\n11,14,#N/A", "read as 2x2; skipped lines 1 to 2"),
        ("11,14\n###,###", "read as 2x1; skipped line 2"),
        ("11 14\n[11 14]\n# end", "read as 2x1; skipped lines 2 to 3"),
        ("\"V1\",\"V2\"\r\n3,6\r\n#N/A,4\r\n9,12\r\n", "read as 2x2; skipped lines 1, 3"),
        ("NaN,14\n11,14", "read as 2x1; skipped line 1"),
        (&format!("15 #{}", "x".repeat(2_000_000)), "read as 1x1; skipped line 1"),
    ] {
        notes("--no-header", text, note);
    }
    castle("--no-header", "\n11,14\n\n").quiet();
}

#[test]
fn digits_in_a_comment_or_a_title_are_no_number() {
    let digits = "1".repeat(5_000_000);
    assert_eq!(castle("", format!("#{digits}\n{SAMPLE}#{digits}")).quiet(), SAMPLE_ANSWER);
    assert_eq!(notes("", format!("{SAMPLE}x{digits}"), "skipped line 6"), SAMPLE_ANSWER);
    castle("", format!("300 1 15 #{digits}\n{}", "15 ".repeat(299))).quiet();
}

#[test]
fn a_drawings_title_may_be_any_line_but_one_of_numbers_alone() {
    let (drawing, answer) = ("+---+---+\n|       |\n+---+---+\n", "1\n2\n2\nnone\n");
    for title in ["2 x 1", "2x1", "2026-12-26", "26.12.", "  1   2   3   N", "#########"] {
        assert_eq!(notes("", format!("{title}\n{drawing}"), "read as 2x1; skipped line 1"), answer);
    }
    notes("", "#####\n#####\n#   #\n#####\n\nEnd", "read as 1x1; skipped lines 1, 6");
}

#[test]
fn a_box_is_the_castle_only_if_nothing_else_could_be() {
    let (frame, banner) =
        ("+-------+\n| Keep  |\n+-------+\n", "#########\n# Keep  #\n#########\n");
    let hashes = "#############\n#       #   #\n#############\n";
    let (under, over) = ("read as 3x1; skipped lines 1 to 3", "read as 3x1; skipped lines 4 to 6");
    let narrow_frame = "+----+\n|Keep|\n+----+\n";
    assert_eq!(notes("", [narrow_frame, hashes].concat(), under), "2\n2\n3\n1 2 E\n");
    assert_eq!(notes("", [hashes, narrow_frame].concat(), over), "2\n2\n3\n1 2 E\n");
    let figure = castle("convert --to hash", SAMPLE).quiet().replace("\n#       #", "\n#   |   #");
    assert_eq!(castle("", [narrow_frame, &figure].concat()).says(0, &["7x4"]).out, SAMPLE_ANSWER);

    notes("", [banner, frame].concat(), "read as 2x1; skipped lines 1 to 3");
    notes("", [banner, frame, banner].concat(), "read as 2x1; skipped lines 1 to 3, 7 to 9");
    castle("", banner).quiet();
    castle("", [banner, "2 1 15 15 // a pair"].concat()).says(1, &[":4:11", "`/`"]);
}

#[test]
fn a_banner_over_numbers_that_are_not_whole_is_not_the_castle() {
    let numpy = "1.500000000000000000e+01 1.500000000000000000e+01";
    for row in ["15.0 15.0", "15.,15.", "15 15.0", "1.0 2.0", "-1 15", numpy] {
        let text = format!("#########\n# Maze  #\n#########\n{row}");
        assert_eq!(castle("--no-header", text).says(1, &[":4:", "write whole numbers"]).out, "");
    }
}

#[test]
fn comments_that_form_a_drawing_are_listed() {
    let drawing = "#########\n#   #   #\n#########\n";
    assert_eq!(notes("", format!("{drawing}1 1\n15"), "skipped lines 1 to 3"), "1\n1\n1\nnone\n");
    notes("", format!("# plan\n1 1 15\n\n{drawing}"), "skipped lines 4 to 6");
    notes(
        "draw",
        format!("Plan\n{drawing}Next\n1 1 15\n{drawing}End"),
        "skipped lines 1 to 5, 7 to 10",
    );
    notes("", "1 1 15\r\n#####\r\n\r\n#   #\r\n#   #\r\n#   #\r\n#####", "skipped lines 2 to 7");
    let large = castle("convert --to hash", castle("gen 250 250", "").quiet()).quiet();
    notes("", large + "1 1 15", "skipped lines 1 to 501");

    castle("", format!("2 1\n{drawing}")).says(1, &["skipped lines 2 to 4\nerror"]);
    castle("", format!("{drawing}2\n1\n2\n1 1 E")).says(1, &["skipped lines 1 to 3\nerror"]);
    let numbered = "2 1\n  #########\n1 #   #   #\n  #########\n";
    castle("", numbered).says(1, &["skipped lines 2 to 4\nerror"]);

    // Neither a box nor aligned comments after rows are a drawing.
    castle("", "#########\n# Keep  #\n#########\n1 1 15").quiet();
    castle("", "#########\n1 3 # a\n15  # b\n15  # c\n15  # d\n#########").quiet();
}

#[test]
fn a_figure_that_has_lost_its_indentation_is_never_mended_as_numbers() {
    let rows = "#########\n1 #   #   #\n#   #####\n2 #       #\n#########\n";
    for (ruler, flag) in [("", ""), ("1   2\n", ""), ("1   2\n", "--lenient")] {
        let run = castle(flag, [ruler, rows].concat()).says(1, &["may be a drawing"]);
        assert!(!run.err.contains("--lenient"), "{}", run.err);
    }
}

/// Whether a message points at a line, or names it, alone or in a list such as `lines 1 to 2, 12`.
fn is_about(messages: &str, line: usize) -> bool {
    let lists = messages.split(['\n', '\x1B']).filter_map(|part| part.split_once("line"));
    let is_named =
        lists.flat_map(|(_, list)| list.trim_start_matches('s').split(',')).any(|range| {
            let words = range.split_whitespace().filter(|&word| word != "to");
            let ends: Vec<usize> = words.map_while(|word| word.parse().ok()).collect();
            ends.first()
                .zip(ends.last())
                .is_some_and(|(&first, &last)| (first..=last).contains(&line))
        });
    is_named || messages.contains(&format!("file:{line}:"))
}

/// A drawing in lines, with cells of `pitch` characters.
fn with_pitch(drawing: &str, pitch: usize) -> String {
    let line = |line: &str| {
        let marks = line.chars().enumerate();
        let times = |x| [1, pitch - 1, 0, 0][x % 4];
        marks
            .flat_map(|(x, mark)| std::iter::repeat_n(mark, times(x)))
            .chain(['\n'])
            .collect::<String>()
    };
    drawing.lines().map(line).collect()
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn damage_to_one_line_of_a_drawing_is_reported_at_that_line(
        grid in any_grid(4),
        (style, indent, lenient) in (0..7_usize, 0..6_usize, any::<bool>()),
        (damage, line, amount) in (0..6, any::<Index>(), any::<Index>()),
        junk in prop::sample::select(&["hello", "+", "|", "#", "o", "-----", "7 4", "...", "| x", "+--"][..]),
    ) {
        let right = floor(grid.to_string().as_bytes(), Options::default()).unwrap();
        let drawing = match style {
            0 => converted(&right, Form::Hash),
            1 => converted(&right, Form::Ascii).replace('+', "o"),
            pitch => with_pitch(&converted(&right, Form::Ascii), pitch),
        };
        let mut lines: Vec<_> = drawing.lines().map(|line| " ".repeat(indent) + line).collect();
        let options = Options { lenient, ..Options::default() };
        let whole = floor_and_messages(lines.join("\n").as_bytes(), options);
        prop_assert_eq!(whole, (Some(right.clone()), String::new()));

        let index = line.index(lines.len());
        let line = &mut lines[index];
        match damage {
            0 => line.truncate(amount.index(line.len())),
            1 => *line = " ".repeat(amount.index(6)) + junk,
            2 => *line = format!("{line}\n{line}"),
            3 => line.insert_str(0, &" ".repeat(amount.index(9) + 1)),
            4 => drop(line.drain(..=amount.index(line.len()))),
            _ => line.clear(),
        }
        let text = lines.join("\n");
        let (read, messages) = floor_and_messages(text.as_bytes(), options);
        // Two copies of a line show the damage at either, and a lost line at a neighbour.
        let lines = match (damage, lines[index].trim().is_empty()) {
            (2, _) => index + 1..=index + 2,
            (_, true) => index..=index + 2,
            // In place of the top border this is a valid header, and the next line may be at fault.
            (1, _) if index == 0 && junk == "7 4" => 1..=2,
            _ => index + 1..=index + 1,
        };
        let is_reported = { lines }.any(|line| is_about(&messages, line));
        prop_assert!(read == Some(right) || is_reported, "\n{}\n{}", text, messages);
    }

    #[test]
    fn damage_to_one_row_without_a_header_is_reported_at_that_row(
        grid in any_grid(5),
        (damage, row, cell) in (0..4, any::<Index>(), any::<Index>()),
        junk in prop::sample::select(&["#N/A", "###", "NaN", "l1", "[11", "=A1", "é", "--", "1.0", "16"][..]),
    ) {
        let right = floor(grid.to_string().as_bytes(), Options::default());
        let mut rows: Vec<Vec<_>> = grid.0.iter().map(|row| row.iter().map(u8::to_string).collect()).collect();
        let (row, cell) = (row.index(grid.height()), cell.index(grid.width()));
        match damage {
            0 => rows[row][cell] = junk.into(),
            1 => rows[row].fill(junk.into()),
            2 => rows[row].insert(cell, junk.into()),
            _ => rows[row].push(junk.into()),
        }
        let text = rows.iter().map(|row| row.join(",") + "\n").collect::<String>();
        for lenient in [false, true] {
            let options = Options { no_header: true, lenient, ..Options::default() };
            let (read, messages) = floor_and_messages(text.as_bytes(), options);
            prop_assert!(read == right || is_about(&messages, row + 1), "\n{}\n{}", text, messages);
        }
    }
}
