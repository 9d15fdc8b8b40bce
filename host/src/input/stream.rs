//! A castle that is too large to store: its rows go straight to a sink.

use castle::{Cause, Event, ReaderOf, Sink, Size, SolveError, Tokenizer};

use super::advice;
use super::numbers::Numbers;
use super::options::{Bits, Options};
use super::source::Source;
use crate::model::limits::{MAX_WIDTH, STORED};
use crate::report::diagnostic::Remark;
use crate::report::failure::Failure;

/// Reads the cells that follow `header`, up to the first fault. Returns a warning if it has mended
/// any walls.
pub fn read(
    source: &mut Source,
    tokenizer: &mut Tokenizer,
    header: &Numbers,
    size: Size,
    options: Options,
    sink: Option<&mut impl Sink>,
) -> Result<Option<Remark>, Failure> {
    let explain = |source: &Source, cause, place| {
        advice::with_context(advice::explain_unstored(cause, source.locate(place)), header)
    };
    let Some(sink) = sink.filter(|_| options.bits == Bits::CONTEST) else {
        let cause = Cause::Refused(SolveError::OutOfRange(STORED));
        return Err(explain(source, cause, header.place(0)).into());
    };
    let mut reader = Box::new(ReaderOf::<MAX_WIDTH>::new());
    reader
        .take_over(*tokenizer, header.place(0), size, sink)
        .map_err(|error| explain(source, error.cause, error.place))?;

    let (mut first_mended, mut mended) = (None, 0);
    loop {
        let event = if source.has_text_for(reader.tokenizer())? {
            let mut text = source.unread().as_bytes();
            let event = reader.feed(&mut text, sink);
            source.advance(text.len(), reader.place());
            event
        } else {
            reader.end(sink)
        };
        match event {
            Ok(Some(Event::Castle)) => break,
            Ok(_) => {}
            Err(error) => {
                let walls = if options.lenient { reader.mend() } else { 0 };
                if walls == 0 {
                    return Err(explain(source, error.cause, error.place).into());
                }
                first_mended.get_or_insert_with(|| (error.cause, source.locate(error.place)));
                mended += u64::from(walls);
            }
        }
    }
    *tokenizer = reader.tokenizer();
    Ok(first_mended.map(|(cause, location)| {
        let warning = advice::mended(mended, cause, location).help(advice::SHIFTED_CELLS);
        Remark::Warning(advice::with_context(warning, header))
    }))
}
