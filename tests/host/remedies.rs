//! Following any remedy that an error names gives the right castle, or another error with a remedy.

use castle_cli::input::Options;
use castle_cli::model::floor::Floor;
use castle_cli::model::judge::Judge;
use castle_cli::output::draw::{Layout, terminal};
use castle_cli::output::form::Form;
use castle_tests::command::castle;
use castle_tests::grid::Grid;
use castle_tests::input::{converted, floor, floor_and_messages};
use castle_tests::shapes::{BENCHMARK, any_grid, seeded};
use castle_tests::{SAMPLE, SAMPLE_ANSWER};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::damage::{floor_of, with_pitch};
use crate::rows::exports;

/// A file, and what its author knows about it.
#[derive(Clone, Debug, Default)]
struct File {
    castle: String,
    /// Lines under the castle that are no part of it.
    legend: Vec<String>,
    options: Options,
    /// Words of a remedy, and the castle's text after it has been followed.
    edits: Vec<(&'static str, String)>,
}

impl File {
    /// The file after each remedy in `message` that applies to it.
    fn remedied(&self, message: &str) -> Vec<Self> {
        let mut files = Vec::new();
        let mut follow = |words: &str, change: &dyn Fn(&mut Self)| {
            let mut file = self.clone();
            change(&mut file);
            if message.contains(words) && format!("{file:?}") != format!("{self:?}") {
                files.push(file);
            }
        };
        follow("pass --lenient", &|file| file.options.lenient = true);
        follow("--judge ioi", &|file| file.options.judge = Some(Judge::Ioi));
        follow("--bits NESW", &|file| file.options.bits = "NESW".parse().unwrap());
        follow("--bits WSEN", &|file| file.options.bits = "WSEN".parse().unwrap());
        follow("pass --no-header", &|file| file.options.no_header = true);
        follow("with //", &|file| {
            if let Some(line) = file.legend.iter_mut().find(|line| !line.starts_with("//")) {
                line.insert_str(0, "// ");
            }
        });
        for (words, text) in &self.edits {
            follow(words, &|file| file.castle.clone_from(text));
        }
        files
    }

