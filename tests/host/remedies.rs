//! Following any remedy that an error names gives the right castle, or another error with a remedy.

use castle_cli::input::Options;
use castle_cli::model::floor::Floor;
use castle_cli::model::judge::Judge;
use castle_cli::output::draw::{Layout, terminal};
use castle_cli::output::form::Form;
use castle_tests::grid::Grid;
use castle_tests::input::{converted, floor, floor_and_messages};
use castle_tests::shapes::{any_grid, seeded};
use proptest::prelude::*;
use proptest::sample::select;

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

proptest! {
    #![proptest_config(seeded(1000))]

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
