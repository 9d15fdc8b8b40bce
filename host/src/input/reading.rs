//! Interprets a castle's numbers under a set of flags. The result depends on nothing else.

use std::borrow::Cow;

use castle::{Cause, HeaderOrder, Place, Position, Side, Size};

use super::numbers::{NumberLine, Numbers};
use super::options::{Bits, Options};
use crate::model::floor::{Floor, index_of};
use crate::model::limits::STORED;

pub struct Reading<'a> {
    pub numbers: &'a Numbers,
    /// `None` if there is no header.
    pub order: Option<HeaderOrder>,
    /// Whether height-first order was inferred from the line lengths.
    pub is_guessed_height_first: bool,
    pub size: Size,
    /// The cells, converted to the contest's wall values.
    pub cells: Cow<'a, [u8]>,
    pub result: Result<Floor, Fault>,
}

#[derive(Clone, Copy)]
pub struct Fault {
    pub cause: Cause,
    pub place: Place,
}

impl Fault {
    /// Whether this is a fault in a wall, which `--lenient` can mend. Walls are checked only after
    /// everything else has passed, so the castle then has no other kind of fault.
    pub fn is_in_a_wall(self) -> bool {
        matches!(self.cause, Cause::OpenBorder(_) | Cause::OneSidedWall(_))
    }
}

impl<'a> Reading<'a> {
    /// Without `--judge`, this also tries height first if the length of every line equals the
    /// header's second number. It keeps that reading unless only width first is valid.
    pub fn of(numbers: &'a Numbers, options: Options) -> Self {
        let order = (!options.no_header).then(|| options.judge.unwrap_or_default().header_order());
        let stated = Self::in_order(numbers, order, options.bits);
        let Size { width, height } = stated.size;
        let are_rows = |lines: &[NumberLine]| {
            !lines.is_empty() && lines.iter().all(|line| line.values.len() == height as usize)
        };
        if options.judge.is_none()
            && order.is_some()
            && width != height
            && numbers.lines_of_cells().is_some_and(are_rows)
        {
            let other = Self::in_order(numbers, Some(HeaderOrder::HeightFirst), options.bits);
            if other.result.is_ok() || stated.result.is_err() {
                return Self { is_guessed_height_first: true, ..other };
            }
        }
        stated
    }

    pub fn in_order(numbers: &'a Numbers, order: Option<HeaderOrder>, bits: Bits) -> Self {
        let value = |index: usize| numbers.values.get(index).map_or(0, |&value| value.into());
        let size = order
            .map_or_else(|| size_of_lines(&numbers.lines), |order| order.size(value(0), value(1)));
        let first = if order.is_some() { numbers.values.len().min(2) } else { 0 };
        let mut cells = Cow::from(&numbers.values[first..]);
        if bits != Bits::CONTEST {
            cells = cells.iter().map(|&number| bits.to_contest(number)).collect();
        }
        // Reading stopped before the end of the file, so the last row read may not be the castle's
        // last. Add south walls to it, so that it is not reported as an open border.
        if order.is_none() && !numbers.is_last {
            let last_row = cells.to_mut().iter_mut().rev().take(size.width as usize);
            last_row.for_each(|cell| *cell |= Side::South as u8);
        }
        let result = check_shape(numbers, first, size, &cells).and_then(|()| {
            Floor::load(size, &cells).map_err(|error| {
                let index = error.cell.map_or(0, |cell| index_of(size, cell));
                Fault { cause: error.cause, place: numbers.place(first + index) }
            })
        });
        Self { numbers, order, is_guessed_height_first: false, size, cells, result }
    }

    /// If the text has one row per line, returns the first line that is too short or too long, and
    /// the right length.
    pub fn odd_line(&self) -> Option<(&'a NumberLine, usize)> {
        let [width, height] = [self.size.width, self.size.height].map(|side| side as usize);
        if self.order.is_none() {
            return Some((self.numbers.first_line_not_of(width)?, width));
        }
        // A file with a short row does not show the order of its header, so both are tried.
        let lines = self.numbers.lines_of_cells()?;
        let count_rows = |len| lines.iter().filter(|line| line.values.len() == len).count();
        let len = if count_rows(height) > count_rows(width) { height } else { width };
        let odd = lines.iter().position(|line| line.values.len() != len)?;
        let mut odd_run = lines[odd..].iter().take_while(|line| line.values.len() != len);
        // If the odd lines add up to whole rows, then rows have only been split or joined.
        let is_wrapped = odd_run.any(|line| (line.values.end - 2).is_multiple_of(len));
        (2 * count_rows(len) >= lines.len() && !is_wrapped).then_some((&lines[odd], len))
    }
}

/// The size of a castle with no header. Its width is the most common line length. In a tie, the
/// length that occurs first wins.
fn size_of_lines(lines: &[NumberLine]) -> Size {
    let lens = || lines.iter().take(STORED.0.height as usize).map(|line| line.values.len());
    let width = lens().rev().max_by_key(|&len| lens().filter(|&other| other == len).count());
    let [width, height] =
        [width.unwrap_or(0), lines.len()].map(|side| side.try_into().unwrap_or(u32::MAX));
    Size::new(width, height)
}

/// Checks everything except the walls, which mean nothing unless the rest is right. `first` is the
/// index of the first cell among the numbers.
fn check_shape(numbers: &Numbers, first: usize, size: Size, cells: &[u8]) -> Result<(), Fault> {
    let at = |index, cause| Err(Fault { cause, place: numbers.place(index) });
    let expected = size.width as usize * size.height as usize;
    let position = |index: usize| {
        let (row, column) = if first == 0 {
            let row = numbers.lines.iter().position(|line| line.values.contains(&index))?;
            (row, index - numbers.lines[row].values.start)
        } else {
            (index < expected)
                .then(|| (index / size.width as usize, index % size.width as usize))?
        };
        Some(Position::new(u32::try_from(row + 1).ok()?, u32::try_from(column + 1).ok()?))
    };
    if let Some(zero) = numbers.values[..first].iter().position(|&side| side == 0) {
        return at(zero, Cause::ZeroDimension);
    }
    if cells.iter().fold(0, |all, cell| all | cell) > 15
        && let Some(index) = cells.iter().position(|&cell| cell > 15)
        && let Some(cell) = position(index)
    {
        return at(first + index, Cause::CellTooLarge(cell));
    }
    if let Some(stray) = numbers.stray
        && let Cause::StrayByte { byte, .. } = stray.cause
    {
        let cause = Cause::StrayByte { byte, cell: position(cells.len()) };
        return Err(Fault { cause, place: stray.place });
    }
    // `first` is also the length of the header: none, half of one, or a whole one.
    match first {
        0 if cells.is_empty() => at(0, Cause::NoCastle),
        0 => {
            if let Err(error) = STORED.check(size) {
                return at(0, Cause::Refused(error));
            }
            let odd = numbers.first_line_not_of(size.width as usize);
            odd.map_or(Ok(()), |line| {
                at(
                    line.values.start,
                    Cause::WrongLength { expected: size.width, found: line.values.len() },
                )
            })
        }
        1 => at(0, Cause::HalfAHeader),
        _ if cells.len() > expected => at(first + expected, Cause::ExtraNumber),
        _ if cells.len() < expected => {
            let (header_line, read) = (numbers.place(0).line, cells.len().try_into().unwrap_or(0));
            at(usize::MAX, Cause::MissingCells { size, header_line, read })
        }
        _ => Ok(()),
    }
}
