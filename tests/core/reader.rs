//! The push reader.

use castle::{
    Cause, Event, HeaderOrder, Place, Plan, Position, Reader, ReaderOf, Size, SolveError, Token,
    Tokenizer,
};
use castle_tests::shapes::{any_grid, seeded};
use castle_tests::solve::{Transcript, transcript};
use castle_tests::{SAMPLE, SAMPLE_ANSWER, oracle};
use proptest::prelude::*;

/// Reads a text by the simple path, and checks that the fast path agrees at every cut.
fn read(text: impl AsRef<[u8]>) -> Transcript {
    let text = text.as_ref();
    let simple = transcript([text], HeaderOrder::WidthFirst, true);
    for cut in 0..=text.len() {
        let chunks = <[_; 2]>::from(text.split_at(cut));
        assert_eq!(transcript(chunks, HeaderOrder::WidthFirst, false), simple, "cut at {cut}");
    }
    simple
}

#[test]
fn files_as_people_write_them() {
    let respelt = [
        (" ", "\t"),
        (" ", ","),
        (" ", " ;; "),
        (" ", "\n"),
        (" ", " 000000000000"),
        (" ", "\x1A"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\n\n  "),
        ("\n", " "),
        ("\n", "# 1 2 x\n"),
    ];
    let texts = respelt.map(|(from, to)| SAMPLE.replace(from, to));
    for text in texts.into_iter().chain([SAMPLE.trim().into(), format!("\u{FEFF}{SAMPLE}\x1A")]) {
        let events = vec!["7x4".into(), SAMPLE_ANSWER.into()];
        assert_eq!(read(&text), (events, None), "{text:?}");
    }
}

#[test]
fn titles_stand_between_castles() {
    let titles: [&[u8]; 14] = [
        b"Case 1: 2 1",
        b"z",
        b"  // 3",
        b"=",
        b"[a]",
        b"```",
        b"--",
        b"--- 1 ---",
        b"\xCA\xE4",
        b"\xEF",
        b"\xEF\xBB",
        b"\xEF\xBC\xBF1",
        b"\xEF\xBB\xBE1",
        b"\xEF\xBB\xBFa",
    ];
    for title in titles {
        let (events, error) = read([title, b"\r\n1 1 15\n", title].concat());
        assert_eq!((events.len(), error), (4, None), "{title:?}");
        assert_eq!([&events[0], &events[2], &events[3]], ["Title", "1\n1\n1\nnone\n", "Title"]);
    }
}

#[test]
fn each_fault_has_its_place_and_its_words() {
    let out_of_range = "1, column 1: a castle's size must be from 1x1 up to 50x50";
    for (text, message) in [
        ("", "1, column 1: the input has no castle"),
        ("Title\r\n# comment\n", "3, column 1: the input has no castle"),
        ("城堡", "1, column 1: the input has no castle"),
        ("0 4", "1, column 1: a castle's width and height must be at least 1"),
        ("4\n 00", "2, column 2: a castle's width and height must be at least 1"),
        ("51 1", out_of_range),
        ("1\n51", out_of_range),
        ("4294967297 1 15", out_of_range),
        ("7\n", "1, column 1: the input ends after one number of a header"),
        (" -2 1", "1, column 2: unexpected character `-`"),
        ("-\n", "1, column 1: unexpected character `-`"),
        ("\u{FEFF}2x1", "1, column 2: unexpected character `x`"),
        ("2 x", "1, column 3: unexpected character `x`"),
        ("2 --", "1, column 3: unexpected character `-`"),
        ("2 \u{FEFF}1", "1, column 3: unexpected byte 0xef"),
        ("*", "1, column 1: unexpected character `*`"),
        ("2 1\r15.0 15", "2, column 3: unexpected character `.` at cell (1, 1)"),
        ("2 1\n\r15 \x1B", "3, column 4: unexpected byte 0x1b at cell (1, 2)"),
        ("1 2\r15 \nTitle", "3, column 1: unexpected character `T` at cell (2, 1)"),
        ("1 1 15 x", "1, column 8: unexpected character `x`"),
        ("3 1\n15 16 15", "2, column 4: cell (1, 2) is above 15"),
        ("3 1\n15 25 15", "2, column 4: cell (1, 2) is above 15"),
        ("2 1\n15 271", "2, column 4: cell (1, 2) is above 15"),
        ("2 1\n15 4294967311", "2, column 4: cell (1, 2) is above 15"),
        ("2 1\n15 15 15", "2, column 7: a number follows the castle's last cell"),
        ("2 1\n14 15", "2, column 1: cell (1, 1) is on the west border, but has no west wall"),
        ("2 1\n13 15", "2, column 1: cell (1, 1) is on the north border, but has no north wall"),
        ("2 1\n15 11", "2, column 4: cell (1, 2) is on the east border, but has no east wall"),
        ("2 1\n7 15", "2, column 1: cell (1, 1) is on the south border, but has no south wall"),
        (
            "2 1\n11 15",
            "2, column 4: cell (1, 2) has a west wall, but its neighbour (1, 1) has no east wall",
        ),
        (
            "2 1\n15 14",
            "2, column 4: cell (1, 1) has an east wall, but its neighbour (1, 2) has no west wall",
        ),
        (
            "1 2\n15\n13",
            "3, column 1: cell (1, 1) has a south wall, but its neighbour (2, 1) has no north wall",
        ),
        (
            "\n3 2\n3 2 6\n9 8 ",
            "4, column 3: the input ends after 5 of 6 cells: the header on line 2 gives width 3 and height 2",
        ),
        (
            "4 1 11 10 \n",
            "1, column 8: the input ends after 2 of 4 cells: the header on line 1 gives width 4 and height 1",
        ),
    ] {
        let (events, error) = read(text);
        assert_eq!(
            error.map(|error| error.to_string()),
            Some(format!("line {message}")),
            "{text:?}"
        );
        assert!(events.iter().all(|event| !event.ends_with('\n')), "{text:?} has no answer");
    }
}

#[test]
fn a_castle_is_answered_at_its_line_end_and_not_before() {
    let (mut reader, mut plan, mut text) = (Reader::new(), Plan::new(), &b"1 1 15 \r\n2"[..]);
    assert_eq!(reader.feed(&mut text, &mut plan), Ok(Some(Event::Header(Size::new(1, 1)))));
    assert_eq!(reader.cell(), Some(Position::new(1, 1)));
    assert_eq!(reader.feed(&mut text, &mut plan), Ok(Some(Event::Castle)));
    assert_eq!((text, reader.cell()), (&b"\n2"[..], None));
}

#[test]
fn an_error_holds_until_a_reset() {
    let (mut reader, mut plan) = (Reader::new(), Plan::new());
    for bad in [&b"3 1 ?"[..], b"3 1 15 ", b"2 1 11 15"] {
        let pushed = bad.iter().try_for_each(|&byte| reader.push(byte, &mut plan).map(drop));
        let error = pushed.and_then(|()| reader.end(&mut plan)).unwrap_err();
        let mut good = &b"15 15 15\n"[..];
        assert_eq!((reader.feed(&mut good, &mut plan), good.len()), (Err(error), 9));
        reader.reset(HeaderOrder::WidthFirst);
    }
}

#[test]
fn a_reader_narrower_than_its_sink_refuses() {
    let error = ReaderOf::<2>::new().feed(&mut &b"3 1 "[..], &mut Plan::new()).unwrap_err();
    assert!(
        matches!(error.cause, Cause::Refused(SolveError::OutOfRange(limit)) if limit.0.width == 2)
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn chunks_make_no_difference(
        grid in any_grid(9),
        edits in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index)>(), 0..4),
        chunk in 1..40_usize,
    ) {
        let mut text = grid.to_string().repeat(2).into_bytes();
        for (place, byte) in &edits {
            *place.get_mut(&mut text) = *byte.get(b"0123456789   ,\t\r\n\n#-:/a\xEF");
        }
        let simple = transcript([&text[..]], HeaderOrder::WidthFirst, true);
        prop_assert_eq!(&transcript(text.chunks(chunk), HeaderOrder::WidthFirst, false), &simple);
        prop_assert!(!edits.is_empty() || simple.0[3] == oracle::answer(&grid));
    }

    #[test]
    fn any_one_wrong_cell_is_caught(mut grid in any_grid(9), row: prop::sample::Index, column: prop::sample::Index, flip in 1..16_u8) {
        let row = row.index(grid.height());
        *column.get_mut(&mut grid.0[row]) ^= flip;
        let error = Plan::new().parse(grid.to_string().as_bytes()).unwrap_err();
        prop_assert!(matches!(error.cause, Cause::OpenBorder(_) | Cause::OneSidedWall(_)));
    }
}

