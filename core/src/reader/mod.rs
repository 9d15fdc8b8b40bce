//! The push reader: numbers to checked rows.

mod error;
mod plain;
mod scanner;

use core::fmt;

pub use self::error::{Cause, Place, ReadError};
use self::scanner::{Ended, Scanner, Stray};
use crate::scale::Word;
use crate::{Limit, Position, Side, Sink, Size, SolveError, Wall, Walls};

const WEST: u8 = Side::West as u8;
const NORTH: u8 = Side::North as u8;
const EAST: u8 = Side::East as u8;
const SOUTH: u8 = Side::South as u8;
/// Stands in for the neighbour of a cell on the border.
const OUTSIDE: Walls = Walls(WEST | NORTH | EAST | SOUTH);

/// The order of a header's two numbers. Judges differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum HeaderOrder {
    /// As USACO and Luogu write it.
    #[default]
    WidthFirst,
    /// As IOI 1994 and POJ write it.
    HeightFirst,
}

/// What a reader has just come to the end of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// A title line between castles, which is skipped.
    Title,
    /// A header. The sink has been started.
    Header(Size),
    /// A castle, and the line that it ends on. The sink has every row.
    Castle,
}

/// A push reader for castles up to 50 cells wide. [`ReaderOf`] has the methods.
///
/// ```
/// use castle::{Event, Plan, Reader, Solver};
///
/// let (mut reader, mut plan) = (Reader::new(), Plan::new());
/// let mut rooms = Vec::new();
/// for mut chunk in [&b"2 1\n15 1"[..], b"5\n1 1 ", b"15"] {
///     while let Some(event) = reader.feed(&mut chunk, &mut plan)? {
///         if event == Event::Castle {
///             rooms.push(plan.finish()?.rooms);
///         }
///     }
/// }
/// if reader.end(&mut plan)? == Some(Event::Castle) {
///     rooms.push(plan.finish()?.rooms);
/// }
/// assert_eq!(rooms, [2, 1]);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub type Reader = ReaderOf<50>;

/// A push reader for castles up to `W` cells wide. [`Reader`] has an example.
///
/// It checks each cell against its neighbours and the border, and gives whole rows to a [`Sink`].
/// Numbers are parted by spaces, tabs, commas, semicolons or line ends. `#` starts a comment, and
/// title lines may stand between castles. A castle ends with its line.
///
/// After an error it takes nothing more until [`reset`](Self::reset) or [`mend`](Self::mend).
pub struct ReaderOf<const W: usize> {
    state: State,
    /// The row being read up to `state.column`, and the row above from there on.
    row: [Walls; W],
}

#[derive(Clone, Copy, Debug)]
struct State {
    scanner: Scanner,
    expect: Expect,
    order: HeaderOrder,
    halted: bool,
    /// The faulty sides of the cell that the reader halted at.
    faults: u8,
    /// Whether the cell being read is to pass with its faults mended.
    mending: bool,
    any_castle: bool,
    header: Place,
    size: Size,
    /// The next cell, from 0.
    row: u32,
    column: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Expect {
    FirstDimension,
    SecondDimension,
    Cell,
    LineEnd,
}

impl State {
    const fn new(order: HeaderOrder) -> Self {
        Self {
            scanner: Scanner::NEW,
            expect: Expect::FirstDimension,
            order,
            halted: false,
            faults: 0,
            mending: false,
            any_castle: false,
            header: Place { line: 0, column: 0 },
            size: Size::new(0, 0),
            row: 0,
            column: 0,
        }
    }

    fn cell(&self) -> Position {
        Position::new(self.row + 1, u32::new(self.column) + 1)
    }

    fn in_last_row(&self) -> bool {
        self.row + 1 == self.size.height
    }

    fn at_number(&self, cause: Cause) -> ReadError {
        ReadError { place: self.scanner.number_place(), cause }
    }

    fn refused(&self, error: SolveError) -> ReadError {
        ReadError { place: self.header, cause: Cause::Refused(error) }
    }
}

impl<const W: usize> ReaderOf<W> {
    const LIMIT: Limit = Limit(Size::new(Limit::of(W, 1).0.width, Limit::CELLS));

    /// A reader at the start of a text, for headers with the width first.
    pub const fn new() -> Self {
        Self { state: State::new(HeaderOrder::WidthFirst), row: [Walls::NONE; W] }
    }

    /// Goes back to the start of a text, whose headers are in `order`.
    pub fn reset(&mut self, order: HeaderOrder) {
        self.state = State::new(order);
    }

    /// Reads from the front of `input` up to the next event, and leaves the rest there. `None`
    /// means that `input` is used up.
    ///
    /// # Errors
    ///
    /// The first fault in the text. `input` then starts at the byte that revealed it.
    pub fn feed(
        &mut self,
        input: &mut &[u8],
        sink: &mut impl Sink,
    ) -> Result<Option<Event>, ReadError> {
        loop {
            self.read_plain_cells(input);
            let Some((&byte, rest)) = input.split_first() else { return Ok(None) };
            let event = self.push(byte, sink)?;
            *input = rest;
            if event.is_some() {
                return Ok(event);
            }
        }
    }

