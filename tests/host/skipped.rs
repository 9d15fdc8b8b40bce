//! Titles and captions are listed in one note, or refused if they may be part of a castle.

use castle_tests::command::castle;
use castle_tests::{SAMPLE, SAMPLE_ANSWER};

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
fn a_title_that_holds_a_castle_is_an_error() {
    let large = castle("gen 700 700", "").quiet().replace('\n', " ");
    for title in [
        "Test 2: 2 1 11 14",
        "`2 1 11 14`",
        "[2, 1, [11, 14]]",
        "Try 2 1 11 15.",
        "// 1 1 15",
        &format!("Large: {large}"),
    ] {
        castle("", format!("2 1 15 15\n{title}")).says(1, &[":2:1", "may also hold a castle"]);
        castle("", format!("{title}\n{SAMPLE}")).says(1, &[":1:1", "may also hold a castle"]);
    }
    for title in ["Saved 1/1/15", "Saved 29 12 2031", "Figure 1 2 3 4", "Case 1: 7 4"] {
        notes("", format!("{title}\n{SAMPLE}"), "skipped line 1");
    }
    castle("", format!("# Test 2: 2 1 11 14\n{SAMPLE}")).quiet();
}

#[test]
fn without_a_header_a_damaged_row_is_an_error() {
    for (text, place) in [
        ("3,6,#N/A\n9,12,#N/A", ":1:5"),
        ("11,14\n###,###", ":2:1"),
        ("11 14\n[11 14]\n# end", ":2:1"),
        ("\"V1\",\"V2\"\r\n3,6\r\n#N/A,4\r\n9,12\r\n", ":3:1"),
        ("NaN,14\n11,14", ":1:1"),
        ("11,14\nnot known,14", ":2:1"),
    ] {
        for args in ["--no-header", "--no-header --lenient"] {
            assert_eq!(castle(args, text).says(1, &[place]).out, "");
        }
    }
    notes("--no-header", "V1,V2\n11,14\nMade in week 12", "read as 2x1; skipped lines 1, 3");
    castle("--no-header", "# rows\n\n11,14 # one\n#\n").quiet();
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
    notes("", "###\n#####\n#   #\n#####\n\nEnd", "read as 1x1; skipped lines 1, 6");
}

#[test]
fn a_frame_is_skipped_like_a_title() {
    let (frame, banner) = ("+----+\n|Keep|\n+----+\n", "#########\n# Keep  #\n#########\n");
    let hashes = "#############\n#       #   #\n#############\n";
    let lines = "+---+---+---+\n| Hall  |   |\n+---+---+---+\n";
    for (frame, drawing) in [(frame, hashes), (frame, lines), (banner, hashes), (banner, lines)] {
        let answer = notes(
            "",
            [frame, drawing, frame].concat(),
            "read as 3x1; skipped lines 1 to 3, 7 to 9",
        );
        assert_eq!(answer, "2\n2\n3\n1 2 E\n");
    }
    castle("", banner).says(1, &["only a frame"]);
    assert_eq!(castle("", "  #########\n1 # Keep  #\n  #########").quiet(), "1\n2\n2\nnone\n");
    let halls = "#########\n# Keep  #\n#########\n# Yard  #\n#########";
    assert_eq!(castle("", halls).quiet(), "2\n2\n4\n2 1 N\n");

    castle("", [banner, "2 1 15 15 // a pair"].concat()).says(1, &[":4:11", "`/`"]);
    castle("", [banner, "2 1\n15.5 15.0"].concat()).says(1, &[":5:", "write whole numbers"]);
}

#[test]
fn a_drawing_in_a_file_of_numbers_is_an_error() {
    let large = castle("convert --to hash", castle("gen 250 250", "").quiet()).quiet();
    for drawing in [
        "#########\n#   #   #\n#########\n",
        "#####\r\n\r\n#   #\r\n#   #\r\n#   #\r\n#####\r\n",
        "  #########\n1 #   #   #\n  #########\n",
        "+---+---+\n|   |   |\n+---+---+\n",
        "o---o\n|   |\no---o\n",
        "┌───┐\n│   │\n└───┘\n",
        &large,
    ] {
        for (above, below) in
            [("2 1\n", ""), ("1 1 15\n", ""), ("", "2\n1\n2\n1 1 E"), ("Plan\n", "1 1 15")]
        {
            let place = format!(":{}:1", above.lines().count() + 1);
            castle("", [above, drawing, below].concat())
                .says(1, &[&place, "a drawing begins", "//"]);
        }
        let picture: String = drawing.lines().flat_map(|line| ["// ", line, "\n"]).collect();
        assert_eq!(castle("", picture + SAMPLE).says(0, &["skipped"]).out, SAMPLE_ANSWER);
    }
}
