//! Counts the instructions in each poll of `serve_async`, for the tests and the benchmark. This is a
//! separate program, because a second caller changes how the compiler inlines the reader.
//!
//! A request is `P` for a `Plan` or `S` for a `Sweep`, the [`Stream`]'s pace, the text's length in four
//! bytes, and the text. The reply is a line with the number of replies sent and the longest poll.

#![no_std]
#![no_main]

mod rig;
mod stream;
#[expect(dead_code, reason = "the meter polls")]
#[path = "../../src/uart.rs"]
mod uart;

use core::fmt::Write as _;
use core::hint::black_box;
use core::pin::pin;
use core::task::{Context, Waker};

use castle::protocol::Server;
use castle::{Plan, Solver, Sweep};
use embedded_hal_nb::serial::Write;
use static_cell::ConstStaticCell;

use crate::rig::{Meter, next};
use crate::stream::Stream;

/// The longest name of a board, 64 bytes, for which the manual states the longest poll.
const LONG_NAME: &str = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

static WITH_PLAN: ConstStaticCell<Server<Plan>> = ConstStaticCell::new(Server::new(Plan::new()));
static WITH_SWEEP: ConstStaticCell<Server<Sweep>> = ConstStaticCell::new(Server::new(Sweep::new()));

#[cortex_m_rt::entry]
fn main() -> ! {
    let (mut tx, meter) = rig::start();
    let tx: &mut dyn Write<Error = _> = &mut tx;
    let (with_plan, with_sweep) = (WITH_PLAN.take(), WITH_SWEEP.take());
    writeln!(tx, "ready").unwrap();
    loop {
        let (replies, longest) =
            if next() == b'P' { serve(with_plan, &meter) } else { serve(with_sweep, &meter) };
        writeln!(tx, "{replies} {longest}").unwrap();
    }
}

/// Serves the request's text, and returns the number of replies and the longest poll.
fn serve(server: &mut Server<impl Solver>, meter: &Meter) -> (u32, u32) {
    let stream = Stream::new(next());
    let mut text = (0..u32::from_le_bytes([(); 4].map(|()| next()))).map(|_| next());
    let mut uart = &stream;
    let mut task = pin!(server.serve_async(&mut uart, black_box(LONG_NAME)));
    let (mut context, mut longest, mut has_ended) = (Context::from_waker(Waker::noop()), 0, false);
    while !has_ended {
        stream.refill(&mut text);
        let count = meter.count(&mut || has_ended = task.as_mut().poll(&mut context).is_ready());
        longest = longest.max(count);
    }
    text.for_each(drop);
    (stream.replies(), longest)
}