    /// Reads one byte. This is [`feed`](Self::feed) without its fast path, in less flash.
    ///
    /// # Errors
    ///
    /// The fault that this byte reveals. The byte is then not taken.
    #[inline]
    pub fn push(&mut self, byte: u8, sink: &mut impl Sink) -> Result<Option<Event>, ReadError> {
        if self.state.halted {
            return Err(ReadError { place: self.place(), cause: Cause::Halted });
        }
        self.step(byte, sink).inspect_err(|_| self.state.halted = true)
    }

    /// Reads the end of the text, which also ends a line.
    ///
    /// # Errors
    ///
    /// If the last number is at fault, or the text ends inside a castle or had none.
    pub fn end(&mut self, sink: &mut impl Sink) -> Result<Option<Event>, ReadError> {
        let place = self.place();
        let event = self.push(b'\n', sink)?;
        let state = &mut self.state;
        let error = match state.expect {
            Expect::SecondDimension => state.at_number(Cause::HalfAHeader),
            Expect::Cell => state.at_number(Cause::MissingCells {
                size: state.size,
                header_line: state.header.line,
                read: state.row * state.size.width + u32::new(state.column),
            }),
            _ if state.any_castle => return Ok(event),
            _ => ReadError { place, cause: Cause::NoCastle },
        };
        state.halted = true;
        Err(error)
    }

    /// After [`Cause::OpenBorder`] or [`Cause::OneSidedWall`], builds the cell's missing walls and
    /// lets the reader go on: repeat the call that failed. Gives the number of walls mended, which
    /// is 0 after any other error.
    ///
    /// ```
    /// use castle::{Plan, Reader, Solver};
    ///
    /// let (mut reader, mut plan) = (Reader::new(), Plan::new());
    /// let mut text = &b"2 1  11 15\n"[..];
    /// while !text.is_empty() {
    ///     if reader.feed(&mut text, &mut plan).is_err() {
    ///         assert_eq!(reader.mend(), 1);
    ///     }
    /// }
    /// assert_eq!(plan.finish()?.rooms, 2);
    /// # Ok::<(), castle::SolveError>(())
    /// ```
    pub fn mend(&mut self) -> u32 {
        let walls = core::mem::take(&mut self.state.faults).count_ones();
        if walls > 0 {
            (self.state.halted, self.state.mending) = (false, true);
        }
        walls
    }

    /// Right after [`Event::Header`], a second reader that takes this header in the other order,
    /// for text whose order is in doubt. Feed it the same bytes as this one.
    ///
    /// # Errors
    ///
    /// If that reader or `sink` cannot take the other size, or the header is not the last thing read.
    pub fn fork_transposed<const V: usize>(
        &self,
        sink: &mut impl Sink,
    ) -> Result<ReaderOf<V>, ReadError> {
        let state = self.state;
        if state.expect != Expect::Cell || state.row != 0 || state.column != 0 {
            return Err(state.refused(SolveError::WrongShape));
        }
        let mut fork = ReaderOf { state, row: [Walls::NONE; V] };
        fork.start_castle(Size::new(state.size.height, state.size.width), sink)?;
        Ok(fork)
    }

    /// The place of the next byte.
    pub fn place(&self) -> Place {
        self.state.scanner.place()
    }

    /// The cell being read, or `None` before a castle's first and after its last.
    pub fn cell(&self) -> Option<Position> {
        (self.state.expect == Expect::Cell).then(|| self.state.cell())
    }

    /// Whether a castle has begun, by a digit at least, and not ended.
    pub(crate) fn in_castle(&self) -> bool {
        self.state.expect != Expect::FirstDimension || self.state.scanner.in_number()
    }

    /// Makes the next line line 1. Unlike `reset`, this still knows the LF of a CRLF.
    pub(crate) fn restart_line_count(&mut self) {
        self.state.scanner.restart_line_count();
    }

    pub(crate) fn read_only_castle(
        &mut self,
        mut text: &[u8],
        sink: &mut impl Sink,
    ) -> Result<(), ReadError> {
        while self.feed(&mut text, sink)?.is_some_and(|event| event != Event::Castle) {}
        for &byte in text {
            self.push(byte, sink)?;
            if self.in_castle() {
                return Err(self.state.at_number(Cause::SecondCastle));
            }
        }
        self.end(sink).map(drop)
    }

    #[inline]
    fn step(&mut self, byte: u8, sink: &mut impl Sink) -> Result<Option<Event>, ReadError> {
        let header = match self.state.scanner.number_ended_by(byte) {
            Some(number) => self.take_number(number, sink)?,
            None => None,
        };
        let between_castles = self.state.expect == Expect::FirstDimension;
        match self.state.scanner.advance(byte, between_castles) {
            Ok(Ended::Line) if self.state.expect == Expect::LineEnd => {
                (self.state.expect, self.state.any_castle) = (Expect::FirstDimension, true);
                Ok(Some(Event::Castle))
            }
            Ok(Ended::Title) => Ok(Some(Event::Title)),
            Ok(Ended::Line | Ended::Nothing) => Ok(header),
            Err(Stray(byte, place)) => {
                Err(ReadError { place, cause: Cause::StrayByte { byte, cell: self.cell() } })
            }
        }
    }

