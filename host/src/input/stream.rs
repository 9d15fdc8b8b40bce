//! A castle that is too large to store: its rows go straight to a sink.

use castle::{Cause, Event, ReadError, ReaderOf, Sink, Size, SolveError, Tokenizer};

use super::advice;
use super::numbers::Numbers;
use super::options::{Bits, Options};
use super::source::Source;
use crate::model::console::Console;
use crate::model::diagnostic::Failure;
use crate::model::floor::index_of;
use crate::model::limits::{MAX_WIDTH, STORED};

/// Reads the cells that follow `header`.
pub fn read(
    source: &mut Source,
    tokenizer: &mut Tokenizer,
    header: &Numbers,
    size: Size,
    options: Options,
    sink: Option<&mut impl Sink>,
    console: &mut Console,
) -> Result<(), Failure> {
    let explain = |source: &Source, error: ReadError| {
        advice::with_context(advice::explain(error.cause, source.locate(error.place)), header)
    };
    let Some(sink) = sink.filter(|_| options.bits == Bits::CONTEST) else {
        let cause = Cause::Refused(SolveError::OutOfRange(STORED));
        let error = advice::explain(cause, source.locate(header.place(0)));
        return Err(advice::with_context(error, header).into());
    };
    let mut reader = Box::new(ReaderOf::<MAX_WIDTH>::new());
    reader
        .take_over(*tokenizer, header.place(0), size, sink)
        .map_err(|error| explain(source, error))?;

    // Without --lenient, walls are mended only to learn whether it is worth suggesting, and only in
    // the text that has arrived.
    let (mut first_fault, mut wrong_cells, mut mended) = (None, 0, 0);
    let ending = loop {
        if first_fault.is_some() && !options.lenient && source.unread().is_empty() {
            break Ok(());
        }
        let event = if source.has_numbers(console)? {
            let mut text = source.unread().as_bytes();
            let event = reader.feed(&mut text, sink);
            source.advance(text.len(), reader.place());
            event
        } else {
            reader.end(sink)
        };
        match event {
            Ok(Some(Event::Castle)) => break Ok(()),
            Ok(_) => {}
            Err(error) => match reader.mend() {
                0 => break Err(error),
                walls => {
                    first_fault.get_or_insert_with(|| (error.cause, source.locate(error.place)));
                    (wrong_cells, mended) = (wrong_cells + 1, mended + u64::from(walls));
                }
            },
        }
    };
    *tokenizer = reader.tokenizer();
    ending.map_err(|error| explain(source, error))?;

    let Some((cause, location)) = first_fault else { return Ok(()) };
    let cells_read = reader.cell().map_or(size.cells(), |cell| index_of(size, cell) as u64);
    let is_nearly_right = advice::are_few(wrong_cells, cells_read) && !header.may_be_no_castle();
    let order = (!is_nearly_right && size.width != size.height)
        .then_some("if the header's numbers are in the other order, --judge sets that");
    if options.lenient {
        console.warn(
            &advice::with_context(advice::mended(mended, cause, location), header).help_if(order),
        );
        return Ok(());
    }
    let error = advice::with_context(advice::explain(cause, location), header).help_if(order);
    Err(error.help_if(is_nearly_right.then(|| advice::suggest_lenient(cause))).into())
}
