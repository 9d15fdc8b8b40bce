//! Castles in numbers: feeds the core's reader, and settles the order of the header.
//!
//! A stored castle that is not square is read in both orders at once, for as long as the second
//! order could be the right one. That is seldom past the first line.

use castle::{Cause, Event, Place, ReaderOf, Sink, Size, SolveError, Walls};

use super::reading::{Fault, Record, Rival, step};
use super::source::{Source, is_line_end};
use super::{Castle, Intake, Options, advice};
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure};

/// The greatest width of a castle that is streamed.
pub const MAX_WIDTH: usize = 100_000;

pub struct Numbers {
    reader: ReaderOf<MAX_WIDTH>,
    options: Options,
    /// The note on a height-first header is given once in a file.
    noted_order: bool,
    ended: bool,
}

impl Numbers {
    pub fn new(options: Options) -> Self {
        let mut reader = ReaderOf::new();
        reader.reset(options.judge.unwrap_or_default().header_order());
        Self { reader, options, noted_order: false, ended: false }
    }

    pub(super) fn next(
        &mut self,
        source: &mut Source,
        mut intake: Intake<'_>,
        console: &mut Console,
    ) -> Result<Option<Castle>, Failure> {
        let size = match self.read_header(source, &mut intake, console)? {
            Ok(Some(size)) => size,
            Ok(None) => return Ok(None),
            Err(fault) => return Err(Failure::Invalid(fault.explain(source))),
        };
        let order_is_open = self.options.judge.is_none();
        let mut rival =
            (size.width != size.height).then(|| Rival::of(&self.reader, order_is_open)).flatten();
        let mut record = Record::default();
        while !record.done {
            if source.unread().is_empty() {
                source.fill(console)?;
            }
            let running = rival.as_mut().filter(|rival| rival.is_in_the_running());
            // The rival must see where each line ends.
            let mut text = source.unread();
            if running.is_some() {
                text = text.split_inclusive(|&byte| is_line_end(byte)).next().unwrap_or_default();
            }
            let go_on = self.options.lenient || running.is_some();
            let used = record.read(&mut self.reader, text, &mut intake, go_on, source);
            if let Some(rival) = running {
                rival.read(text, source);
            }
            self.ended = text.is_empty();
            source.consume(used);
            let is_undecided = rival.as_ref().is_some_and(Rival::is_in_the_running);
            record.done |= !is_undecided && !self.options.lenient && record.first.is_some();
        }
        self.settle(record, intake.into_castle(), rival, source, console).map(Some)
    }

    /// Reads to the end of the file, where a second castle is an error.
    pub fn expect_end(
        &mut self,
        source: &mut Source,
        console: &mut Console,
    ) -> Result<(), Failure> {
        let Err(mut fault) = self.read_header(source, &mut NoRoom, console)? else { return Ok(()) };
        if matches!(fault.cause, Cause::Refused(_) | Cause::HalfAHeader) {
            fault.cause = Cause::SecondCastle;
        }
        Err(Failure::Invalid(fault.explain(source)))
    }

    fn read_header(
        &mut self,
        source: &mut Source,
        sink: &mut impl Sink,
        console: &mut Console,
    ) -> Result<Result<Option<Size>, Fault>, Failure> {
        while !self.ended {
            self.ended = source.unread().is_empty() && !source.fill(console)?;
            let line = self.reader.place().line;
            let (used, event) = step(&mut self.reader, source.unread(), sink);
            if let Ok(Some(Event::Title)) = event {
                let line = if self.ended { line } else { self.reader.place().line - 1 };
                check_title(source, used.saturating_sub(1), line, console);
            }
            source.consume(used);
            match event {
                Ok(Some(Event::Header(size))) => return Ok(Ok(Some(size))),
                Ok(_) => {}
                Err(stop) => {
                    let fault = stop.quote(source, 0);
                    // The title may be why there is no castle.
                    if fault.cause == Cause::NoCastle {
                        check_title(source, 0, line, console);
                    }
                    return Ok(Err(fault));
                }
            }
        }
        Ok(Ok(None))
    }

    /// Chooses between the two readings, and turns the chosen one into a castle or an error.
    fn settle(
        &mut self,
        mut record: Record,
        mut castle: Castle,
        rival: Option<Rival>,
        source: &Source,
        console: &mut Console,
    ) -> Result<Castle, Failure> {
        if let Some(rival) = rival {
            let only_first_order_fits = record.first.is_none() && rival.record.first.is_some();
            if rival.lines_are_its_rows() && !only_first_order_fits {
                if !std::mem::replace(&mut self.noted_order, true) {
                    let note = advice::read_height_first(rival.floor.size());
                    console.note(&Diagnostic::new(format_args!("{}: {note}", source.name())));
                }
                (record, castle) = (rival.record, Castle::Stored(rival.floor));
            } else if let Some(fault) = &record.first {
                let used = self.options.judge.unwrap_or_default().header_order();
                let error = Diagnostic::new(fault.cause).at(fault.location.clone());
                match rival
                    .record
                    .first
                    .or(rival.record.fatal)
                    .map(|fault| fault.location.place.line)
                {
                    None => {
                        return Err(Failure::Invalid(
                            error.help(advice::try_other_order(used, None)),
                        ));
                    }
                    Some(line) if line > fault.location.place.line && !self.options.lenient => {
                        return Err(Failure::Invalid(
                            error.help(advice::try_other_order(used, Some(line))),
                        ));
                    }
                    Some(_) => {}
                }
            }
        }
        match (record.first, record.fatal) {
            (Some(fault), _) if !self.options.lenient => {
                Err(Failure::Invalid(fault.explain(source)))
            }
            (_, Some(fault)) => Err(Failure::Invalid(fault.explain(source))),
            (Some(first), None) => {
                console.warn(&advice::mended(record.mended, first.cause, first.location));
                Ok(castle)
            }
            (None, None) => Ok(castle),
        }
    }
}

/// Warns about the title on `line`, which ends `ahead` bytes past the cursor.
fn check_title(source: &Source, ahead: usize, line: usize, console: &mut Console) {
    let title = source.line_before(ahead);
    let end = Place { line, column: title.len() + 1 };
    let location = || source.locate(Place { line, column: 1 }, ahead, end);
    if let Some(warning) = advice::check_title(title, location) {
        console.warn(&warning);
    }
}

/// Refuses every castle.
struct NoRoom;

impl Sink for NoRoom {
    fn start(&mut self, _: Size) -> Result<(), SolveError> {
        Err(SolveError::WrongShape)
    }

    fn push_row(&mut self, _: &[Walls]) -> Result<(), SolveError> {
        Err(SolveError::WrongShape)
    }
}
