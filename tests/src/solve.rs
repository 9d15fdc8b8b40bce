//! Runs the code under test in this process.

use std::cell::RefCell;
use std::io::{self, Cursor};
use std::rc::Rc;

use castle::{Event, HeaderOrder, PlanOf, ReadError, ReaderOf, Size, Solver, Walls};
use castle_cli::input::{Input, Options, Source};
use castle_cli::model::floor::Floor;
use castle_cli::output::form::{self, Form};
use castle_cli::report::console::Console;

use crate::grid::Grid;

/// A castle's size and rows, as a sink takes them.
pub fn rows(grid: &Grid) -> (Size, Vec<Vec<Walls>>) {
    let [width, height] =
        [grid.width(), grid.height()].map(|side| side.try_into().expect("it fits"));
    let walls = |&cell: &u8| Walls::from_bits(cell).expect("a cell is below 16");
    (Size::new(width, height), grid.0.iter().map(|row| row.iter().map(walls).collect()).collect())
}

/// A solver's four lines, as the oracle writes them.
pub fn answer(solver: &mut impl Solver, grid: &Grid) -> String {
    let (size, rows) = rows(grid);
    solver.start(size).expect("the castle fits");
    for row in &rows {
        solver.push_row(row).expect("the row fits");
    }
    format!("{}\n", solver.finish().expect("the castle is whole"))
}

/// All that a reader makes of a text: each event, with a castle's answer, and the error if any.
pub type Transcript = (Vec<String>, Option<ReadError>);

/// Reads a text in these chunks through `feed`, or with `by_byte` through `push` alone.
pub fn transcript<'a>(
    chunks: impl IntoIterator<Item = &'a [u8]>,
    order: HeaderOrder,
    by_byte: bool,
) -> Transcript {
    transcript_of::<50>(chunks, order, by_byte)
}

/// As [`transcript`], for castles up to `W` wide.
pub fn transcript_of<'a, const W: usize>(
    chunks: impl IntoIterator<Item = &'a [u8]>,
    order: HeaderOrder,
    by_byte: bool,
) -> Transcript {
    let (mut reader, mut plan, mut events) = (ReaderOf::<W>::new(), PlanOf::new(), Vec::new());
    reader.reset(order);
    let mut note = |event, plan: &mut PlanOf<W, 50>| match event {
        Some(Event::Castle) => events.push(format!("{}\n", plan.finish().expect("it is whole"))),
        Some(other) => events.push(format!("{other:?}")),
        None => {}
    };
    let read = || {
        for mut chunk in chunks {
            while let Some((&byte, rest)) = chunk.split_first() {
                let event = if by_byte {
                    chunk = rest;
                    reader.push(byte, &mut plan)?
                } else {
                    reader.feed(&mut chunk, &mut plan)?
                };
                note(event, &mut plan);
            }
        }
        reader.end(&mut plan).map(|event| note(event, &mut plan))
    };
    let error = { read }().err();
    (events, error)
}

/// The one castle that the host's input layer finds in a file, or `None` if it finds a fault.
pub fn floor(file: &[u8], options: Options) -> Option<Floor> {
    floor_and_messages(file, options).0
}

/// As [`floor`], with all that the command would say on standard error.
pub fn floor_and_messages(file: &[u8], options: Options) -> (Option<Floor>, String) {
    floor_from(Cursor::new(file.to_vec()), options)
}

/// As [`floor_and_messages`], from any reader.
pub fn floor_from(file: impl io::Read + 'static, options: Options) -> (Option<Floor>, String) {
    let messages = Shared::default();
    let mut console = Console::new(io::sink(), messages.clone());
    let mut input = Input::new(Source::new("file", file, || Ok(())), options);
    let floor = input.only_castle();
    console.show(input.close());
    let floor = floor.map_err(|failure| assert_eq!(console.conclude(Err(failure)), 1)).ok();
    (floor, String::from_utf8(messages.0.take()).expect("messages are UTF-8"))
}

#[derive(Clone, Default)]
struct Shared(Rc<RefCell<Vec<u8>>>);

impl io::Write for Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What `castle convert` writes.
pub fn converted(floor: &Floor, form: Form) -> String {
    let mut text = Vec::new();
    form::write(&mut text, floor, form, HeaderOrder::WidthFirst).expect("memory takes it");
    String::from_utf8(text).expect("it is ASCII")
}
