//! Castles as drawings: each is read as it is drawn, or refused.

use castle_cli::input::Options;
use castle_cli::output::draw::{Layout, terminal};
use castle_cli::output::form::Form;
use castle_tests::command::castle;
use castle_tests::grid::Grid;
use castle_tests::input::{converted, floor, floor_and_messages};
use castle_tests::shapes::{BENCHMARK, any_grid, seeded};
use castle_tests::{SAMPLE, SAMPLE_ANSWER};
use proptest::prelude::*;

use crate::damage::floor_of;

/// The output of a run that must succeed, with at most the note on skipped text.
#[track_caller]
fn read(args: &str, text: impl AsRef<[u8]>) -> String {
    let run = castle(args, text).says(0, &[]);
    assert!(run.err.lines().all(|line| line.starts_with("note: ") && line.contains("skipped")));
    run.out
}

#[test]
fn drawings_as_people_draw_them() {
    for drawing in [
        "+---+---+---+\n|       |   |\n+   +---+   +\n|   |       |\n+---+---+---+\n",
        "Plan\r\n\r\n\to---o---o---o\r\n\t| S>>>a | b |\r\n\r\n\to * o---o v o\r\n\t| G | x-y z | <- exit\r\n\to---o---o---o\r\nouter wall",
        "+-------+---+\r| Küche |   |\r+    ---+   +\r|   |       |\r+---+-------+\r+ is a post",
        "#############\n# Floor  01 #\n#############\n+---+---+---+   outside\n|       |   |\n+   +---+   +\n|   |       |\n+---+---+---+\n| = wall",
        "Plan\n##########\n############# north\n#       #   # attic\n#   #####   #\n#   #       # cellar\n############# south\n",
        "#\n# Plan\n#\n#############\n#   |   #   #\n#---#####---#\n# ->#   |   #\n#############\n# Ground floor\n",
        "┌───────┬───┐\n│       │   │\n│   ┌───┘   │\n│   │       │\n└───┴───────┘",
        "╔═══╦═══╦═══╗\n║ . . . ┃   ｜\n╠   ╬━━━+   ╣\n|   █ Ann's ║\n╚═══╩███╩═══╝",
        "   1     2     3\n+-----------------+\n|           |     |\n|     +-----+     |\n|     |           |\n+-----------------+",
        "> Plan\n>\n>   1   2   3\n> +-------+---+\n> |       |   |\n>\n> |   +---+   |\n> |   |       |\n> +---+-------+",
        "> > #############\n> > #       #   #\n> > #   #####   #\n> > #   #       #\n> > #############",
        " 1 2 3\n┌───┬─┐\n│   │ │\n│ ┌─┘ │\n│ │   │\n└─┴───┘",
        "  +-------+---+\n  |       |   |\n1 |   +---+   |\n  |   |       |\n2 +---+-------+",
        "  +-------+---+\n2 |       |   |\n  |   +---+   |\n1 |   |       |\n  +---+-------+\n  0   1   2   3\n// |   |   |",
    ] {
        assert_eq!(read("convert --to numbers", drawing), "3 2\n3 14 7\n13 11 12\n", "{drawing}");
    }
    let two_rooms = "2\n1\n2\n1 1 E\n";
    assert_eq!(castle("", "+---+---+\n|   │   |\n+---+---+").quiet(), two_rooms);
    let wide = "    1       2\n+-------+-------+\n| Hall  | Bath  |\n+-------+-------+";
    assert_eq!(castle("", wide).quiet(), two_rooms);
    assert_eq!(castle("", "+----+----+\n| 15 | 15 |\n+----+----+").quiet(), two_rooms);
    let no_post = "+---+---+\n|   |   |\n|   |   |\n|   |   |\n|   +---+\n|   |   |\n+---+---+";
    assert_eq!(castle("convert --to numbers", no_post).quiet(), "2 3\n7 7\n5 13\n13 15\n");
    let narrow = " 1 2 3 4\n┌───┬───┐\n│   │ │ │\n└───┴─┴─┘";
    assert_eq!(castle("convert --to numbers", narrow).quiet(), "4 1\n11 14 15 15\n");
    let named = "+---+---+\n|       |\n+ Hall  +\n|       |\n+---+---+";
    assert_eq!(castle("", named).quiet(), "1\n4\n4\nnone\n");
    assert_eq!(read("", castle("draw", SAMPLE).quiet()), SAMPLE_ANSWER);
}