    #[inline]
    fn take_number(
        &mut self,
        number: u32,
        sink: &mut impl Sink,
    ) -> Result<Option<Event>, ReadError> {
        let state = &mut self.state;
        match state.expect {
            Expect::Cell => self.take_cell(number, sink).map(|()| None),
            Expect::LineEnd => Err(state.at_number(Cause::ExtraNumber)),
            _ if number == 0 => Err(state.at_number(Cause::ZeroDimension)),
            Expect::FirstDimension => {
                state.header = state.scanner.number_place();
                (state.size.width, state.expect) = (number, Expect::SecondDimension);
                Ok(None)
            }
            Expect::SecondDimension => {
                let size = match state.order {
                    HeaderOrder::WidthFirst => Size::new(state.size.width, number),
                    HeaderOrder::HeightFirst => Size::new(number, state.size.width),
                };
                self.start_castle(size, sink).map(|()| Some(Event::Header(size)))
            }
        }
    }

    #[inline]
    fn start_castle(&mut self, size: Size, sink: &mut impl Sink) -> Result<(), ReadError> {
        let state = &mut self.state;
        // The sink goes first, since its limit is the one that users know.
        let checked = sink.start(size).and_then(|()| Self::LIMIT.check(size));
        checked.map_err(|error| state.refused(error))?;
        (state.size, state.row, state.column, state.expect) = (size, 0, 0, Expect::Cell);
        self.row.iter_mut().take(size.width.get()).for_each(|above| *above = OUTSIDE);
        Ok(())
    }

    #[inline]
    fn take_cell(&mut self, number: u32, sink: &mut impl Sink) -> Result<(), ReadError> {
        let west = self.west_neighbour();
        let state = &mut self.state;
        let Some(Walls(declared)) = u8::try_from(number).ok().and_then(Walls::from_bits) else {
            return Err(state.at_number(Cause::CellTooLarge(state.cell())));
        };
        let row = self.row.get_mut(..state.size.width.get()).unwrap_or_default();
        let ends_row = state.column + 1 == row.len();
        let cell = row.get_mut(state.column).ok_or_else(|| state.refused(SolveError::Internal))?;

        let border = if ends_row { EAST } else { 0 } | if state.in_last_row() { SOUTH } else { 0 };
        let implied = implied_walls(west, *cell) | border;
        let faults = (declared ^ implied) & (WEST | NORTH | border);
        if faults != 0 && !state.mending {
            state.faults = faults;
            return Err(state.at_number(wall_fault(state, Walls(declared))));
        }
        state.mending = false;
        *cell = Walls(declared | implied);

        state.column += 1;
        if ends_row {
            sink.push_row(row).map_err(|error| state.refused(error))?;
            if state.in_last_row() {
                state.expect = Expect::LineEnd;
            }
            (state.row, state.column) = (state.row + 1, 0);
        }
        Ok(())
    }

    fn west_neighbour(&self) -> Walls {
        self.row.get(self.state.column.wrapping_sub(1)).copied().unwrap_or(OUTSIDE)
    }

    #[inline]
    fn read_plain_cells(&mut self, input: &mut &[u8]) {
        let west = self.west_neighbour();
        let state = &mut self.state;
        if state.expect != Expect::Cell || state.halted || !state.scanner.in_gap() {
            return;
        }
        let cells = self.row.get_mut(state.column..state.size.width.get() - 1).unwrap_or_default();
        let (read, bytes) = plain::read_cells(input, cells, west, state.in_last_row());
        if let Some(last) = cells.get(read.wrapping_sub(1)) {
            state.column += read;
            state.scanner.skip_numbers(bytes, if last.bits() < 10 { 1 } else { 2 });
            *input = input.get(bytes..).unwrap_or_default();
        }
    }
}

/// The west and north walls that a cell's earlier neighbours declare for it.
#[inline]
fn implied_walls(west: Walls, north: Walls) -> u8 {
    (west.bits() & EAST | north.bits() & SOUTH) >> 2
}

/// Names the first of the faulty sides of the cell being read.
fn wall_fault(state: &State, declared: Walls) -> Cause {
    let faults = Walls(state.faults);
    let (side, on_border) = if faults.has(Side::West) {
        (Side::West, state.column == 0)
    } else if faults.has(Side::North) {
        (Side::North, state.row == 0)
    } else {
        (if faults.has(Side::East) { Side::East } else { Side::South }, true)
    };
    let wall = Wall { cell: state.cell(), side };
    if on_border {
        Cause::OpenBorder(wall)
    } else {
        Cause::OneSidedWall(if declared.has(side) { wall } else { wall.flipped() })
    }
}

impl<const W: usize> Default for ReaderOf<W> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const W: usize> fmt::Debug for ReaderOf<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("place", &self.place()).finish_non_exhaustive()
    }
}
