//! The input layer that every command shares: from a file as it was saved to valid castles.

mod advice;
mod drawing;
mod numbers;
mod reading;
mod source;

use std::path::Path;

use castle::{Sink, Size, SolveError, Walls};

pub use self::advice::out_of_range;
pub use self::numbers::MAX_WIDTH;
use self::numbers::Numbers;
pub use self::source::Source;
use crate::console::Console;
use crate::diagnostic::{Diagnostic, Failure};
use crate::floor::Floor;
use crate::judge::Judge;

#[derive(Clone, Copy, Debug, Default, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Options {
    /// Use a judge's header order and output lines
    ///
    /// Without this the output is usaco's and the width comes first, unless the lines show that the
    /// height does.
    #[arg(long, global = true, value_name = "NAME", ignore_case = true)]
    pub judge: Option<Judge>,
    /// Close the border, and build each wall that only one of its cells declares
    #[arg(long, global = true)]
    pub lenient: bool,
}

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
    Drawing { read: bool },
    Numbers(Box<Numbers>),
}

impl Input {
    pub fn open(path: &Path, options: Options, console: &mut Console) -> Result<Self, Failure> {
        let expected = "a castle: its width, its height, then each cell's walls (0 to 15)";
        Self::new(Source::open(path, expected, console)?, options, console)
    }

    pub fn new(
        mut source: Source,
        options: Options,
        console: &mut Console,
    ) -> Result<Self, Failure> {
        let format = if drawing::detect(&mut source, console)? {
            Format::Drawing { read: false }
        } else {
            Format::Numbers(Box::new(Numbers::new(options)))
        };
        Ok(Self { source, options, format })
    }

    /// The next castle. One past [`Floor::LIMIT`] goes to `stream`, or without that is an error.
    pub fn next(
        &mut self,
        stream: Option<&mut dyn Sink>,
        console: &mut Console,
    ) -> Result<Option<Castle>, Failure> {
        match &mut self.format {
            Format::Drawing { read: true } => Ok(None),
            Format::Drawing { read } => {
                *read = true;
                let floor = drawing::read(&self.source, self.options.lenient, console)?;
                Ok(Some(Castle::Stored(floor)))
            }
            Format::Numbers(numbers) => {
                let intake = Intake { floor: Floor::empty(), stream, streamed: None };
                numbers.next(&mut self.source, intake, console)
            }
        }
    }

    /// The file's castle, for the commands that take exactly one.
    pub fn only_castle(mut self, console: &mut Console) -> Result<Floor, Failure> {
        let Some(Castle::Stored(floor)) = self.next(None, console)? else {
            return Err(Failure::Invalid(Diagnostic::new(castle::Cause::NoCastle)));
        };
        if let Format::Numbers(numbers) = &mut self.format {
            numbers.expect_end(&mut self.source, console)?;
        }
        Ok(floor)
    }
}

/// Stores a castle if it can, and streams it otherwise.
struct Intake<'a> {
    floor: Floor,
    stream: Option<&'a mut dyn Sink>,
    streamed: Option<Size>,
}

impl Intake<'_> {
    fn into_castle(self) -> Castle {
        self.streamed.map_or(Castle::Stored(self.floor), Castle::Streamed)
    }
}

impl Sink for Intake<'_> {
    fn start(&mut self, size: Size) -> Result<(), SolveError> {
        match (self.floor.start(size), &mut self.stream) {
            (Err(_), Some(stream)) => {
                self.streamed = Some(size);
                stream.start(size)
            }
            (stored, _) => stored,
        }
    }

    fn push_row(&mut self, row: &[Walls]) -> Result<(), SolveError> {
        match &mut self.stream {
            Some(stream) if self.streamed.is_some() => stream.push_row(row),
            _ => self.floor.push_row(row),
        }
    }
}
