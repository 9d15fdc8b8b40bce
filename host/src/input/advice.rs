//! The way out of each kind of bad input.

use castle::{Cause, HeaderOrder, Limit, Size, SolveError};
use indicatif::HumanCount;

use crate::diagnostic::{Diagnostic, Location};
use crate::floor::Floor;

/// A fault that the core found, with its remedy. `character` is the one at the place.
pub fn explain(cause: Cause, character: Option<char>, location: Location) -> Diagnostic {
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
        Cause::StrayByte { byte: b'"' | b'\'', .. } => "write the numbers without quotes",
        Cause::StrayByte { byte: b'.' | b'-' | b'+', .. } => {
            "write whole numbers, with no sign or decimal point"
        }
        Cause::StrayByte { .. } => {
            "only numbers, spaces, commas and semicolons belong here; `#` starts a comment"
        }
        Cause::CellTooLarge(_) => {
            "a cell is the sum of its walls: 1 west, 2 north, 4 east, 8 south"
        }
        Cause::OpenBorder(_) => "correct the cell, or pass --lenient to close the border",
        Cause::OneSidedWall(_) => {
            "correct one of the two cells, or pass --lenient to build the wall"
        }
        Cause::ExtraNumber => "check the header; another castle must start on a new line",
        Cause::SecondCastle => "this command takes one castle; give each a file of its own",
        Cause::MissingCells { .. } => "add the missing cells, or correct the header",
        Cause::Refused(SolveError::OutOfRange(Floor::LIMIT)) => {
            "a larger castle can only be solved, from numbers, with the sweep solver"
        }
        Cause::ZeroDimension | Cause::HalfAHeader | Cause::NoCastle => {
            "a castle is its width, its height and then its cells, as in `2 1 15 15`"
        }
        _ => return Diagnostic::new(message).at(location),
    };
    Diagnostic::new(message).at(location).help(help)
}

pub fn out_of_range(Limit(size): Limit) -> String {
    let limit = if size.height == Limit::CELLS {
        let [width, cells] = [size.width, Limit::CELLS].map(|count| HumanCount(count.into()));
        format!("a width of {width} and {cells} cells")
    } else {
        size.to_string()
    };
    format!("a castle's size must be from 1x1 up to {limit}")
}

pub const DRAWING_WITH_NUMBERS: &str =
    "if this is a drawing, none of its lines, title or caption may start with a digit";

/// For a castle that fails in the order `used`, and in the other passes, or fails only on a later line.
pub fn try_other_order(used: HeaderOrder, fails_on: Option<usize>) -> String {
    let (first, judges) = match used {
        HeaderOrder::WidthFirst => ("height", "ioi or poj"),
        HeaderOrder::HeightFirst => ("width", "usaco or baekjoon"),
    };
    let extent = fails_on.map(|line| format!(" up to line {line}")).unwrap_or_default();
    format!(
        "the castle is valid{extent} if its header has the {first} first: pass --judge {judges}"
    )
}

pub fn read_height_first(Size { width, height }: Size) -> String {
    format!(
        "the header is read as height {height} and width {width}, because each line then holds one \
         row; --judge sets the order"
    )
}

pub fn mended(walls: u64, first: Cause, location: Location) -> Diagnostic {
    let message = match walls {
        1 => format!("mended 1 wall: {first}"),
        _ => format!("mended {walls} walls; the first: {first}"),
    };
    Diagnostic::new(message).at(location)
}

/// A title such as `Input: 7 4` may have swallowed a header.
pub fn check_title(title: &[u8], location: impl FnOnce() -> Location) -> Option<Diagnostic> {
    let ends_in_numbers = |text: &[u8]| {
        let tail = text.rsplit(|byte| !byte.is_ascii_digit() && !b" \t,;".contains(byte)).next();
        let numbers = tail.unwrap_or_default().split(|byte| !byte.is_ascii_digit());
        numbers.filter(|digits| !digits.is_empty()).count() >= 2
    };
    let before_comment = title.split(|&byte| byte == b'#').next()?;
    (ends_in_numbers(title) || ends_in_numbers(before_comment)).then(|| {
        Diagnostic::new("this line is skipped as a title, though it ends in numbers")
            .at(location())
            .help("start the castle on a line of its own, or start this line with `#`")
    })
}
