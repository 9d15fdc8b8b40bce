//! `castle check`: judges an answer, and says what is wrong with it.

use std::io::Write;
use std::path::{Path, PathBuf};

use castle::{Side, Wall};

use crate::cli::usage;
use crate::console::Console;
use crate::diagnostic::{Failure, printable};
use crate::floor::Floor;
use crate::input::{Input, Options, Source};
use crate::judge::{Judge, Line};
use crate::rooms::Survey;

/// A program stuck in a loop must not be read for ever.
const MAX_ANSWER_BYTES: usize = 1 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A file of one castle; - is standard input
    input: PathBuf,
    /// The answer to judge; - is standard input
    answer: PathBuf,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    if args.input == Path::new("-") && args.answer == args.input {
        return Err(usage("INPUT and ANSWER cannot both be standard input"));
    }
    let floor = Input::open(&args.input, options, console)?.only_castle(console)?;
    let mut answer = Source::open(&args.answer, "the answer to judge", console)?;
    while answer.unread().len() <= MAX_ANSWER_BYTES && answer.fill(console)? {}

    let referee =
        Referee { survey: Survey::of(&floor)?, floor, judge: options.judge.unwrap_or_default() };
    let mut faults = referee.faults(&String::from_utf8_lossy(answer.unread()));
    if answer.unread().len() > MAX_ANSWER_BYTES {
        faults.push("the answer is more than a megabyte long".into());
    }
    if faults.is_empty() {
        return Ok(writeln!(console.out, "correct")?);
    }
    for fault in faults {
        writeln!(console.out, "wrong: {fault}")?;
    }
    Err(Failure::WrongAnswer)
}

struct Referee {
    floor: Floor,
    survey: Survey,
    judge: Judge,
}

impl Referee {
    fn faults(&self, answer: &str) -> Vec<String> {
        let words = answer.split(|blank: char| blank.is_whitespace() || blank == '\x1A');
        let mut words = words.filter(|word| !word.is_empty());
        let mut faults = Vec::new();
        for &line in self.judge.lines() {
            let right = line.text(&self.survey.answer);
            let subject = match line {
                Line::Rooms => "the number of rooms",
                Line::Largest => "the size of the largest room",
                Line::Merged => "the size of the largest room after removing a wall",
                Line::Wall => "the wall to remove",
            };
            let mut given: Vec<&str> = words.next().into_iter().collect();
            if given.is_empty() {
                faults.push(format!("the answer ends before {subject}, which is {right}"));
                return faults;
            }
            if line == Line::Wall && given != ["none"] {
                given.extend(words.by_ref().take(2));
            }
            let text = given.join(" ");
            match parse_wall(&given) {
                _ if text == right => {}
                Some(wall) => faults.extend(self.wall_fault(wall)),
                None => faults.push(format!("{subject} is {right}, not `{}`", shortened(&text))),
            }
        }
        let count = self.judge.lines().len();
        faults.extend(words.next().map(|word| {
            let word = shortened(word);
            format!("`{word}` follows the {count} lines that are asked for; --judge sets which")
        }));
        faults
    }

    /// What is wrong with a wall that is not the solver's, if anything.
    fn wall_fault(&self, wall: Wall) -> Option<String> {
        let answer = self.survey.answer;
        let Some(best) = answer.wall else {
            return Some(format!("the castle is one room, so the wall is none, not {wall}"));
        };
        let (size, most) = (self.floor.size(), answer.merged);
        let rooms = [wall, wall.flipped()].map(|wall| self.survey.room_at(wall.cell));
        let why = match rooms {
            [None, _] => {
                format!("cell {} is outside the {size} castle (the row comes first)", wall.cell)
            }
            [_, None] => format!("{wall} is part of the outer wall"),
            _ if !self.floor.has(wall) => format!("no wall stands at {wall}"),
            [Some(near), Some(far)] if near.id == far.id => {
                format!("{wall} has the same room on both sides")
            }
            [Some(near), Some(far)] if near.size + far.size < most => {
                format!("{wall} makes a room of only {} cells", near.size + far.size)
            }
            _ if self.judge == Judge::Ioi => return None,
            _ if wall.flipped() == best => {
                let rule = "a wall is named from the cell south or west of it";
                return Some(format!("{wall} is the right wall, but {rule}: {best}"));
            }
            _ => {
                let rule = "the westmost cell, then the southmost, then N before E";
                return Some(format!(
                    "{wall} makes a room of {most} cells too, but the tie goes to {best}: {rule}"
                ));
            }
        };
        Some(format!("{why}; {best} makes a room of {most} cells"))
    }
}

/// A wall written exactly as an answer writes one.
pub fn parse_wall(words: &[&str]) -> Option<Wall> {
    let &[row, column, side] = words else { return None };
    let side = Side::ALL.into_iter().find(|known| side.starts_with(known.letter()))?;
    let wall = Wall::new(row.parse().ok()?, column.parse().ok()?, side);
    (wall.to_string() == words.join(" ")).then_some(wall)
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((cut, _)) => printable(&text[..cut]) + "...",
        None => printable(text),
    }
}
