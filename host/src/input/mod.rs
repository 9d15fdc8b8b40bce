//! The input layer that every command shares: from a file as it was saved to valid castles.
//!
//! ```text
//!          ┌▶ drawing ─────────────────────────┐
//! source ──┼▶ collect ─▶ numbers ─▶ reading ───┼─▶ castle, or advice
//!          └▶ stream, past 250×250 ────────────┘
//! ```

mod advice;
mod collect;
mod drawing;
mod numbers;
mod options;
mod reading;
mod skipped;
mod source;
mod stream;

use std::path::Path;

use castle::{Cause, Sink, Size};

use self::collect::Collector;
pub use self::options::Options;
pub use self::source::Source;
use crate::model::console::Console;
use crate::model::diagnostic::{Diagnostic, Failure};
use crate::model::floor::Floor;

/// A valid castle.
pub enum Castle {
    Stored(Floor),
    /// Too large to store. Its rows have gone to the caller's sink.
    Streamed(Size),
}

/// The castles in one file.
pub struct Input {
    source: Source,
    options: Options,
    format: Format,
}

enum Format {
    Drawing { is_read: bool },
    Numbers { collector: Collector, noted_order: bool },
}

impl Input {
    pub fn open(path: &Path, options: Options, console: &mut Console) -> Result<Self, Failure> {
        let expected = if options.no_header {
            "a castle, a row a line: each cell's walls (0 to 15)"
        } else {
            "a castle: its width, its height, then each cell's walls (0 to 15)"
        };
        Self::new(Source::open(path, expected, console)?, options, console)
    }

    pub fn new(
        mut source: Source,
        options: Options,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        let format = if drawing::detect(&mut source, console)? {
            Format::Drawing { is_read: false }
        } else {
            source.drop_quotes();
            Format::Numbers { collector: Collector::default(), noted_order: false }
        };
        Ok(Self { source, options, format })
    }

    /// The next castle. One that is too large to store goes to `sink`, or without that is an error.
    pub fn next(
        &mut self,
        sink: Option<&mut impl Sink>,
        console: &mut Console,
    ) -> Result<Option<Castle>, Failure> {
        let Self { source, options, format } = self;
        match format {
            Format::Drawing { is_read: true } => Ok(None),
            Format::Drawing { is_read } => {
                *is_read = true;
                Ok(Some(Castle::Stored(drawing::read(source, options.lenient, console)?)))
            }
            Format::Numbers { collector, noted_order } => {
                let Some(numbers) = collector.next(source, *options, console)? else {
                    return Ok(None);
                };
                if let Some(size) = numbers.too_large {
                    let tokenizer = &mut collector.tokenizer;
                    stream::read(source, tokenizer, &numbers, size, *options, sink, console)?;
                    return Ok(Some(Castle::Streamed(size)));
                }
                let reading = reading::Reading::of(&numbers, *options);
                if reading.is_guessed_height_first && !std::mem::replace(noted_order, true) {
                    console.note(&advice::height_first(source.name(), reading.size));
                }
                let (floor, warning) = advice::accept(reading, *options, source)?;
                if let Some(warning) = warning {
                    console.warn(&warning);
                }
                Ok(Some(Castle::Stored(floor)))
            }
        }
    }

    /// The file's castle, for the commands that take exactly one.
    pub fn only_castle(mut self, console: &mut Console) -> Result<Floor, Failure> {
        let Some(Castle::Stored(floor)) = self.next(None::<&mut castle::Plan>, console)? else {
            return Err(Diagnostic::new(Cause::NoCastle).into());
        };
        if let Format::Numbers { collector, .. } = &mut self.format {
            collector.expect_end(&mut self.source, console)?;
        }
        Ok(floor)
    }
}
