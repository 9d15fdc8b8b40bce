//! The board's end of the serial protocol, as a state machine that owns no I/O.
//!
//! Pass each received byte to a [`Server`], and send each [`Reply`] that it returns. With the
//! feature `embedded-io` or `embedded-io-async`, its `serve` methods do that for you.
//!
//! ```
//! use castle::Plan;
//! use castle::protocol::Server;
//!
//! let mut server = Server::<Plan>::new(Plan::new());
//! let mut sent = Vec::new();
//! for &byte in b"2 1\n15 15\n" {
//!     if let Some(reply) = server.receive(byte) {
//!         reply.write("demo", |byte| sent.push(byte));
//!     }
//! }
//! assert!(sent.starts_with(b"2\r\n1\r\n2\r\n1 1 E\r\n# ok "));
//! ```

mod checksum;
mod reply;
#[cfg(feature = "embedded-io")]
mod serve;
#[cfg(feature = "embedded-io-async")]
mod serve_async;
#[cfg(any(feature = "embedded-io", feature = "embedded-io-async"))]
mod stream;
mod template;

pub use self::checksum::Checksum;
pub use self::reply::Reply;
use crate::reader::Step;
use crate::{Answer, CheckedRow, HeaderOrder, ReaderOf, Sink, Size, SolveError, Solver, Walls};

/// Ctrl-C. Like `!`, it drops the castle in progress and asks for the *banner*: the line that a
/// board sends when it is ready, such as `# castle 0.1.0 pico 50x50`.
pub const RESTART: u8 = 0x03;

/// NUL. Pass it to the server in place of bytes that the UART lost or damaged. It is ignored
/// between castles, where plugging in a cable can cause it. Inside a castle it is an error.
pub const LINE_ERROR: u8 = 0x00;

/// What a [`Server`] is doing.
///
/// The server knows only what the UART's `flush` tells it, and a reply may still be in the hardware
/// after that. Before you stop the clocks, see "Sleep" in the manual's `docs/firmware.md`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Status {
    /// Waiting for a castle, with nothing left to write or flush.
    Idle,
    /// Inside a castle. With the async calls, this lasts while the castle is solved, and it also
    /// covers any reply or banner until its last byte is flushed.
    ///
    /// One stray digit begins a castle too, and the server has no clock. So a device on a battery
    /// should call [`restart`](Server::restart) after a timeout.
    Reading,
    /// Ignoring input after an error, until a restart, with nothing left to write or flush.
    Failed,
}

/// Reads castles from a serial line into a solver. The solver may be up to `W` cells wide.
#[derive(Debug)]
pub struct Server<S, const W: usize = 50> {
    reader: ReaderOf<W>,
    summed: Summed<S>,
    #[cfg(any(feature = "embedded-io", feature = "embedded-io-async"))]
    failed_reads: stream::FailedReads,
    #[cfg(feature = "embedded-io-async")]
    schedule: serve_async::Schedule,
}

/// What a server has to do next.
#[derive(Clone, Copy, Debug)]
#[repr(u8)] // So that `Read` is zero, and a new server is all zeros.
enum Task {
    Read,
    /// A castle is complete, and the solver has yet to answer it.
    Solve,
    Send(Reply),
}

impl<S: Solver, const W: usize> Server<S, W> {
    /// A server that waits for a castle. Call this in a `static`, to keep the solver off the stack.
    pub const fn new(solver: S) -> Self {
        const {
            let Size { width, height } = S::LIMIT.0;
            assert!(width as u64 <= W as u64, "the server is narrower than its solver");
            assert!(width <= 255 && height <= 255, "the checksum has one byte for a dimension");
        }
        Self {
            reader: ReaderOf::new(),
            summed: Summed { checksum: Checksum::new(), solver },
            #[cfg(any(feature = "embedded-io", feature = "embedded-io-async"))]
            failed_reads: stream::FailedReads::NONE,
            #[cfg(feature = "embedded-io-async")]
            schedule: serve_async::Schedule::NEW,
        }
    }