#[test]
fn names_make_no_difference_in_any_script() {
    let (border, cells) = ("+---+---+---+---+", "4 1\n11 10 14 15\n");
    for row in [
        "|  Room 1   | B |",
        "|   A       | B |",
        "|   7   v   |   |",
        "| 大会议室  |   |",
        "| 大会议室  |   | # a comment",
        // Here each letter is counted as one column.
        "| 大厅        |   |",
        "| 会議室１　|   | <- 出口",
        "| Cafe\u{301}   🍰 |   |",
        "｜卧室，厅  ｜  ｜",
    ] {
        assert_eq!(read("convert --to numbers", [border, row, border].join("\n")), cells, "{row}");
    }
    let between_rows =
        "+---+---+\n|   | B |\n+ A +---+\n|   | C |\n+厅 +---+\n|   |   |\n+---+---+";
    assert_eq!(read("convert --to numbers", between_rows), "2 3\n7 15\n5 15\n13 15\n");
    let framed = "+------+\n| 城堡 |\n+------+\n+---+\n|   |\n+---+";
    assert_eq!(read("convert --to numbers", framed), "1 1\n15\n");
}

#[test]
fn a_grid_with_every_line_is_read_if_it_can_mean_nothing_else() {
    for drawing in [
        "+---+---+\n| 1 | 2 |\n+---+---+\n| 3 | 4 |\n+---+---+",
        "+---+---+\n| 7 | A |\n+---+---+\n| B | 3 |\n+---+---+",
        "┏━━━┯━━━┓\n┃   │a━b┃\n┠███┼───┨\n┃   |   ┃\n┗━━━┷━━━┛",
        "╔═══╦═══╗\n║   ║   ║\n╠═══╬═══╣\n║   █   ║\n╚═══╩═══╝",
    ] {
        assert_eq!(read("", drawing), "4\n1\n2\n2 1 N\n", "{drawing}");
    }
}

#[test]
fn numbers_on_a_line_of_posts_alone_are_names() {
    let plan = "+-----+-----+\n|     |     |\n| 101 | 102 |\n|     |     |\n+-----+-----+\n|           |\n+-----------+";
    assert_eq!(read("convert --to numbers", plan), "2 3\n7 7\n13 13\n11 14\n");
}

#[test]
fn numbers_are_names_if_a_post_or_a_horizontal_wall_is_between_them() {
    for between in ["+     +     +", "|     +     |", "|-----|     |"] {
        let plan = format!("+-----+-----+\n| 101 | 102 |\n{between}\n| 201 | 202 |\n+-----+-----+");
        assert!(read("convert --to numbers", plan).starts_with("2 2\n"), "{between}");
    }
}

#[test]
fn a_table_is_refused_however_its_rows_are_spaced() {
    for rows in [[" 3 |  6", " 9 | 12"], [" 3 |  6", " 9 | 13"], [" 1 |  7", " 2 | 13"]] {
        let [first, second] = rows.map(|row| format!("| {row} |\n"));
        let (rule, blank) = ("+----+----+\n", "|    |    |\n");
        for body in [
            [&first, blank, &second].concat(),
            [blank, &first, blank, &second, blank].concat(),
            [blank, &first, blank, blank, blank, &second, blank].concat(),
            [&first, rule, blank, rule, &second].concat(),
        ] {
            let table = [rule, "|  a |  b |\n", rule, &body, rule].concat();
            for args in ["", "--lenient"] {
                castle(args, &table).says(1, &["be a table"]);
            }
        }
    }
}

