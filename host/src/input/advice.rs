//! The likely cause of each kind of bad input, and its remedy.

use castle::{Cause, HeaderOrder, Place, Size, SolveError};

use super::numbers::{Line, Numbers};
use super::options::{Bits, Options};
use super::reading::{Fault, Reading};
use super::source::Source;
use crate::model::floor::Floor;
use crate::model::judge::Judge;
use crate::model::limits::STORED;
use crate::report::diagnostic::{Diagnostic, Location, Remark, out_of_range};

/// The causes that only a stored castle can be searched for.
pub const SHIFTED_CELLS: &str =
    "a row may be short or long, or the header's numbers in the other order, which --judge sets";

/// The castle of a reading, with a warning if it had to be mended, or else the error.
/// `under_border` is the first line of numbers, if a line above it could be a drawing's top border.
pub fn accept(
    reading: Reading<'_>,
    options: Options,
    under_border: Option<usize>,
    source: &Source,
) -> Result<(Floor, Option<Diagnostic>), Diagnostic> {
    let (numbers, fault) = match reading.result {
        Ok(floor) => return Ok((floor, None)),
        Err(fault) => (reading.numbers, fault),
    };
    if let Some(flags) = fewest_flags(numbers, options) {
        let message = "this is a valid castle only in another layout";
        return Err(Diagnostic::new(message).at(source.locate(numbers.place(0))).help(flags));
    }
    let (location, odd_line) = (source.locate(fault.place), odd_line(&reading, fault));
    if under_border.is_some() && numbers.may_number_a_drawing() {
        let cause = "this may be a drawing whose rows are off the grid";
        let help = "if it has lost its indentation, line its walls up again, or remove its numbers";
        return Err(Diagnostic::new(fault.cause).at(location).caused_by(cause).help(help));
    }
    let mended_castle =
        fault.is_in_a_wall().then(|| Floor::mend(reading.size, &reading.cells).ok());

    let error = match (mended_castle.flatten(), odd_line) {
        (Some((floor, walls)), odd_line) if options.lenient => {
            let warning = with_context(mended(walls.into(), fault.cause, location), numbers)
                .help_if(odd_line.map(|(message, _)| message))
                .help_if(order_that_mends_less(&reading, options.bits, walls));
            return Ok((floor, Some(warning)));
        }
        (_, Some((message, place))) => {
            let is_short = matches!(fault.cause, Cause::MissingCells { .. });
            Diagnostic::new(message)
                .at(source.locate(place))
                .help_if(is_short.then_some(fault.cause))
        }
        (Some((floor, _)), None) => {
            let cells = floor.cells().iter().zip(&*reading.cells);
            let wrong = cells.filter(|&(walls, &number)| walls.bits() != number).count();
            // So few are more likely typos than signs of another layout.
            let are_few = wrong <= (reading.cells.len() / 10).max(2) && !numbers.may_be_no_castle();
            let help = match fault.cause {
                Cause::OpenBorder(_) => "correct the cell, or pass --lenient to close the border",
                _ => "correct one of the two cells, or pass --lenient to build the wall",
            };
            explain(fault.cause, location).help_if(are_few.then_some(help))
        }
        (None, None) => {
            let len = |line: &Line| line.values.len();
            let are_rows = matches!(&numbers.lines[..], [first, second, ..] if len(first) > 2 && len(first) == len(second));
            let header = "if the first line is a row, and not the size, pass --no-header";
            explain(fault.cause, location)
                .help_if((are_rows && !options.no_header).then_some(header))
        }
    };
    let is_drawn = matches!(fault.cause, Cause::StrayByte { byte: b'+' | b'|' | b'o', .. });
    let not_a_drawing = under_border.filter(|_| is_drawn);
    let not_a_drawing = not_a_drawing.map(|line| format!("line {line} is a line of numbers"));
    Err(with_context(error.help_if(not_a_drawing), numbers))
}

/// The smallest change of flags with which the numbers pass.
fn fewest_flags(numbers: &Numbers, given: Options) -> Option<String> {
    let (judge, order) = other_order(given.judge.unwrap_or_default().header_order());
    let header = if given.no_header {
        "the first numbers are a header: leave out --no-header"
    } else {
        "the numbers are rows with no header: pass --no-header"
    };
    let mut changes = Vec::new();
    for (swap, toggle) in [(false, false), (true, false), (false, true), (true, true)] {
        for bits in [given.bits].into_iter().chain(Bits::KNOWN) {
            let (judge, no_header) =
                (swap.then_some(judge).or(given.judge), given.no_header != toggle);
            let options = Options { judge, no_header, bits, ..given };
            if !(no_header && numbers.earlier_castles > 0)
                && Reading::of(numbers, options).result.is_ok()
            {
                let [one, two, four, eight] = bits.0;
                let sides =
                    format!("1 is {one}, 2 {two}, 4 {four} and 8 {eight}: pass --bits {bits}");
                let change = [
                    (toggle, header.to_owned()),
                    (swap, order.clone()),
                    (bits != given.bits, sides),
                ];
                changes.push(change.into_iter().filter(|flag| flag.0).map(|flag| flag.1).collect());
            }
        }
    }
    changes.into_iter().min_by_key(Vec::len).map(|flags: Vec<_>| flags.join("; and "))
}

