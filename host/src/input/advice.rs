//! The remedies for the core's causes, and the errors that several parts of the input layer share.
//! Any other error is worded where it is found.

use castle::{Cause, Size, SolveError};

use super::numbers::{Fault, Numbers};
use super::other_flags;
use super::source::Source;
use crate::model::judge::Judge;
use crate::model::limits::STORED;
use crate::report::diagnostic::{Diagnostic, Location, Remark, out_of_range};

pub const SAVE_AS_UTF8: &str = "this line has bytes that are not UTF-8: save the file as UTF-8";
pub const REMOVE_BRACKETS: &str = "remove the brackets; if there is no header, also put each row on a \
    line of its own, and pass --no-header";

/// Adds any cause that the castle's position in the input suggests.
pub fn with_context(diagnostic: Diagnostic, numbers: &Numbers) -> Diagnostic {
    let (castle, line) = (numbers.castle, numbers.place(0).line);
    let later = format!("castle {castle}, which begins on line {line}");
    if numbers.may_start_with_count {
        let cause = format!("the number on line {line} may be a count of the castles");
        diagnostic.caused_by(cause).help("remove it: castles follow one another without a count")
    } else if numbers.may_be_an_answer() {
        diagnostic.caused_by(format!("{later}, may be a pasted answer")).help("if so, remove it")
    } else if castle == 1 || numbers.count() == 0 {
        diagnostic
    } else if numbers.too_large.is_none() && numbers.values.iter().all(|&value| value == 0) {
        diagnostic.help(format!("if line {line} only marks the end of the input, remove it"))
    } else {
        diagnostic.help(format!("this is {later}"))
    }
}

pub fn explain_at(Fault { cause, place }: Fault, source: &Source) -> Diagnostic {
    explain(cause, source.locate(place))
}

/// A fault, with the remedy that its cause alone suggests.
pub fn explain(cause: Cause, location: Location) -> Diagnostic {
    let character = location.excerpt.as_ref().and_then(|at| at.line.chars().nth(at.offset));
    let is_drawn = location.excerpt.as_ref().is_some_and(|at| {
        at.line.contains("+-") || at.line.contains("--") && !at.line.contains(char::is_numeric)
    });
    let message = match (cause, character) {
        (Cause::StrayByte { cell, .. }, Some(character)) if !character.is_ascii_graphic() => {
            let cell = cell.map(|cell| format!(" at cell {cell}")).unwrap_or_default();
            format!("unexpected character U+{:04X}{cell}", u32::from(character))
        }
        (Cause::Refused(SolveError::OutOfRange(limit)), _) => out_of_range(limit),
        _ => cause.to_string(),
    };
    let help = match cause {
        _ if character == Some(char::REPLACEMENT_CHARACTER) => SAVE_AS_UTF8,
        Cause::StrayByte { byte: 0, .. } => {
            "this may be a binary file, or UTF-16 without its byte-order mark; save it as UTF-8"
        }
        Cause::StrayByte { byte, .. } if byte == b'|' || is_drawn => {
            "a drawing is made of +---+ and |, and needs a top border with nothing in front of it; \
             from a table of numbers, remove the bars"
        }
        Cause::StrayByte { byte: b'.' | b'-' | b'+', .. } => {
            "write whole numbers such as 11, with no sign or fraction"
        }
        Cause::StrayByte { byte: b'[' | b']', .. } => REMOVE_BRACKETS,
        Cause::StrayByte { .. } => {
            "only numbers, spaces, commas and semicolons belong here; `#` starts a comment"
        }
        Cause::CellTooLarge(_) => "a cell is the sum of its walls, which are worth 1, 2, 4 and 8",
        Cause::ExtraNumber => "check the header; another castle must start on a new line",
        Cause::SecondCastle => {
            "give each castle a file of its own; if this is a pasted answer, remove it; if these are \
             more rows of one castle, remove the blank lines and comments between the rows"
        }
        Cause::MissingCells { .. } => "add the missing cells, or correct the header",
        Cause::Refused(SolveError::OutOfRange(STORED)) => {
            "only `castle solve` takes a larger castle, and only as numbers with a header, without \
             --port or --solver flood"
        }
        Cause::ZeroDimension | Cause::HalfAHeader | Cause::NoCastle => {
            "a castle is its width, its height and then its cells, as in `2 1 15 15`, or a drawing \
             made of +---+ and |, or of #"
        }
        _ => return Diagnostic::new(message).at(location),
    };
    Diagnostic::new(message).at(location).help(help)
}

/// The error for a castle whose lines suggest the other order, if that cannot be ruled out.
pub fn ambiguous_order(
    Size { width, height }: Size,
    judge: Option<Judge>,
    location: Location,
) -> Diagnostic {
    let either = "pass --judge usaco if the width comes first, or --judge ioi if the height does";
    Diagnostic::new(format_args!(
        "this castle may be {width} wide and {height} high, as its header says, or {height} wide and \
         {width} high, as its lines suggest"
    ))
    .at(location)
    .help(judge.map_or_else(|| either.into(), other_flags::advice_on_other_order))
}

pub fn drawing_among_numbers(location: Location) -> Diagnostic {
    Diagnostic::new("a drawing begins here, but the file also has lines of numbers")
        .at(location)
        .help("if the numbers are only the drawing's size or its answer, remove them")
        .help("to keep a picture beside a castle's numbers, start each of its lines with //")
}

pub fn height_first(file: &str, Size { width, height }: Size) -> Remark {
    Remark::Note(Diagnostic::new(format_args!(
        "{file}: the header is read as height {height} and width {width}, because each line then \
         holds one row; --judge sets the order"
    )))
}