#[test]
fn an_empty_box_needs_a_ruler_if_narrower_cells_would_fit() {
    for width in 2..20 {
        let (border, blank) = ("-".repeat(width - 1), " ".repeat(width - 1));
        let with_middle =
            |middle: &str| format!("+{border}+\n|{blank}|\n+{middle}+\n|{blank}|\n+{border}+");
        for empty in [with_middle(&blank), with_middle(&blank.replacen("  ", "WC", 1))] {
            if [2, 3, 4, 5, 7, 11, 13, 17, 19].contains(&width) {
                assert_eq!(read("convert --to numbers", &empty), "1 2\n7\n13\n", "{empty}");
            } else {
                castle("--lenient", &empty).says(1, &[":1:1", "add a ruler"]);
            }
            let ruled = format!("{}1\n{empty}", " ".repeat(width / 2));
            assert_eq!(read("convert --to numbers", ruled), "1 2\n7\n13\n");
        }
        if width <= 4 || width % 4 != 0 {
            assert_eq!(read("convert --to numbers", with_middle(&border)), "1 2\n15\n15\n");
        }
    }
}

#[test]
fn a_named_room_is_no_frame_if_the_row_beside_it_is_mistyped() {
    for row in ["# Den  #", "# Den    #", "#A #   #", " # Den  #", "#      #"] {
        let plan =
            ["#########", "# Tower #", "#########", row, "#########", "#   #   #", "#########"];
        let upside_down: Vec<_> = plan.into_iter().rev().collect();
        for lines in [&plan[..], &upside_down] {
            castle("", lines.join("\n")).says(1, &[":4:"]);
        }
    }
}

#[test]
fn a_plan_with_a_gap_is_read_unless_dashed_walls_stand_beside_others() {
    for row in ["|   ┊ B-2   |", "|   ║ a ┄ b |", "┊   |       ┊"] {
        let plan = format!("+┄┄┄+---+---+\n{row}\n+---+---+---+");
        assert_eq!(read("convert --to numbers", plan), "3 1\n15 11 14\n", "{row}");
    }
    let light_and_heavy = "+---+---+---+---+\n|   |   ┃       |\n+---+---+---+---+";
    assert_eq!(read("convert --to numbers", light_and_heavy), "4 1\n15 15 11 14\n");
}

