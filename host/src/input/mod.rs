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
mod source;
mod stream;

use castle::{Cause, Sink, Size};

use self::collect::Collector;
use self::drawing::Format;
pub use self::options::{Bits, Options};
pub use self::source::Source;
use crate::model::floor::Floor;
use crate::report::diagnostic::{Diagnostic, Remark};
use crate::report::failure::Failure;

/// A valid castle.
pub enum Castle {
    Stored(Floor),
    /// Too large to store. Its rows have gone to the caller's sink.
    Streamed(Size),
}

/// The castles in one file. It prints nothing: the caller collects its remarks.
pub struct Input {
    source: Source,
    /// Known once the first castle is asked for.
    format: Option<Format>,
    collector: Collector,
    has_noted_order: bool,
    /// The size of a castle that no header states.
    found_size: Option<Size>,
    remarks: Vec<Remark>,
}

impl Input {
    pub fn new(source: Source, options: Options) -> Self {
        Self {
            source,
            format: None,
            collector: Collector { options, ..Collector::default() },
            has_noted_order: false,
            found_size: None,
            remarks: Vec::new(),
        }
    }

    /// The next castle. One that is too large to store goes to `sink`, or without that is an error.
    pub fn next(&mut self, sink: Option<&mut impl Sink>) -> Result<Option<Castle>, Failure> {
        let format = match self.format {
            Some(Format::Drawing) => return Ok(None),
            Some(format) => format,
            None => *self.format.insert(drawing::detect(&mut self.source)?),
        };
        let options = self.collector.options;
        let Self { source, collector, remarks, .. } = self;
        let Format::Numbers { under_border } = format else {
            let floor = drawing::read(source, options.lenient, &mut collector.skipped, remarks)?;
            self.found_size = Some(floor.size());
            return Ok(Some(Castle::Stored(floor)));
        };

        let Some(numbers) = collector.next(source)? else { return Ok(None) };
        if let Some(size) = numbers.too_large {
            let tokenizer = &mut collector.tokenizer;
            remarks.extend(stream::read(source, tokenizer, &numbers, size, options, sink)?);
            return Ok(Some(Castle::Streamed(size)));
        }
        let reading = reading::Reading::of(&numbers, options);
        if reading.is_guessed_height_first && !std::mem::replace(&mut self.has_noted_order, true) {
            remarks.push(advice::height_first(source.name(), reading.size));
        }
        let (floor, warning) = advice::accept(reading, options, under_border, source)?;
        remarks.extend(warning.map(Remark::Warning));
        self.found_size = options.no_header.then_some(floor.size());
        Ok(Some(Castle::Stored(floor)))
    }

    /// The file's castle, for the commands that take exactly one.
    pub fn only_castle(&mut self) -> Result<Floor, Failure> {
        let Some(Castle::Stored(floor)) = self.next(None::<&mut castle::Plan>)? else {
            return Err(Diagnostic::new(Cause::NoCastle).into());
        };
        if self.format != Some(Format::Drawing) {
            self.collector.expect_end(&mut self.source)?;
        }
        Ok(floor)
    }

    /// What there is to say about the castles since the last call.
    pub fn take_remarks(&mut self) -> Vec<Remark> {
        std::mem::take(&mut self.remarks)
    }

    /// The last remarks, at the file's end or before its error, with the note on skipped text.
    pub fn close(mut self) -> Vec<Remark> {
        if !self.collector.skipped.is_empty() {
            let size = self.found_size.map(|size| format!("read as {size}; ")).unwrap_or_default();
            let note = format!("{}: {size}{}", self.source.name(), self.collector.skipped);
            self.remarks.push(Remark::Note(Diagnostic::new(note)));
        }
        self.remarks
    }
}
