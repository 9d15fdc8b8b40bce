//! Castles as drawings.

use castle_tests::command::castle;
use castle_tests::{SAMPLE, SAMPLE_ANSWER};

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
        "Plan\r\n\r\n\to---o---o---o\r\n\t| S>>>a | b |\r\n\r\n\to * o---o v o\r\n\t|   | x-y   | <- exit\r\n\to---o---o---o\r\nouter wall",
        "+-------+---+\r| Küche |   |\r+    ---+   +\r|   |       |\r+---+-------+\r+ is a post",
        "#############\n# Floor  01 #\n#############\n+---+---+---+   outside\n|       |   |\n+   +---+   +\n|   |       |\n+---+---+---+\n| = wall",
        "Plan\n##########\n############# north\n#       #   # attic\n#   #####   #\n#   #       # cellar\n############# south\n",
        "# Plan\n#############\n#   |   #   #\n#---#####---#\n# ->#   |   #\n#############\n# Ground floor\n",
    ] {
        assert_eq!(read("convert --to numbers", drawing), "3 2\n3 14 7\n13 11 12\n", "{drawing}");
    }
}

#[test]
fn a_doubtful_drawing_is_an_error() {
    for (drawing, place, cause) in [
        ("+---+---+\n|    |  |\n+---+---+", ":2:6", "not aligned"),
        ("+---+---+\n|   +   |\n+---+---+", ":2:5", "not aligned"),
        ("+---+\n|   |   |\n+---+", ":2:9", "not aligned"),
        (" +---+\n|   |\n +---+", ":2:1", "not aligned"),
        ("#########\n#    #  #\n#########", ":2:6", "not aligned"),
        ("+---+\n|   |\n+-- +\n|   |\n+---+", ":3:2", "wall is incomplete"),
        ("#####\n#   #\n## ##\n#   #\n#####", ":3:2", "wall is incomplete"),
        ("+--+---+\n|      |\n+------+", ":1:1", "not evenly spaced"),
        ("+---+\n|   |\n+\n|   |\n+---+", ":3:5", "a corner or a wall"),
        ("+---+\n|   |\nhello\n|   |\n+---+", ":3:1", "a corner or a wall"),
        ("+---+\n|   |\n+---+\n│   │\n└───┘", ":4:1", "row of cells on this line"),
        ("┌───┐\n│   │\n+---+\n|   |\n+---+", ":2:1", "no top border"),
        ("######   #\n#####\n#   #\n#####", ":1:1", "no row of cells"),
        ("#####\n#   #\n#####\n#", ":4:1", "without a bottom border"),
        ("+---+\n+---+\n|   |\n+---+", ":1:1", "no row of cells"),
        ("+---+---+\n|   |   |\n+---+---+\n| Hal", ":4:1", "without a bottom border"),
        ("+===+\n|   |\n+---+\n|   |\n+---+", ":1:2", "no north wall"),
        ("_____\n|   |\n+---+\n|   |\n+---+", ":2:1", "no top border"),
        ("##.##\n#   #\n#####\n#   #\n#####", ":2:1", "no top border"),
        ("+---+\n|   |\n+---+\n|   |\n", ":4:1", "without a bottom border"),
        ("+---+\n|   |\n+---+\n+---+\n|   |\n+---+", ":4:1", "but this line is a border"),
        ("+---+\n|   |\n+---+\nMaze two\n+---+\n|   |\n+---+", ":4:1", "row of cells on this line"),
        (
            "+-------+\n|       |\n|       |\n|-------|\n+-------+",
            ":4:1",
            "row of cells on this line",
        ),
        ("+---+---+\n|   |   |\n+---+---+\nS       |\n+ E +---+", ":4:1", "no west wall"),
        ("+ S +---+\n>       |\n+---+---+\n|   |   |\n+---+---+", ":2:1", "no west wall"),
        ("+---+ v +\n|   |   |\n+---+---+", ":1:6", "no north wall"),
        ("+---+---+\n|   |\n+---+---+", ":2:9", "no east wall"),
        ("+   +---+\n|   |   |\n+---+---+", ":1:2", "no north wall"),
    ] {
        assert_eq!(castle("", drawing).says(1, &[place, cause]).out, "");
    }
    assert_eq!(
        castle("--lenient", "+   +---+\n    |\n+---+---+").says(0, &["mended 3 walls"]).out,
        "2\n1\n2\n1 1 E\n"
    );
    for rows in [251, 500_000] {
        castle("", format!("+---+\n{}", "|   |\n+---+\n".repeat(rows))).says(1, &["250x250"]);
    }
}

