//! Judges an answer, and says what is wrong with it.

use castle::{SolveError, Wall};

use super::floor::Floor;
use super::judge::{AnswerLine, Judge, parse_wall};
use super::survey::Survey;

/// The most characters that are quoted from an answer.
const QUOTED: usize = 24;
/// White space for a judge: the characters that C's `isspace` accepts.
const SPACES: [char; 6] = [' ', '\t', '\n', '\x0B', '\x0C', '\r'];

/// Everything that is wrong with an answer to a castle. The list is empty if the answer is right.
/// The messages quote the answer as it is, including any control characters.
pub fn faults(floor: &Floor, judge: Judge, answer: &str) -> Result<Vec<String>, SolveError> {
    Ok(Referee { survey: Survey::of(floor)?, floor, judge }.faults(answer))
}

/// The first line of an answer with the right values that a judge would reject. A judge ignores white
/// space only at the end of a line and of the answer.
pub fn layout_fault(judge: Judge, answer: &str) -> Option<String> {
    let (mut words, mut lines) = (words(answer), answer.split('\n'));
    (1..).zip(judge.lines()).find_map(|(number, &line)| {
        let right = take(line, &mut words).join(" ");
        let given = lines.next().unwrap_or_default().trim_end_matches(SPACES);
        let shown = shortened(given, QUOTED).escape_debug().to_string();
        let fault = format!("line {number} should be `{right}`, not `{shown}`");
        (given != right).then(|| format!("the values are right, but not their layout: {fault}"))
    })
}

/// Whether an answer, right or wrong, has the numbers and the wall that the judge asks for.
pub fn has_right_format(judge: Judge, answer: &str) -> bool {
    let mut words = words(answer);
    let has_every_line = judge.lines().iter().all(|&line| fits(line, &take(line, &mut words)));
    has_every_line && words.next().is_none()
}

/// Takes the words that should make up `line`.
fn take<'a>(line: AnswerLine, words: &mut impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let mut given: Vec<&str> = words.take(1).collect();
    if line == AnswerLine::Wall && given != ["none"] {
        given.extend(words.take(2));
    }
    given
}

/// Whether words are the kind of value that `line` holds.
fn fits(line: AnswerLine, given: &[&str]) -> bool {
    let is_number = |word: &str| word.parse::<i64>().is_ok();
    match (line, given) {
        (AnswerLine::Wall, [row, column, side]) => {
            is_number(row) && is_number(column) && side.starts_with(char::is_alphabetic)
        }
        (AnswerLine::Wall, _) => given == ["none"],
        (_, [word]) => is_number(word),
        _ => false,
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(SPACES).filter(|word| !word.is_empty())
}

/// A character outside ASCII may look like the right one, or be invisible, so the first is named.
fn quoted(text: &str) -> String {
    let odd = text.chars().find(|character| !character.is_ascii());
    let odd = odd.map(|character| format!(", which has U+{:04X}", u32::from(character)));
    format!("`{}`{}", shortened(text, QUOTED), odd.unwrap_or_default())
}

struct Referee<'a> {
    floor: &'a Floor,
    survey: Survey,
    judge: Judge,
}

impl Referee<'_> {
    fn faults(&self, answer: &str) -> Vec<String> {
        let mut words = words(answer);
        let mut faults = Vec::new();
        for &line in self.judge.lines() {
            let right = line.text(&self.survey.answer);
            let subject = match line {
                AnswerLine::Rooms => "the number of rooms",
                AnswerLine::Largest => "the size of the largest room",
                AnswerLine::Merged => "the size of the largest room after removing a wall",
                AnswerLine::Wall => "the wall to remove",
            };
            let given = take(line, &mut words);
            if given.is_empty() {
                faults.push(format!("the answer ends before {subject}, which is {right}"));
                return faults;
            }
            let text = given.join(" ");
            match parse_wall(&given) {
                _ if text == right => {}
                Some(wall) => {
                    if let Some(fault) = self.wall_fault(wall) {
                        faults.push(fault);
                    }
                }
                None => {
                    faults.push(format!("{subject} is {right}, not {}", quoted(&text)));
                }
            }
            // After a prompt or a label, the remaining words cannot be matched with the lines.
            if !fits(line, &given) {
                return faults;
            }
        }
        if let Some(word) = words.next() {
            let count = self.judge.lines().len();
            faults.push(format!(
                "the answer should end after {count} lines, but {} follows",
                quoted(word)
            ));
        }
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
            _ if !self.floor.has(wall) => format!("there is no wall at {wall}"),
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

/// The first characters of a text.
pub fn shortened(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.into(),
    }
}
