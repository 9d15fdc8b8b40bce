//! The push reader: a state machine that turns text into checked rows, a byte at a time.

mod blocks;
mod cells;
mod error;
mod fast;
mod header;
mod scanner;
mod tokenizer;

use core::fmt;

use self::cells::Cells;
pub use self::error::{Place, ReadError};
pub use self::header::HeaderOrder;
use self::scanner::{Ended, Scanner};
pub use self::tokenizer::{Token, Tokenizer};
use crate::check;
use crate::{Cause, CheckedRow, Limit, Position, Sink, Size, SolveError, Walls};

/// What a reader has just finished reading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Event {
    /// A title line between castles, which is skipped.
    Title,
    /// A header. The sink has been started.
    Header(Size),
    /// A whole castle, including the rest of its last line. The sink has every row.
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
/// It checks each cell against its neighbours and the border, and passes whole rows to a [`Sink`].
/// Numbers are separated by spaces, tabs, commas, semicolons or line ends. `#` starts a comment. A
/// castle ends with the line of its last cell.
///
/// Between castles, the reader skips any *title*: a line that starts with a letter, `/`, `=`, `[`, a
/// backtick, `--` or a non-ASCII character.
///
/// After an error it consumes no more input, and returns the same error for every further byte, until
/// [`reset`](Self::reset). So every row that a sink gets agrees with the border and the row before it.
/// For text with faulty walls, use a [`Tokenizer`] and [`load_lenient`](crate::PlanIn::load_lenient).
#[derive(Clone)]
// The fields that every byte needs come first, so that loads and stores can use short offsets. On a
// Cortex-M0, parsing then takes 14% fewer instructions.
#[repr(C)]
pub struct ReaderOf<const W: usize> {
    state: State,
    cells: Cells<W>,
    /// Where the latest header starts.
    header: Place,
    /// Why the reader is halted, if it is.
    error: ReadError,
}

#[derive(Clone, Copy)]
#[repr(C)] // For the same reason as on `ReaderOf`.
struct State {
    expect: Expect,
    halted: bool,
    order: HeaderOrder,
    any_castle: bool,
    scanner: Scanner,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Expect {
    FirstDimension,
    SecondDimension,
    Cell,
    LineEnd,
}

impl State {
    const NEW: Self = Self {
        expect: Expect::FirstDimension,
        halted: false,
        order: HeaderOrder::WidthFirst,
        any_castle: false,
        scanner: Scanner::NEW,
    };
}

/// The outcome of one byte. It fits in a register, whereas an event or an error would be copied
/// through memory for every byte.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Step {
    Nothing,
    Title,
    Header,
    Castle,
    Halted,
}

impl<const W: usize> ReaderOf<W> {
    /// The reader takes castles up to `W` wide, and of any height.
    const LIMIT: Limit = Limit(Size::new(Limit::of(W, 1).0.width, Limit::CELLS));

    /// A reader at the start of a text, for headers with the width first.
    pub const fn new() -> Self {
        // Placeholders that keep a new reader all zeros.
        let place = Place { line: 0, column: 0 };
        let error = ReadError { place, cause: Cause::StrayByte { byte: 0, cell: None } };
        Self { state: State::NEW, cells: Cells::NEW, header: place, error }
    }

    /// Goes back to the start of a text, whose headers are in `order`.
    pub fn reset(&mut self, order: HeaderOrder) {
        self.state = State { order, ..State::NEW };
    }