#[test]
fn rules_of_hashes_over_numbers_are_comments() {
    assert_eq!(castle("", "    #####\n1\n1\n15\n").quiet(), "1\n1\n1\nnone\n");
    assert!(!castle("", "#########\n2 1\n11 15").says(1, &[]).err.contains("drawing"));
    assert_eq!(
        castle("", format!("#########\n#       #\n#########\n{SAMPLE}")).quiet(),
        SAMPLE_ANSWER
    );
}

#[test]
fn the_statements_figure_is_read_with_its_numbers_and_its_legend() {
    let drawing = castle("convert --to hash", SAMPLE).quiet().replace("\n#   #    ", "\n# ->#    ");
    let rows = drawing.lines().enumerate().map(|(index, line)| match index % 2 {
        0 => format!("   {line} \r\n"),
        _ => format!(" {} {line}\r\n", index / 2 + 1),
    });
    let figure = format!("  1   2   3   4   5   6   7\r\n{}", rows.collect::<String>());
    for legend in
        ["", "\n#  = Wall     -,|  = No wall\n", "   (Figure 1)\n   #  = Wall\n", "5 rooms"]
    {
        for title in ["", "1st floor\n"] {
            assert_eq!(read("--lenient", [title, &figure, legend].concat()), SAMPLE_ANSWER);
        }
    }
}

#[test]
fn a_mark_in_a_walls_place_leaves_it_open_with_one_warning() {
    for (row, posts, place) in [
        ("|   .   :   |", "+---+   +---+", ":2:5"),
        ("|Bed│Den    |", "+---+   +---+", ":2:5"),
        ("|       \"   |", "+---+   +---+", ":2:9"),
        ("|           |", "+---+===+---+", ":3:6"),
        ("|           |", "+---+ . +---+", ":3:7"),
        ("|           |", "+---+xxx+---+", ":3:6"),
    ] {
        let border = "+---+---+---+";
        let run = castle("", [border, row, posts, "| Long name |", border].join("\n"));
        let run = run.says(0, &[place]);
        assert_eq!((run.out.as_str(), run.err.matches("warning:").count()), ("1\n6\n6\nnone\n", 1));
    }
}

#[test]
fn a_legend_of_several_lines_is_a_caption() {
    for text in ["#####\n#   #\n#####\n#\n# = Wall", "+---+\n|   |\n+---+\n| wall\n+ post"] {
        assert_eq!(read("", text), "1\n1\n1\nnone\n");
    }
}

#[test]
fn numbering_that_disagrees_with_the_grid_gets_a_warning() {
    let wide = "    1       2\n+-------+-------+\n|       |       |\n+-------+-------+";
    castle("", wide).says(0, &[":1:1", "2 column numbers", "4 cells"]);
    castle("", "  +---+\n1 |   |\n  +---+\n3 |   |\n  +---+").says(0, &[":4:1", "does not follow"]);
    read("", "  0   1\n  +---+\n1 |   |\n  +---+\n0 |   |\n  +---+");
}

#[test]
fn a_huge_drawing_is_refused_without_work_for_each_of_its_cells() {
    // Work for each cell would take hours.
    let text = format!("+{}\n{}", "---+".repeat(400_000), "|\n".repeat(1_000_000));
    assert!(castle("", text).says(1, &["250x250"]).err.len() < 1000);
    let text = format!("+{}+\n{}", "-".repeat(1_000_000), "|\n".repeat(400));
    castle("", text).says(1, &[":3:"]);
}
