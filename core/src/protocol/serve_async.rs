//! Serves the protocol on an `embedded-io-async` stream, and shares the executor with other tasks.
//!
//! A stream that is always ready never yields, so the server must. In one turn it does only one of
//! these: a few reads, one step of the flood, or one write.

use core::future::poll_fn;
use core::mem;
use core::task::Poll;

use embedded_io_async::{Read, Write};

use super::stream::next_part;
use super::{Reply, Server, Task};
use crate::Solver;

/// This many reads take about as long as one step of the flood.
const READS_PER_TURN: u8 = 32;

/// The async server's progress. It is in the server and not in the future, so that it survives if
/// the future is dropped.
#[derive(Debug)]
pub(super) struct Schedule {
    task: Task,
    /// How many bytes of the reply in `task` the stream has taken.
    sent: usize,
    /// Whether the stream has been flushed since the reply began, and since the latest write.
    is_flushed: bool,
    /// How many more reads fit in this turn. At 0, the server yields before it does anything else.
    reads_left: u8,
}

impl Schedule {
    pub const NEW: Self = Self { task: Task::Read, sent: 0, is_flushed: false, reads_left: 0 };

    /// Whether a castle has yet to be solved, or a reply to be sent.
    pub fn owes_reply(&self) -> bool {
        !matches!(self.task, Task::Read)
    }

    /// Forgets the work that a dropped future has left, because the server has moved on without it.
    pub fn cancel_task(&mut self) {
        self.task = Task::Read;
    }

    /// Ends this turn, and names the task for the next one.
    fn in_next_turn(&mut self, task: Task) {
        *self = Self { task, ..Self::NEW };
    }
}

impl<S: Solver, const W: usize> Server<S, W> {
    /// Sends the banner, and then calls [`serve_next_async`](Self::serve_next_async) until the
    /// stream ends. It needs the feature `embedded-io-async`.
    ///
    /// Each call restarts the server, and drops any castle in progress. In a `select` or under a timeout,
    /// use [`queue_banner`](Self::queue_banner) and `serve_next_async`.
    ///
    /// # Errors
    ///
    /// As for `serve_next_async`.
    pub async fn serve_async<U: Read + Write>(
        &mut self,
        uart: &mut U,
        board: &str,
    ) -> Result<(), U::Error> {
        self.queue_banner();
        while self.serve_next_async(uart, board).await?.is_some() {}
        Ok(())
    }

    /// [Restarts](Self::restart) the server, and leaves its banner for the next
    /// [`serve_next_async`](Self::serve_next_async) to send. Call it once at start-up.
    /// It needs the feature `embedded-io-async`.
    pub fn queue_banner(&mut self) {
        let banner = self.restart();
        self.schedule.in_next_turn(Task::Send(banner));
    }

    /// Reads until a reply is due, sends and flushes that reply, and returns it. It sends a banner
    /// only if the client asks for one, or after [`queue_banner`](Self::queue_banner). `board` is the
    /// board's name for the banner. It needs the feature `embedded-io-async`.
    ///
    /// It flushes before each write, and a write has at most 16 bytes. So with a transmit buffer of
    /// that size, it never waits in `write` for room.
    ///
    /// Returns `None` at the end of the stream: when a read returns no bytes, or a write takes none.
    /// A failed read counts as [lost bytes](super::LINE_ERROR), and reading continues.
    ///
    /// It yields regularly, even if the stream is always ready or always fails, and floods a
    /// [`Plan`](crate::Plan) in steps. Any other solver finishes in one call.
    ///
    /// # Cancel safety
    ///
    /// The future may be dropped at any await, as in a `select` or under a timeout. If the stream's own
    /// calls are cancel-safe, nothing is lost or repeated: the next call continues with the same castle,
    /// or sends the rest of the reply and returns it. [`restart`](Self::restart) discards that reply, and
    /// so does reading on with [`receive`](Self::receive) or a blocking call.
    ///
    /// # Errors
    ///
    /// If a write or a flush fails, which discards the rest of the reply, or if 256 reads in a row fail.
    pub async fn serve_next_async<U: Read + Write>(
        &mut self,
        uart: &mut U,
        board: &str,
    ) -> Result<Option<Reply>, U::Error> {
        // No reply is due inside a castle, so one that is left is from before `receive` began that castle.
        // Cancelling it there for every digit would make parsing 10% slower on a Cortex-M0.
        if self.reader.in_castle() && !self.reader.is_halted() {
            self.schedule.cancel_task();
        }
        loop {
            if self.schedule.reads_left == 0 {
                self.schedule.reads_left = READS_PER_TURN;
                yield_now().await;
            }
            match self.schedule.task {
                Task::Read => {
                    let mut buffer = [0];
                    let result = uart.read(&mut buffer).await;
                    self.schedule.reads_left = self.schedule.reads_left.saturating_sub(1);
                    match self.failed_reads.filter(result, buffer)? {
                        Some(byte) => self.take_without_solving(byte),
                        None => return Ok(None),
                    }
                }
                Task::Solve => self.solve_one_step(),
                // If embassy-stm32's `write` finds too little room, it never wakes the task.
                Task::Send(_) if !self.schedule.is_flushed => {
                    uart.flush().await.inspect_err(|_| self.schedule.in_next_turn(Task::Read))?;
                    self.schedule.is_flushed = true;
                }
                Task::Send(reply) => {
                    let part = next_part(&reply, board, self.schedule.sent);
                    let outcome = if part.is_empty() {
                        Ok(Some(reply))
                    } else {
                        match uart.write(&part).await {
                            Ok(count @ 1..) => {
                                self.schedule.sent += count;
                                self.schedule.is_flushed = false;
                                self.schedule.reads_left = 0;
                                continue;
                            }
                            failed => failed.map(|_| None),
                        }
                    };
                    self.schedule.in_next_turn(Task::Read);
                    return outcome;
                }
            }
        }
    }

    fn take_without_solving(&mut self, byte: u8) {
        if !self.reader.take_quiet(byte)
            && let task @ (Task::Solve | Task::Send(_)) = self.take_other(byte)
        {
            self.schedule.in_next_turn(task);
        }
    }

    fn solve_one_step(&mut self) {
        let task = match self.summed.solver.finish_step().transpose() {
            Some(result) => Task::Send(self.reply_to(result)),
            None => Task::Solve,
        };
        self.schedule.in_next_turn(task);
    }
}

/// Lets the executor run its other tasks, and asks it to poll this one again.
async fn yield_now() {
    let mut has_yielded = false;
    poll_fn(|context| {
        if mem::replace(&mut has_yielded, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await;
}