    /// Drops the castle in progress. Send the banner that this returns once at start-up.
    pub fn restart(&mut self) -> Reply {
        #[cfg(feature = "embedded-io-async")]
        self.schedule.cancel_task();
        self.reader.reset(HeaderOrder::WidthFirst);
        Reply::Banner(S::LIMIT)
    }

    /// Takes one byte from the line. The byte that completes a castle also runs the solver's
    /// `finish`, so that call takes much longer than the others.
    pub fn receive(&mut self, byte: u8) -> Option<Reply> {
        if self.reader.take_quiet(byte) { None } else { self.receive_other(byte) }
    }

    /// What the server is doing, for example to show on an LED.
    pub fn status(&self) -> Status {
        #[cfg(feature = "embedded-io-async")]
        if self.schedule.owes_reply() {
            return Status::Reading;
        }
        if self.reader.is_halted() {
            Status::Failed
        } else if self.reader.in_castle() {
            Status::Reading
        } else {
            Status::Idle
        }
    }

    /// The solver. After a [`Reply::Solved`], a [`Plan`](crate::Plan)'s
    /// [`room_map`](crate::PlanIn::room_map) shows that castle until the next header arrives.
    pub fn solver(&self) -> &S {
        &self.summed.solver
    }

    /// The solver, for example to add walls to a map that the server has received. The next header
    /// replaces that map.
    ///
    /// Returns `None` while the [`status`](Self::status) is [`Reading`](Status::Reading), because
    /// the server may then be using the solver.
    pub fn solver_mut(&mut self) -> Option<&mut S> {
        (self.status() != Status::Reading).then_some(&mut self.summed.solver)
    }

    // Inlining would add 60 bytes to the caller's stack frame, and exceed the Uno's RAM budget.
    #[inline(never)]
    fn receive_other(&mut self, byte: u8) -> Option<Reply> {
        #[cfg(feature = "embedded-io-async")]
        self.schedule.cancel_task();
        match self.take_other(byte) {
            Task::Read => None,
            Task::Solve => {
                let result = self.summed.solver.finish();
                Some(self.reply_to(result))
            }
            Task::Send(reply) => Some(reply),
        }
    }

    /// Takes a byte that the reader's `take_quiet` did not.
    fn take_other(&mut self, byte: u8) -> Task {
        let step = match byte {
            RESTART | b'!' => return Task::Send(self.restart()),
            _ if self.reader.is_halted() => Step::Nothing,
            // Checked here, since the reader would skip it in a comment.
            LINE_ERROR if self.reader.in_castle() => self.reader.halt_at_stray(byte),
            LINE_ERROR => Step::Nothing,
            _ => self.reader.step(byte, &mut self.summed),
        };
        match step {
            Step::Castle => {
                self.reader.restart_line_count();
                Task::Solve
            }
            Step::Halted => Task::Send(Reply::Failed(self.reader.error())),
            Step::Nothing | Step::Title | Step::Header => Task::Read,
        }
    }

    fn reply_to(&mut self, result: Result<Answer, SolveError>) -> Reply {
        match result {
            Ok(answer) => Reply::Solved(answer, self.summed.checksum),
            Err(error) => {
                self.reader.refuse(error);
                Reply::Failed(self.reader.error())
            }
        }
    }
}

/// A solver, and the checksum of its input.
#[derive(Debug)]
struct Summed<S> {
    checksum: Checksum,
    solver: S,
}

impl<S: Sink> Sink for Summed<S> {
    fn start(&mut self, size: Size) -> Result<(), SolveError> {
        self.checksum = Checksum::of_size(size);
        self.solver.start(size)
    }

    fn push_row(&mut self, row: &[Walls]) -> Result<(), SolveError> {
        self.checksum.add_cells(row);
        self.solver.push_row(row)
    }

    fn push_checked(&mut self, row: CheckedRow<'_>) -> Result<(), SolveError> {
        self.checksum.add_cells(row.cells());
        self.solver.push_checked(row)
    }
}
