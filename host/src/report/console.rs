//! Standard output for results, and standard error for everything else.

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};
use std::rc::Rc;

use annotate_snippets::Level;

use super::diagnostic::{Diagnostic, Remark};
use super::failure::Failure;

pub struct Console {
    pub out: Output,
    err: Box<dyn Write>,
}

/// Buffered standard output. Clones share the buffer.
#[derive(Clone)]
pub struct Output(Rc<RefCell<BufWriter<Box<dyn Write>>>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}

impl Console {
    pub fn new(out: impl Write + 'static, err: impl Write + 'static) -> Self {
        let buffer = BufWriter::with_capacity(1 << 16, Box::new(out) as Box<dyn Write>);
        Self { out: Output(Rc::new(RefCell::new(buffer))), err: Box::new(err) }
    }

    pub fn standard() -> Self {
        Self::new(io::stdout(), anstream::stderr())
    }

    /// What to call before waiting for input or a board, so that no answer is held back.
    pub fn before_waiting(&self) -> impl FnMut() -> Result<(), Failure> + use<> {
        let mut out = self.out.clone();
        move || Ok(out.flush()?)
    }

    pub fn show(&mut self, remarks: impl IntoIterator<Item = Remark>) {
        for remark in remarks {
            match remark {
                Remark::Note(note) => self.report(Level::NOTE, &note),
                Remark::Warning(warning) => self.report(Level::WARNING, &warning),
            }
        }
    }

    /// Flushes, reports a failure, and returns the exit status.
    pub fn conclude(mut self, result: Result<(), Failure>) -> u8 {
        let failure = match (result, self.out.flush().map_err(Failure::Output)) {
            (Ok(()), Ok(())) => return 0,
            // Lost output is the more serious failure, unless it is only a closed pipe.
            (Err(_), Err(lost)) if lost.status() != 0 => lost,
            (Err(failure), _) | (Ok(()), Err(failure)) => failure,
        };
        match &failure {
            Failure::Invalid(error) | Failure::Usage(error) | Failure::Unreachable(error) => {
                self.report(Level::ERROR, error);
            }
            Failure::Grammar(error) => drop(error.print()),
            Failure::Output(error) if failure.status() != 0 => {
                let error = Diagnostic::new(format_args!("cannot write the output: {error}"));
                self.report(Level::ERROR, &error);
            }
            Failure::Output(_) | Failure::WrongAnswer | Failure::Interrupted => {}
        }
        failure.status()
    }

    fn report(&mut self, level: Level<'_>, diagnostic: &Diagnostic) {
        // `conclude` will report a failed flush. If standard error fails, there is nowhere to say so.
        let _ = self.out.flush();
        let _ = writeln!(self.err, "{}", diagnostic.render(level));
    }
}
