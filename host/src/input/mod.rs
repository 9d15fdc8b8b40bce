//! The input layer that every command shares: from a file as it was saved to valid castles.
//!
//! ```text
//!          ┌▶ drawing ──────────────────────────────────────────┐
//! source ──┴▶ collect ─▶ numbers ─┬▶ reading, up to 250×250 ────┼─▶ castle, or diagnosis
//!                                 └▶ stream, a row at a time ───┘
//! ```
//!
//! Up to 250×250 all the numbers are kept, so that they can be tried with other flags to explain an
//! error. The core checks the walls.

mod advice;
mod collect;
mod diagnosis;
mod drawing;
mod floats;
mod line_lengths;
mod numbers;
mod options;
mod other_flags;
mod reading;
mod rows;
mod skipping;
mod source;
mod stream;
mod title;

use castle::{Answer, Cause, Size};

use self::collect::Collector;
pub use self::options::{Bits, Options};
use self::reading::Reading;
pub use self::source::Source;
use crate::model::floor::Floor;
use crate::model::limits::{STORED, STREAMED};
use crate::report::diagnostic::{Diagnostic, Remark};
use crate::report::failure::Failure;

/// A valid castle.
pub enum Castle {
    Stored(Floor),
    /// Too large to store. It was solved as its rows arrived.
    Streamed(Size, Answer),
}

/// The castles in one file. It prints nothing: the caller collects its remarks.
pub struct Input {
    /// Detected when the first castle is requested.
    is_drawing: Option<bool>,
    collector: Collector,
    has_noted_order: bool,
    /// The castle's size, if it was found from the rows because there is no header.
    found_size: Option<Size>,
    remarks: Vec<Remark>,
}

impl Input {
    pub fn new(source: Source, options: Options) -> Self {
        let (is_drawing, has_noted_order, found_size, remarks) = Default::default();
        let collector = Collector::new(source, options);
        Self { is_drawing, collector, has_noted_order, found_size, remarks }
    }

    /// The next castle. One that is too large to store is an error, unless `may_stream` is true.
    pub fn next(&mut self, may_stream: bool) -> Result<Option<Castle>, Failure> {
        let Collector { source, options, skipping, .. } = &mut self.collector;
        if self.is_drawing.is_none() {
            if *self.is_drawing.insert(drawing::is_drawing(source)?) {
                let (floor, warning) = drawing::read(source, *options, &mut skipping.skipped)?;
                self.remarks.extend(warning.map(Remark::Warning));
                self.found_size = Some(floor.size());
                return Ok(Some(Castle::Stored(floor)));
            }
            source.expect_numbers();
        }
        if self.is_drawing == Some(true) || !self.collector.next()? {
            return Ok(None);
        }
        let Collector { source, numbers, .. } = &self.collector;
        let Some(size) = numbers.too_large else {
            return Ok(Some(Castle::Stored(self.interpret()?)));
        };
        if let Err(error) = if may_stream { STREAMED } else { STORED }.check(size) {
            let error = advice::explain(Cause::Refused(error), source.locate(numbers.place(0)));
            return Err(advice::with_context(error, numbers).into());
        }
        let (answer, warning) = stream::solve(&mut self.collector, size)?;
        self.remarks.extend(warning.map(Remark::Warning));
        Ok(Some(Castle::Streamed(size, answer)))
    }

    /// Turns the collected numbers into a castle.
    fn interpret(&mut self) -> Result<Floor, Diagnostic> {
        let Collector { ref source, ref numbers, ref skipping, options, .. } = self.collector;
        if let Some(list) = &skipping.list
            && numbers.count() == 0
            && numbers.stray.is_none()
        {
            let error = Diagnostic::new("the input has no castle, only a list in brackets");
            return Err(error.at(list.clone()).help(advice::REMOVE_BRACKETS));
        }
        let reading = Reading::of(numbers, options);
        if reading.is_ambiguous {
            let size = Size::new(reading.size.height, reading.size.width);
            let header = source.locate(numbers.place(0));
            return Err(advice::ambiguous_order(size, options.judge, header));
        }
        if reading.is_guessed_height_first && !self.has_noted_order {
            self.remarks.push(advice::height_first(source.name(), reading.size));
            self.has_noted_order = true;
        }
        let floor = match reading.result {
            Ok(floor) => floor,
            Err(fault) => {
                let (floor, warning) = diagnosis::of_stored(&reading, fault, options, source)?;
                self.remarks.push(Remark::Warning(warning));
                floor
            }
        };
        self.found_size = options.no_header.then_some(floor.size());
        Ok(floor)
    }

    /// The file's castle, for the commands that take exactly one.
    pub fn only_castle(&mut self) -> Result<Floor, Failure> {
        let Some(Castle::Stored(floor)) = self.next(false)? else {
            return Err(Diagnostic::new(Cause::NoCastle).into());
        };
        if self.is_drawing == Some(false) {
            self.collector.expect_end()?;
        }
        Ok(floor)
    }

    /// Whether the castles so far had a header, unlike a drawing.
    pub fn has_header(&self) -> bool {
        self.found_size.is_none()
    }

    /// The notes and warnings since the last call.
    pub fn take_remarks(&mut self) -> Vec<Remark> {
        std::mem::take(&mut self.remarks)
    }

    /// The remaining remarks, with the note on skipped text. Call it at the end of the file, or
    /// before showing its error.
    pub fn close(mut self) -> Vec<Remark> {
        let skipped = self.collector.skipping.skipped;
        if !skipped.is_empty() {
            let size = self.found_size.map(|size| format!("read as {size}; ")).unwrap_or_default();
            let note = format!("{}: {size}{skipped}", self.collector.source.name());
            self.remarks.push(Remark::Note(Diagnostic::new(note)));
        }
        self.remarks
    }
}
