//! Runs the core in this process.

use castle::{Event, HeaderOrder, Plan, ReadError, Reader, Size, Solver, Walls};

use crate::grid::Grid;

/// A castle's size.
pub fn size(grid: &Grid) -> Size {
    let [width, height] =
        [grid.width(), grid.height()].map(|side| side.try_into().expect("it fits"));
    Size::new(width, height)
}

/// A castle's size and rows, as a sink takes them.
pub fn rows(grid: &Grid) -> (Size, Vec<Vec<Walls>>) {
    let walls = |&cell: &u8| Walls::from_bits(cell).expect("a cell is below 16");
    (size(grid), grid.0.iter().map(|row| row.iter().map(walls).collect()).collect())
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

/// Everything that a reader reports for a text: each event, with a castle's answer, and the error if any.
pub type Transcript = (Vec<String>, Option<ReadError>);

/// Reads a text in these chunks through `feed`, or with `by_byte` through `push` alone.
pub fn transcript<'a>(
    chunks: impl IntoIterator<Item = &'a [u8]>,
    order: HeaderOrder,
    by_byte: bool,
) -> Transcript {
    let (mut reader, mut plan, mut events) = (Reader::new(), Plan::new(), Vec::new());
    reader.reset(order);
    let mut note = |event, plan: &mut Plan| match event {
        Some(Event::Castle) => events.push(format!("{}\n", plan.finish().expect("it is whole"))),
        Some(Event::Header(size)) => events.push(size.to_string()),
        Some(_) => events.push("Title".into()),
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