/// A judge with the other order, and the advice to use one.
fn other_order(order: HeaderOrder) -> (Judge, String) {
    let (judge, first, names) = match order {
        HeaderOrder::WidthFirst => (Judge::Ioi, "height", "ioi or poj"),
        HeaderOrder::HeightFirst => (Judge::Usaco, "width", "usaco or baekjoon"),
    };
    (judge, format!("the header has the {first} first: pass --judge {names}"))
}

fn order_that_mends_less(reading: &Reading<'_>, bits: Bits, walls: u32) -> Option<String> {
    let (judge, advice) = other_order(reading.order?);
    let other = Reading::in_order(reading.numbers, Some(judge.header_order()), bits);
    let (_, fewer) = Floor::mend(other.size, &other.cells).ok()?;
    (fewer < walls).then(|| format!("only {fewer} would need mending if {advice}"))
}

/// What to say of a row that is too short or too long, unless another fault comes before its end.
fn odd_line(reading: &Reading<'_>, fault: Fault) -> Option<(String, Place)> {
    let (line, width) = reading.odd_line()?;
    let is_misspelt = matches!(fault.cause, Cause::StrayByte { .. } | Cause::CellTooLarge(_));
    if is_misspelt && fault.place.line <= line.number || reading.numbers.may_be_no_castle() {
        return None;
    }
    let (number, len) = (line.number, line.values.len());
    let cells = if len == 1 { "cell" } else { "cells" };
    let place = reading.numbers.place(line.values.start + width.min(len - 1));
    Some((format!("line {number} has {len} {cells}, but a row has {width}"), place))
}

/// Adds what the castle's place in the input suggests.
pub fn with_context(diagnostic: Diagnostic, numbers: &Numbers) -> Diagnostic {
    let (castle, line) = (numbers.earlier_castles + 1, numbers.place(0).line);
    let later = format!("castle {castle}, which begins on line {line}");
    if numbers.may_start_with_count {
        let cause = format!("the number on line {line} may be a count of the castles");
        diagnostic.caused_by(cause).help("remove it: castles follow one another without a count")
    } else if numbers.may_be_an_answer() {
        diagnostic.caused_by(format!("{later}, may be a pasted answer")).help("if so, remove it")
    } else {
        diagnostic
            .help_if((castle > 1 && !numbers.values.is_empty()).then(|| format!("this is {later}")))
    }
}

/// A fault in a castle that is too large to search for its cause, with each cause that it may have.
pub fn explain_unstored(cause: Cause, location: Location) -> Diagnostic {
    let error = explain(cause, location);
    match cause {
        Cause::OpenBorder(_) | Cause::OneSidedWall(_) => {
            error.help(SHIFTED_CELLS).help("if it is only a typo, --lenient mends it")
        }
        Cause::ExtraNumber | Cause::MissingCells { .. } => error.help(SHIFTED_CELLS),
        _ => error,
    }
}

/// A fault, with the remedy that its cause alone suggests.
pub fn explain(cause: Cause, location: Location) -> Diagnostic {
    let character = location.excerpt.as_ref().and_then(|at| at.line.chars().nth(at.offset));
    let message = match (cause, character) {
        (Cause::StrayByte { cell, .. }, Some(character)) if !character.is_ascii_graphic() => {
            let cell = cell.map(|cell| format!(" at cell {cell}")).unwrap_or_default();
            format!("unexpected character U+{:04X}{cell}", u32::from(character))
        }
        (Cause::Refused(SolveError::OutOfRange(limit)), _) => out_of_range(limit),
        _ => cause.to_string(),
    };
    let help = match cause {
        Cause::StrayByte { byte: 0, .. } => {
            "this may be a binary file, or UTF-16 without its byte-order mark; save it as UTF-8"
        }
        Cause::StrayByte { byte: b'+' | b'|', .. } if location.place.column < 9 => {
            "if this is a drawing, it needs a top border, and no line of numbers but a ruler"
        }
        Cause::StrayByte { byte: b'.' | b'-' | b'+', .. } => {
            "write whole numbers, with no sign or decimal point"
        }
        Cause::StrayByte { .. } => {
            "only numbers, spaces, commas and semicolons belong here; `#` starts a comment"
        }
        Cause::CellTooLarge(_) => "a cell is the sum of its walls, which are worth 1, 2, 4 and 8",
        Cause::ExtraNumber => "check the header; another castle must start on a new line",
        Cause::SecondCastle => {
            "give each castle a file of its own; if this is a pasted answer, remove it"
        }
        Cause::MissingCells { .. } => "add the missing cells, or correct the header",
        Cause::Refused(SolveError::OutOfRange(STORED)) => {
            "a larger castle can only be solved, by the sweep, from the contest's form of numbers"
        }
        Cause::ZeroDimension | Cause::HalfAHeader | Cause::NoCastle => {
            "a castle is its width, its height and then its cells, as in `2 1 15 15`, or a drawing \
             made of +---+ and |, or of #"
        }
        _ => return Diagnostic::new(message).at(location),
    };
    Diagnostic::new(message).at(location).help(help)
}

pub fn height_first(file: &str, Size { width, height }: Size) -> Remark {
    Remark::Note(Diagnostic::new(format_args!(
        "{file}: the header is read as height {height} and width {width}, because each line then \
         holds one row; --judge sets the order"
    )))
}

pub fn mended(walls: u64, first: Cause, location: Location) -> Diagnostic {
    let message = match walls {
        1 => format!("mended 1 wall: {first}"),
        _ => format!("mended {walls} walls; the first: {first}"),
    };
    Diagnostic::new(message).at(location)
}