#[test]
fn a_doubtful_drawing_is_an_error_even_with_lenient() {
    let wide = "+-------+-------+\n| Hall  | Bath  |\n+-------+-------+";
    for (drawing, place, cause) in [
        ("+---+---+\n|    |  |\n+---+---+", ":2:6", "off the drawing's grid"),
        ("+---+---+\n|   +   |\n+---+---+", ":2:5", "off the drawing's grid"),
        ("+---+\n|   |   |\n+---+", ":2:9", "beyond the east border"),
        (" +---+\n|   |\n +---+", ":2:1", "beyond the west border"),
        ("#########\n#    #  #\n#########", ":2:6", "off the drawing's grid"),
        ("+---+\n|   |\n+-- +\n|   |\n+---+", ":3:2", "from corner to corner"),
        ("#####\n#   #\n## ##\n#   #\n#####", ":3:2", "from corner to corner"),
        ("+--+---+\n|      |\n+------+", ":1:1", "not evenly spaced"),
        ("+-----+---+\n|Den  |Loo|\n+-----+---+", ":1:1", "not evenly spaced"),
        (wide, ":1:1", "add a ruler"),
        (&format!("1 2 3\n{wide}"), ":1:1", "numbers 3 columns"),
        ("1 2\n+---+\n|   |\n+---+\n|   |\n+---+", ":1:1", "numbers 2 columns"),
        ("  +---+\n1 |   |\n  +---+\n3 |   |\n  +---+", ":4:1", "does not follow"),
        ("+---+---+\n|   |   |\n| A | B |\n|   |   |\n+---+---+", ":3:1", "tall cell"),
        ("#########\n#.......#\n####.####\n#.......#\n#########", ":3:5", "a corner or a wall"),
        ("#######\n# #   #\n#######", ":1:1", "4 characters"),
        ("+----+----+\n| 11 | 14 |\n+----+----+", ":2:1", "be a table"),
        ("+--+--+\n|a |b |\n+--+--+\n|11|14|\n+--+--+", ":4:1", "be a table"),
        ("+----+----+\n|  3 |  6 |\n+----+----+\n|  9 | 13 |\n+----+----+", ":2:1", "be a table"),
        ("+--+--+\n|3 |6 |\n+--+--+\n|  |12|\n+--+--+", ":2:1", "be a table"),
        ("+--+--+\n|9 |3 |\n+--+--+\n|12|6 |\n+--+--+", ":2:1", "be a table"),
        ("+--+--+\n 11|12|\n+--+--+\n|14|15|\n+--+--+", ":2:1", "be a table"),
        ("┏━━━┯━━━┳━━━┓\n┃   │   ┃   ┃\n┗━━━┷━━━┻━━━┛", ":2:9", "two kinds"),
        ("┌───┬───┐\n│   │   │\n├───┼┈┈┈┤\n│   │   │\n└───┴───┘", ":3:6", "two kinds"),
        (
            "┌───┬───┬───┐\n│   │   ┆   │\n│   └───┴───┤\n│           │\n└───────────┘",
            ":2:9",
            "two kinds",
        ),
        (
            "+---+---+---+---+\n|   |   ┃   ┊   |\n+   +---+---+---+\n|               |\n+---+---+---+---+",
            ":2:13",
            "two kinds",
        ),
        ("+---+---+---+\n|   |   ║   |\n+---+---+---+", ":2:9", "two kinds"),
        ("> +---+\n> |   |\n> +---+\n\n+---+\n|   |\n+---+", ":5:", "second drawing"),
        ("+---+\n|   |\n+---+\n\n>> +---+\n>> |   |\n>> +---+", ":5:", "second drawing"),
        ("+---+---+---+---+\n| 大会议室  |\n+---+---+---+---+", ":2:1", "east border"),
        ("+---+---+\n| 厅 |  |\n+---+---+", ":2:5", "off the drawing's grid"),
        ("+---+---+\n|A+B|   |\n+---+---+", ":2:3", "`+` is off"),
        ("+-------+\n|   o   |\n+-------+\n|       |\n+-------+", ":1:1", "add a ruler"),
        ("    1   2\n  +-----------+\n  |           |\n  +-----------+", ":1:1", "numbers 2"),
        (" 1 2 3 4\n+---+---+\n|   |   |\n+---+---+\n  1   2", ":5:1", "numbers 2 columns"),
        (
            "    1       2\n#################\n#       #       #\n#################",
            ":1:1",
            "always 4",
        ),
        ("+---+\n|   |\n|   |\n|   |\n+---+\n|   |\n|   |\n|   |\n+---+", ":3:1", "tall cell"),
        ("+---+\n|   |\n+---+\n// +---+\n|   |\n// +---+", ":5:1", "has ended the drawing"),
        (
            "+---+---+\n|  a|  b|\n+---+---+\n|  3|  6|\n|  1|  4|\n|  9| 12|\n+---+---+",
            ":4:1",
            "be a table",
        ),
        ("+--+--+--+\n|  |A |B |\n+--+--+--+\n|1 |11|14|\n+--+--+--+", ":4:1", "be a table"),
        (
            "+---+---+\n| a | b |\n+---+---+\n|   |   |\n| 3 | 6 |\n|   |   |\n| 9 | 12|\n|   |   |\n+---+---+",
            ":5:1",
            "be a table",
        ),
        ("  +---+\n  |   |\n1 |   |\n  |   |\n  +---+\n2 |   |\n  +---+", ":3:1", "2 lines high"),
        ("  #####\n  #   #\n1 #   #\n  #   #\n  #####", ":3:1", "2 lines high"),
        ("+---+\n|   |#####\n+---+", ":2:6", "second drawing"),
        ("+------+------+\n| 11.0 | 14.0 |\n+------+------+", ":2:1", "be a table"),
        ("+---+  #####\n|   |  #   #\n+---+  #####", ":1:6", "second drawing"),
        (
            "+---+\n|   |\n+---+\n     +---+\n     | A |\n     | B |\n     +---+",
            ":4:",
            "second drawing",
        ),
        ("+------+\n| Keep |\n+------+", ":1:1", "only a frame"),
        ("+---+\n|   |\n+\n|   |\n+---+", ":3:5", "a corner or a wall"),
        ("+---+\n|   |\nhello\n|   |\n+---+", ":3:1", "a corner or a wall"),
        ("######   #\n#####\n#   #\n#####", ":1:1", "no row of cells"),
        ("#####\n#####\n#   #\n#####", ":1:1", "no row of cells"),
        ("+---+\n+---+\n|   |\n+---+", ":1:1", "no row of cells"),
        ("#####\n#   #\n#####\n#", ":4:1", "without a bottom border"),
        ("+---+---+\n|   |   |\n+---+---+\n| Hal", ":4:1", "without a bottom border"),
        ("+---+\n|   |\n+---+\n|   |\n", ":4:1", "without a bottom border"),
        ("    |\n+---+---+\n|   |   |\n+---+---+", ":1:1", "no top border"),
        ("+---+---+\n|   |   |\n+---+---+\n    |", ":4:1", "without a bottom border"),
        ("_____\n|   |\n+---+\n|   |\n+---+", ":2:1", "no top border"),
        ("##.##\n#   #\n#####\n#   #\n#####", ":2:1", "no top border"),
        ("+---+\n|   |\n+---+\n+---+\n|   |\n+---+", ":4:1", "second drawing"),
        ("+---+\n|   |\n+---+\nMaze two\n+---+\n|   |\n+---+", ":4:1", "second drawing"),
        ("+---+\n|   |\n+---+\n#########\n#   #   #\n#########", ":4:1", "second drawing"),
        ("#####\n#   #\n#####\n  ┌───┐\n  │   │\n  └───┘", ":4:3", "second drawing"),
        ("+---+\n|   |\n+---+\nOr: 2 1 11 14", ":4:1", "may also hold a castle"),
        ("+---+---+\n|       |\n+       +\n|-------|\n+-------+", ":4:1", "row of cells"),
    ] {
        for args in ["", "--lenient"] {
            let run = castle(args, drawing).says(1, &[place, cause]);
            assert!(run.out.is_empty() && !run.err.contains("--lenient"), "{}", run.err);
        }
    }
    castle("", castle("draw --color always", SAMPLE).quiet()).says(1, &[]);
}