    /// Reads from the front of `input` up to the next event, and leaves the rest there. `None`
    /// means that `input` is exhausted.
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
            self.take_fast_path(input);
            let Some((&byte, rest)) = input.split_first() else { return Ok(None) };
            let event = self.push(byte, sink)?;
            *input = rest;
            if event.is_some() {
                return Ok(event);
            }
        }
    }

    /// Reads one byte. This links less code than [`feed`](Self::feed), which has a fast path for
    /// consecutive cells.
    ///
    /// # Errors
    ///
    /// The fault that this byte reveals. The byte is then not consumed.
    pub fn push(&mut self, byte: u8, sink: &mut impl Sink) -> Result<Option<Event>, ReadError> {
        if self.take_quiet(byte) {
            return Ok(None);
        }
        match self.step(byte, sink) {
            Step::Nothing => Ok(None),
            Step::Title => Ok(Some(Event::Title)),
            Step::Header => Ok(Some(Event::Header(self.cells.size()))),
            Step::Castle => Ok(Some(Event::Castle)),
            Step::Halted => Err(self.error()),
        }
    }

    /// Tells the reader that the text has ended. This also ends the last line.
    ///
    /// # Errors
    ///
    /// If the last number is invalid, or the text ends inside a castle, or it had no castle.
    pub fn end(&mut self, sink: &mut impl Sink) -> Result<Option<Event>, ReadError> {
        let place = Place { column: 1, ..self.place() };
        let event = self.push(b'\n', sink)?;
        match self.state.expect {
            Expect::SecondDimension => self.halt_at_number(Cause::HalfAHeader),
            Expect::Cell => self.halt_at_number(Cause::MissingCells {
                size: self.cells.size(),
                header_line: self.header.line,
                read: self.cells.count(),
            }),
            _ if self.state.any_castle => return Ok(event),
            _ => self.halt(place, Cause::NoCastle),
        };
        Err(self.error())
    }

    /// The place of the next byte.
    pub fn place(&self) -> Place {
        self.state.scanner.place()
    }

    /// The cell being read, or `None` if the reader is not among a castle's cells.
    pub fn cell(&self) -> Option<Position> {
        (self.state.expect == Expect::Cell).then(|| self.cells.next())
    }

    /// Whether a castle's first digit has been read, and its end has not.
    pub(crate) fn in_castle(&self) -> bool {
        self.state.expect != Expect::FirstDimension || self.state.scanner.in_number()
    }

    /// Numbers the lines from 1 again. Unlike `reset`, this remembers whether the last byte was a CR,
    /// so that an LF after it is not counted as another line.
    pub(crate) fn restart_line_count(&mut self) {
        self.state.scanner.restart_line_count();
    }

    /// Reads a whole text, in which a second castle is an error.
    pub(crate) fn read_single_castle(
        &mut self,
        mut text: &[u8],
        sink: &mut impl Sink,
    ) -> Result<(), ReadError> {
        while self.feed(&mut text, sink)?.is_some_and(|event| event != Event::Castle) {}
        for &byte in text {
            self.push(byte, sink)?;
            if self.in_castle() {
                self.halt_at_number(Cause::SecondCastle);
                return Err(self.error());
            }
        }
        self.end(sink).map(drop)
    }

    /// A shortcut for the most common bytes: digits, and most separators between cells. They are
    /// *quiet*, because they cause no event or error. Returns `false` if the byte must go to `step`.
    pub(crate) fn take_quiet(&mut self, byte: u8) -> bool {
        !self.state.halted && (self.state.scanner.take_digit(byte) || self.take_blank(byte))
    }

    /// Consumes a byte that `take_quiet` did not.
    pub(crate) fn step(&mut self, byte: u8, sink: &mut impl Sink) -> Step {
        if self.state.halted {
            return Step::Halted;
        }
        let step = match self.state.scanner.number_ended_by(byte) {
            Some(number) if self.state.expect == Expect::Cell => self.take_cell(number, sink),
            Some(number) => self.take_other_number(number, sink),
            None => Step::Nothing,
        };
        if step == Step::Halted {
            return step;
        }
        match self.state.scanner.take_other(byte, self.state.expect == Expect::FirstDimension) {
            Ended::Line if self.state.expect == Expect::LineEnd => {
                (self.state.expect, self.state.any_castle) = (Expect::FirstDimension, true);
                Step::Castle
            }
            Ended::Line | Ended::Nothing => step,
            Ended::Title => Step::Title,
            Ended::Stray => self.halt_at_stray(byte),
        }
    }

    fn take_other_number(&mut self, number: u32, sink: &mut impl Sink) -> Step {
        let state = &mut self.state;
        match state.expect {
            Expect::Cell | Expect::LineEnd => self.halt_at_number(Cause::ExtraNumber),
            _ if number == 0 => self.halt_at_number(Cause::ZeroDimension),
            Expect::FirstDimension => {
                self.header = state.scanner.number_place();
                (self.cells.first_dimension, state.expect) = (number, Expect::SecondDimension);
                Step::Nothing
            }
            Expect::SecondDimension => {
                let size = state.order.size(self.cells.first_dimension, number);
                self.start_castle(size, sink)
            }
        }
    }

    fn start_castle(&mut self, size: Size, sink: &mut impl Sink) -> Step {
        // The sink is checked first, so that the error names its limit and not the reader's.
        if let Err(error) = sink.start(size).and_then(|()| Self::LIMIT.check(size)) {
            return self.refuse(error);
        }
        self.cells.start(size);
        self.state.expect = Expect::Cell;
        Step::Header
    }

    fn take_cell(&mut self, number: u32, sink: &mut impl Sink) -> Step {
        if !parse_cell(number).is_some_and(|declared| self.cells.add(declared)) {
            self.halt_at_cell()
        } else if self.cells.is_row_complete() {
            self.end_row(sink)
        } else {
            Step::Nothing
        }
    }

    fn end_row(&mut self, sink: &mut impl Sink) -> Step {
        if let Err(error) = sink.push_checked(CheckedRow(&self.cells.walls)) {
            return self.refuse(error);
        }
        if !self.cells.next_row() {
            self.state.expect = Expect::LineEnd;
        }
        Step::Nothing
    }

    /// Why the reader is halted, if it is.
    pub(crate) fn error(&self) -> ReadError {
        self.error
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.state.halted
    }

    fn halt(&mut self, place: Place, cause: Cause) -> Step {
        (self.state.halted, self.error) = (true, ReadError { place, cause });
        Step::Halted
    }

    pub(crate) fn halt_at_stray(&mut self, byte: u8) -> Step {
        let (byte, place) = self.state.scanner.stray(byte);
        self.halt(place, Cause::StrayByte { byte, cell: self.cell() })
    }

    fn halt_at_cell(&mut self) -> Step {
        let cell = self.cells.next();
        self.halt_at_number(match parse_cell(self.state.scanner.number) {
            Some(walls) => check::first_fault(cell, walls, self.cells.surroundings().faults(walls)),
            None => Cause::CellTooLarge(cell),
        })
    }

    fn halt_at_number(&mut self, cause: Cause) -> Step {
        self.halt(self.state.scanner.number_place(), cause)
    }

    pub(crate) fn refuse(&mut self, error: SolveError) -> Step {
        self.halt(self.header, Cause::Refused(error))
    }
}

fn parse_cell(number: u32) -> Option<Walls> {
    u8::try_from(number).ok().and_then(Walls::from_bits)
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