    #[track_caller]
    fn expect_every_remedy_to_lead_to(&self, right: &Floor) {
        let text = format!("{}\n{}", self.castle, self.legend.join("\n"));
        let (read, message) = floor_and_messages(text.as_bytes(), self.options);
        if let Some(read) = read {
            assert!(read == *right, "a wrong castle with {:?} from\n{text}", self.options);
            return;
        }
        let files = self.remedied(&message);
        assert!(!files.is_empty(), "no remedy applies to\n{text}\n{message}");
        for file in files {
            file.expect_every_remedy_to_lead_to(right);
        }
    }
}

/// What `draw` prints, without its numbers, arrows and caption. It shows posts only where walls meet.
fn bare_boxes(right: &Floor) -> String {
    let drawn = terminal::render(&Layout::of(right.clone()).unwrap(), false);
    let lines = drawn.lines().skip(1).take(2 * right.size().height as usize + 1);
    let marks = lines.flat_map(|line| {
        line.chars().skip(2).take(4 * right.size().width as usize + 1).chain(['\n'])
    });
    marks.collect::<String>().replace(char::is_numeric, " ").replace("███", "───").replace('█', "│")
}

/// A grid with every line drawn, and something in each cell.
fn table(rows: &[Vec<u8>]) -> String {
    let rule = format!("+{}\n", "----+".repeat(rows[0].len()));
    let row = |cells: &Vec<u8>| {
        cells.iter().fold("|".to_owned(), |line, cell| format!("{line} {cell:2} |"))
    };
    rows.iter().fold(rule.clone(), |text, cells| format!("{text}{}\n{rule}", row(cells)))
}

const LEGENDS: &[&str] = &[
    "",
    "+ corner\n| wall",
    "| rooms | largest |\n|-------|---------|\n| 2     | 1       |",
    "+----------+\n| Castle 1 |\n| a plan   |\n+----------+",
    "+---+\n|   |\n+---+",
];

/// An ordinary mistake in a typed plan whose cells are 6 characters wide, and the words of its remedy.
fn with_mistake(plan: &str, mistake: usize, row: usize) -> (String, &'static str) {
    let mut lines: Vec<String> = plan.lines().map(String::from).collect();
    let y = 2 * row + 1;
    let remedy = match mistake {
        0 => {
            for line in &mut lines {
                line.insert(2, line.as_bytes()[1].into());
            }
            "equally wide"
        }
        1 => {
            lines[y + 1].replace_range(1..6, "-- --");
            "erase all of it"
        }
        2 => {
            lines.iter_mut().skip(1).step_by(2).for_each(|line| *line = format!("{line}\n{line}"));
            "each cell 2 lines high"
        }
        3 => {
            lines[y].insert_str(2, "Den");
            "rectangle"
        }
        4 => {
            let wing = ["-----+", "     |", "-----+"];
            lines[y - 1..].iter_mut().zip(wing).for_each(|(line, wing)| *line += wing);
            "rectangle"
        }
        5 => {
            lines[y] += "   | wall";
            "legend"
        }
        6 => {
            lines[y].replace_range(1..4, "\t");
            "use spaces"
        }
        // What the decoder makes of a name of four columns that was saved as GBK.
        _ => {
            lines[y].replace_range(1..5, "\u{FFFD}鷿");
            "as UTF-8"
        }
    };
    (lines.join("\n"), remedy)
}

#[track_caller]
fn first_help(text: &[u8]) -> String {
    let (read, message) = floor_and_messages(text, Options::default());
    assert!(read.is_none(), "{}", text.escape_ascii());
    message.lines().find(|line| line.contains("help")).expect("there is a remedy").into()
}

#[test]
fn the_first_remedy_is_for_the_rule_that_is_broken_and_no_useless_one_follows() {
    for (text, remedy) in [
        (&b"+------+---+\n| Hall | A |\n+------+---+"[..], "equally wide"),
        (b"    1    2\n+------+---+\n| Hall | A |\n+------+---+", "equally wide"),
        (b"+------+\n| Hall |\n+--  --+\n| Bath |\n+------+", "erase all of it"),
        (b"+---+\n| A |\n|   |\n+---+", "2 lines high"),
        (
            b"+---+---+\n| A |   |\n|   |   |\n|   +---+\n|       |\n|       |\n+-------+",
            "2 lines high",
        ),
        (b"  +---+\n1 |   |\n  |   |\n  +   +\n2 |   |\n  |   |\n  +---+", "2 lines high"),
        (b"+---+---+\n| Hall   |   |\n+---+---+", "rectangle"),
        (b"+---+\n|   |\n+   +---+\n|       |\n+-------+", "rectangle"),
        (b"+---+---+\n|       |\n+   +---+\n|   |\n+---+", "rectangle"),
        (b"#####\n#   #\n#   #########\n#           #\n#############", "rectangle"),
        (b"+---+---+\n|   |   |  | wall\n+---+---+", "legend"),
        (b"+---+---+\n|\t|   |\n+---+---+", "use spaces"),
        (b"\t+------+\n\t|      |\n\t+--  --+\n\t|      |\n\t+------+", "erase all of it"),
        (b"+------+\n| \xCA\xE9\xB7\xBF |\n+------+\n|      |\n+------+", "as UTF-8"),
    ] {
        let message = floor_and_messages(text, Options::default()).1;
        assert!(first_help(text).contains(remedy), "{message}");
        let useless = ["ruler", "//", "second drawing", "--lenient"];
        assert!(!useless.iter().any(|words| message.contains(words)), "{message}");
    }
    for (text, remedy) in [
        (&b"#########\n#WC   #   #\n#---#####\n#   #   #\n#########"[..], "rectangle"),
        (b"#########\n#   #   #\n#---#####\n#   #\n#####", "rectangle"),
        ("┌──────┐\n│      │\n├─╴  ╶─┤\n│      │\n└──────┘".as_bytes(), "erase all of it"),
        (b"\xA9\xB0\xA9\xA4\xA9\xB4\n\xA9\xA6 \xA9\xA6", "as UTF-8"),
    ] {
        assert!(first_help(text).contains(remedy), "{}", text.escape_ascii());
    }
    // Here the tabs happen to leave the last wall on the grid.
    assert!(first_help(b"+---+---+---+\n|\t\t\t|\n+---+---+---+").contains("use spaces"));
}

#[test]
fn advice_on_a_drawing_is_about_its_own_fault() {
    for (text, advice, not) in [
        ("+---+---+\n|   | S |\n+---+ | +\n|     G |\n+---+---+", "such as a path", "--lenient"),
        (".---.\n|   |\n.---.", "made of +---+ and |", "whole numbers"),
        ("*--*\n*  *\n*--*", "made of +---+ and |", "only numbers"),
        ("2 1\n11 --14", "whole numbers", "drawing"),
        ("+-------+-------+\n| Hall  | Bath  |\n+-------+-------+", "add a ruler", "another width"),
        ("+---+\n|   |\n+ --+\tgate\n|   |\n+---+", "erase all of it", "tabs"),
        ("+---+---+\tnorth\n|    |  |\n+---+---+", "equally wide", "tabs"),
        ("+---+---+\n|   |\t\n+---+---+", "--lenient", "tabs"),
        ("+-+-+-+-+\n|\t|\n+-+-+-+-+", "use spaces", "--lenient"),
    ] {
        let run = castle("", text).says(1, &[advice]);
        assert!(!run.err.contains(not), "{}", run.err);
    }
}

#[test]
fn the_advice_to_draw_a_post_gives_the_size_that_results() {
    let (border, blank) = ("+---------+---------+\n", "|         |         |\n");
    let boxes = [border, blank, "| Library | Armoury |\n", blank].concat().repeat(2) + border;
    castle("", &boxes).says(1, &[":3:1", "draw a `+` here, for a castle of width 2 and height 4"]);
    let with_post = boxes.replacen("| Library", "+ Library", 1);
    assert!(castle("convert --to numbers", with_post).quiet().starts_with("2 4\n"));
    let eight_wide = "+-------+\n|       |\n| Hall  |\n|       |\n+-------+";
    castle("", eight_wide).says(1, &["width 1 and height 2"]);
}

#[test]
fn a_figure_over_its_numbers_is_named_and_its_ruler_is_never_a_header() {
    let drawn = castle("draw", SAMPLE).quiet();
    let hashes = "     1   2   3\n   #############\n 1 #   |   #   #\n   #############\n";
    let no_ruler = "   #####\n 1 #   #\n   #####\n 2 #   #\n   #####\n 3 #   #\n   #####\n 4 #   #\n   #####\n";
    for (figure, flag) in [(&drawn[..], ""), (hashes, ""), (hashes, "--lenient"), (no_ruler, "")] {
        let run = castle(flag, format!("Figure\r\n{figure}\n{SAMPLE}"))
            .says(1, &[":2:1", "a drawing begins"]);
        assert!(run.out.is_empty() && !run.err.contains("--no-header"), "{}", run.err);
        let kept = format!("// {}\n{SAMPLE}", figure.replace('\n', "\n// "));
        assert_eq!(castle(flag, kept).says(0, &[]).out, SAMPLE_ANSWER);
    }
    let frame_under_a_header = "1 2\n#########\n# Keep  #\n#########\n15\n15";
    assert_eq!(castle("", frame_under_a_header).quiet(), "2\n1\n2\n2 1 N\n");
}

#[test]
fn a_list_in_brackets_is_named_but_a_title_in_brackets_is_not() {
    let large = format!("{:?}", BENCHMARK[1].grid(50, 50, 0).0);
    for text in ["[[ 3  6]\n [ 9 12]]", "# a\narray([[11., 14.]])", "[\n  [11, 14]\n]", &large] {
        for flag in ["", "--no-header"] {
            castle(flag, text).says(1, &["remove the brackets"]);
        }
    }
    for text in ["[1]\n2 1\n11 15", "[castle]", "[1]\nTest 2: 2 1 11 14"] {
        assert!(!castle("", text).says(1, &[]).err.contains("brackets"), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn an_ordinary_mistake_in_a_typed_plan(grid in any_grid(6), mistake in 0..8_usize, row: Index) {
        // One column is never uneven, and a wing on the first row would widen the top border.
        prop_assume!(grid.width() > 1 && grid.height() > 1);
        let right = floor_of(&grid);
        let plan = with_pitch(&converted(&right, Form::Ascii), 6);
        let (castle, remedy) = with_mistake(&plan, mistake, 1 + row.index(grid.height() - 1));
        prop_assert!(first_help(castle.as_bytes()).contains(remedy), "\n{}", castle);
        File { castle, edits: vec![(remedy, plan)], ..File::default() }.expect_every_remedy_to_lead_to(&right);
    }

    #[test]
    fn dashed_doors_beside_a_plain_gap(grid in any_grid(9), gap: Index) {
        let right = floor_of(&grid);
        let plain = converted(&right, Form::Ascii);
        let full = converted(&floor_of(&Grid::from_fn(grid.width(), grid.height(), |_, _, _| true)), Form::Ascii);
        let doors: Vec<_> = full.match_indices('|').map(|(at, _)| at).filter(|&at| &plain[at..=at] == " ").collect();
        prop_assume!(doors.len() > 1 && grid != Grid::from_fn(grid.width(), grid.height(), |_, _, _| false));
        let gap = *gap.get(&doors);
        let mark = |(at, drawn)| if at != gap && doors.contains(&at) { '┊' } else { drawn };
        let castle = plain.char_indices().map(mark).collect();
        File { castle, edits: vec![("erase those lines", plain)], ..File::default() }
            .expect_every_remedy_to_lead_to(&right);
    }

    #[test]
    fn a_drawing_of_any_width_with_a_legend(
        grid in any_grid(9),
        (pitch, is_boxes, legend) in (2..10_usize, any::<bool>(), select(LEGENDS)),
    ) {
        let right = floor_of(&grid);
        let drawing = if is_boxes { bare_boxes(&right) } else { converted(&right, Form::Ascii) };
        let castle = with_pitch(&drawing, pitch);
        // Without a ruler, the text may be a true drawing of another castle.
        prop_assume!(floor(castle.as_bytes(), Options::default()).is_none_or(|read| read == right));
        let ruler = (1..=grid.width()).fold(" ".repeat(pitch / 2), |line, column| format!("{line}{column:<pitch$}"));
        let ruled = format!("{ruler}\n{castle}");
        // Here the missing posts are the only doubt, and a ruler does not settle that.
        prop_assume!(!floor_and_messages(ruled.as_bytes(), Options::default()).1.contains("tall cell"));
        let legend = legend.lines().map(String::from).collect();
        File { castle, legend, edits: vec![("add a ruler", ruled)], ..File::default() }
            .expect_every_remedy_to_lead_to(&right);
    }

    #[test]
    fn a_named_drawing_with_a_gap_in_its_border(grid in any_grid(9), name in "A|厅|é") {
        let right = floor_of(&grid);
        let whole = converted(&right, Form::Ascii).replacen("|   ", "| A ", 1);
        let whole = whole.replace("A ", if name == "厅" { &name } else { "é " });
        prop_assume!(grid.width() > 1);
        let castle = whole.replacen("|\n", " \n", 1);
        let edits = vec![("draw it", whole.clone()), ("does not end at the east border", whole)];
        File { castle, edits, ..File::default() }.expect_every_remedy_to_lead_to(&right);
    }

    #[test]
    fn doors_that_are_drawn_in_another_kind_of_line(grid in any_grid(9), door in select(&["┊┈", "┃━", "║═"][..])) {
        let (right, door) = (floor_of(&grid), door.chars().collect::<Vec<_>>());
        let plain = converted(&right, Form::Ascii);
        let full = converted(&floor_of(&Grid::from_fn(grid.width(), grid.height(), |_, _, _| true)), Form::Ascii);
        let mark = |(drawn, line)| if drawn == line { line } else { door[usize::from(line == '-')] };
        let castle: String = plain.chars().zip(full.chars()).map(mark).collect();
        // With no inner wall, every inner line is of one kind.
        prop_assume!(grid != Grid::from_fn(grid.width(), grid.height(), |_, _, _| false));
        File { castle, edits: vec![("erase those lines", plain)], ..File::default() }
            .expect_every_remedy_to_lead_to(&right);
    }

    #[test]
    fn numbers_in_brackets_as_floats_or_under_their_figure(grid in any_grid(9), layout in 0..3) {
        let right = floor_of(&grid);
        let rows = grid.to_string().split_once('\n').unwrap().1.to_owned();
        let figure = terminal::render(&Layout::of(right.clone()).unwrap(), false);
        let kept = format!("// {}\n{grid}", figure.replace('\n', "\n// "));
        let (castle, edits) = match layout {
            0 => (format!("{:?}", grid.0), vec![("remove the brackets", rows)]),
            1 => (rows.replace(' ', ".0 ").replace('\n', ".0\n"), vec![]),
            _ => (format!("{figure}{grid}"), vec![("each of its lines with //", kept)]),
        };
        let options = Options { no_header: layout == 0, ..Options::default() };
        let message = floor_and_messages(castle.as_bytes(), options).1;
        prop_assert!(message.contains(edits.first().map_or("pass --no-header", |edit| edit.0)), "{}", message);
        File { castle, options, edits, ..File::default() }.expect_every_remedy_to_lead_to(&right);
    }

    #[test]
    fn numbers_in_any_layout_with_a_wall_left_out(grid in any_grid(9), layout in 0..6_usize, is_damaged: bool) {
        prop_assume!(grid.width() > 2 && grid.height() > 2);
        let mut typed = grid.clone();
        *typed.0.last_mut().unwrap().last_mut().unwrap() -= 8 * u8::from(is_damaged);
        let rows = typed.to_string().split_once('\n').unwrap().1.to_owned();
        let mut file = File { edits: vec![("keep only those", rows.clone())], ..File::default() };
        file.castle = match layout {
            4 => table(&typed.0),
            5 => format!("{} {}\n{rows}", grid.height(), grid.width()),
            export => exports(&typed)[export].clone(),
        };
        file.expect_every_remedy_to_lead_to(&floor_of(&grid));
    }
}