#[test]
fn a_gap_in_the_border_is_an_error_that_lenient_mends() {
    for (drawing, place, cause) in [
        ("+===+\n|   |\n+---+\n|   |\n+---+", ":1:2", "no north wall"),
        ("+---+---+\n|   |   |\n+---+---+\nS       |\n+ E +---+", ":4:1", "no west wall"),
        ("+ S +---+\n>       |\n+---+---+\n|   |   |\n+---+---+", ":1:3", "no north wall"),
        ("+---+---+\n|   |\n+---+---+", ":2:9", "no east wall"),
        ("+   +---+\n    |   |\n+---+---+", ":1:2", "no north wall"),
    ] {
        castle("", drawing).says(1, &[place, cause, "--lenient"]);
        castle("--lenient", drawing).says(0, &["warning", place, cause]);
    }
    let run = castle("--lenient", "+   +---+\n    |\n+---+---+").says(0, &["border: 3"]);
    assert_eq!(run.out, "2\n1\n2\n1 1 E\n");
}

#[test]
fn a_mark_in_a_walls_place_is_an_error_and_with_lenient_a_door() {
    let border = "+---+---+---+";
    let hall = |row, posts| [border, row, posts, "| Long name |", border].join("\n");
    let pair = |mark| format!("+---+---+\n|   {mark}   |\n+---+---+");
    for (drawing, place) in [
        (pair('l'), ":2:5"),
        (pair('!'), ":2:5"),
        (pair('.'), ":2:5"),
        (pair('i'), ":2:5"),
        (pair('x'), ":2:5"),
        (pair('丨'), ":2:5"),
        ("+---+---+\n|  丨   |\n+---+---+".into(), ":2:4"),
        ("+----+\n|    |\n+一一+\n|    |\n+----+".into(), ":3:2"),
        ("#########\n#   .   #\n#########".into(), ":2:5"),
        (hall("|           |", "+---+ X +---+"), ":3:7"),
        (hall("|           |", "+---+777+---+"), ":3:6"),
        ("#########\n#   X   #\n#   #   #\n#       #\n#########".into(), ":2:5"),
        (hall("|   .   :   |", "+---+   +---+"), ":2:5"),
        (hall("| A I B     |", "+   +   +   +"), ":2:5"),
        (hall("|  ~~~      |", "+   +   +   +"), ":2:5"),
        (hall("|Bed!Den    |", "+   +   +   +"), ":2:5"),
        (hall("|       \"   |", "+---+   +---+"), ":2:9"),
        (hall("|     a     |", "+---+===+---+"), ":3:6"),
        (hall("|           |", "+---+ . +---+"), ":3:7"),
        (hall("|     a     |", "+---+xxx+---+"), ":3:6"),
    ] {
        let run = castle("", &drawing).says(1, &[place, "is not a wall"]);
        assert!(!run.err.contains("--lenient"), "{}", run.err);
        let run = castle("--lenient", &drawing).says(0, &[place]);
        assert!(run.out.starts_with("1\n") && run.err.matches("warning:").count() == 1);
    }
}