/// Every token, and the error if any.
fn tokens(text: &[u8], chunk: usize, is_fast: bool) -> (Vec<Token>, Option<castle::ReadError>) {
    let (mut tokenizer, mut tokens) = (Tokenizer::new(), Vec::new());
    for mut chunk in text.chunks(chunk) {
        while !chunk.is_empty() {
            if is_fast {
                let mut cells = [0; 30];
                let Place { line, mut column } = tokenizer.place();
                let read = tokenizer.feed_cells(&mut chunk, &mut cells);
                for &cell in &cells[..read] {
                    tokens.push(Token::Number(cell.into(), Place { line, column }));
                    column += cell.to_string().len() + 1;
                }
            }
            match tokenizer.feed(&mut chunk, false) {
                Ok(token) => tokens.extend(token),
                Err(error) => return (tokens, Some(error)),
            }
        }
    }
    (tokens, None)
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_tokenizers_fast_path_changes_nothing(text in "(([0-9] |1[0-5] ){0,20}(([0-9],|1[0-5],){0,20}|[0-9]{1,3}[ \n]|[ \n#:/])){0,4}", chunk in 1..200_usize) {
        prop_assert_eq!(tokens(text.as_bytes(), chunk, true), tokens(text.as_bytes(), 999, false));
    }
}
