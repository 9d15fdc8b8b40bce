//! Why a command stops early, and the exit status for that.

use std::fmt::Display;
use std::io;

use super::diagnostic::Diagnostic;

#[derive(Debug)]
pub enum Failure {
    /// The input is not a valid castle.
    Invalid(Diagnostic),
    /// `check` or `stress` has said on standard output what is wrong.
    WrongAnswer,
    /// The arguments do not parse.
    Grammar(clap::Error),
    /// The arguments parse, but make no sense.
    Usage(Diagnostic),
    /// A file, a board or a program could not be read, written or reached.
    Unreachable(Diagnostic),
    /// The user has pressed Ctrl-C.
    Interrupted,
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    pub fn usage(message: impl Display) -> Self {
        Self::Usage(Diagnostic::new(message))
    }

    pub fn unreadable(name: &str, error: &io::Error) -> Self {
        Self::Unreachable(Diagnostic::new(format_args!("cannot read {name}: {error}")))
    }

    pub fn status(&self) -> u8 {
        match self {
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => 0,
            Self::Invalid(_) | Self::WrongAnswer => 1,
            Self::Grammar(_) | Self::Usage(_) => 2,
            Self::Unreachable(_) | Self::Output(_) => 3,
            // What a shell reports for a program that Ctrl-C has ended.
            Self::Interrupted => 130,
        }
    }
}

/// Only writes use `?` on an I/O error. A failed read is given its file's name first.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<Diagnostic> for Failure {
    fn from(error: Diagnostic) -> Self {
        Self::Invalid(error)
    }
}

impl From<castle::SolveError> for Failure {
    fn from(error: castle::SolveError) -> Self {
        Self::Invalid(Diagnostic::new(error))
    }
}