#[test]
fn rules_and_frames_of_hashes_over_numbers_are_comments() {
    assert_eq!(castle("", "    #####\n1\n1\n15\n").quiet(), "1\n1\n1\nnone\n");
    assert!(!castle("", "#########\n2 1\n11 15").says(1, &[]).err.contains("drawing"));
    for banner in [
        "#########\n# Keep  #\n#########\n#",
        "#########\n#\n# Keep\n#\n#########",
        "#########\n#       #\n# Keep  #\n#       #\n#########",
        "#############\n### Keep  ###\n#############",
        "#########\n#########\n# Keep\n#########",
        "##########\n# Keep   #\n##########\n# Floor  #\n##########",
    ] {
        assert_eq!(castle("", format!("{banner}\n{SAMPLE}{banner}")).quiet(), SAMPLE_ANSWER);
    }
    castle("", "#########\n1 3 # a\n15  # b\n15  # c\n15  # d\n#########").quiet();
}

#[test]
fn the_statements_figure_is_read_with_its_numbers_and_its_legend() {
    let drawing = castle("convert --to hash", SAMPLE).quiet().replace("\n#   #    ", "\n# ->#    ");
    let rows = drawing.lines().enumerate().map(|(index, line)| match index % 2 {
        0 => format!("   {line} \r\n"),
        _ => format!(" {} {line}\r\n", index / 2 + 1),
    });
    let figure = format!("  1   2   3   4   5   6   7\r\n{}", rows.collect::<String>());
    let legend = "   (Figure 1)\n   #  = Wall\n   |  = No wall\n   -  = No wall\n";
    for caption in ["", "\n#  = Wall     -,|  = No wall\n", legend, "5 rooms"] {
        for title in ["", "1st floor\n"] {
            assert_eq!(read("", [title, &figure, caption].concat()), SAMPLE_ANSWER);
        }
    }
}

#[test]
fn a_figure_that_has_lost_its_indentation_is_never_mended_as_numbers() {
    let rows = "#########\n1 # A #   #\n#   #####\n2 #       #\n#########\n";
    for (ruler, flag) in [("", ""), ("", "--lenient"), ("1   2\n", ""), ("1   2\n", "--lenient")] {
        let run = castle(flag, [ruler, rows].concat()).says(1, &["lost its indentation"]);
        assert!(!run.err.contains("--lenient"), "{}", run.err);
    }
}

#[test]
fn a_huge_drawing_is_refused_without_work_for_each_of_its_cells() {
    for rows in [251, 500_000] {
        castle("", format!("+---+\n{}", "|   |\n+---+\n".repeat(rows))).says(1, &["250x250"]);
    }
    // Work for each cell would take hours.
    let text = format!("+{}\n{}", "---+".repeat(400_000), "|\n".repeat(1_000_000));
    assert!(castle("", text).says(1, &["250x250"]).err.len() < 1000);
    let text = format!("+{}+\n{}", "-".repeat(1_000_001), "|\n".repeat(400));
    castle("", text).says(1, &[":3:"]);
}

fn expect_every_drawing_to_read_back(grid: &Grid) {
    let right = floor(grid.to_string().as_bytes(), Options::default()).unwrap();
    let mut layout = Layout::of(right.clone()).unwrap();
    let drawn = terminal::render(&layout, false);
    layout.hide_answer();
    let worksheet = terminal::render(&layout, false);
    for text in [drawn, worksheet, converted(&right, Form::Ascii), converted(&right, Form::Hash)] {
        let (read, messages) = floor_and_messages(text.as_bytes(), Options::default());
        assert!(read.as_ref() == Some(&right) && !messages.contains("warning"), "{text}{messages}");
    }
}

#[test]
fn drawings_of_every_width_and_every_height_read_back() {
    for (side, shape) in (1..=250).zip(BENCHMARK.into_iter().cycle()) {
        expect_every_drawing_to_read_back(&shape.grid(side, 1 + side % 4, 0));
        expect_every_drawing_to_read_back(&shape.grid(1 + side % 4, side, 0));
    }
    for shape in [BENCHMARK[1], BENCHMARK[4], BENCHMARK[5]] {
        expect_every_drawing_to_read_back(&shape.grid(250, 250, 0));
    }
    let small = [(1, 1), (1, 4), (4, 1), (2, 2), (3, 3)];
    small
        .into_iter()
        .flat_map(|(w, h)| Grid::all(w, h))
        .for_each(|grid| expect_every_drawing_to_read_back(&grid));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_drawing_that_the_command_writes_reads_back(grid in any_grid(30)) {
        expect_every_drawing_to_read_back(&grid);
    }

    /// The sizes in the picture are then out of date.
    #[test]
    fn what_draw_prints_reads_with_any_one_inner_wall_erased(grid in any_grid(7)) {
        let drawn = terminal::render(&Layout::of(floor_of(&grid)).unwrap(), false);
        let (width, height) = (grid.width(), grid.height());
        let places = (0..2 * width * height).map(|index| (index / 2 / width, index / 2 % width, index % 2 == 0));
        let is_inner = |row, column, is_east| if is_east { column + 1 < width } else { row + 1 < height };
        for wall @ (row, column, is_east) in places.filter(|&(r, c, e)| is_inner(r, c, e) && grid.has(r, c, e)) {
            // A ruler is above the picture, and a margin of 2 is left of it.
            let (y, x) = (2 * row + 3 - usize::from(is_east), 4 * column + 2);
            let mut lines: Vec<Vec<char>> = drawn.lines().map(|line| line.chars().collect()).collect();
            lines[y][if is_east { x + 4..x + 5 } else { x + 1..x + 4 }].fill(' ');
            let text: String = lines.iter().flat_map(|line| line.iter().chain(&['\n'])).collect();
            let erased = Grid::from_fn(width, height, |r, c, e| grid.has(r, c, e) && (r, c, e) != wall);
            prop_assert_eq!(floor(text.as_bytes(), Options::default()), Some(floor_of(&erased)), "\n{}", text);
        }
    }
}
