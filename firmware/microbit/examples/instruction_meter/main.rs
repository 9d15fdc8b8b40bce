//! Counts the instructions in the library's calls, for the tests and the benchmark.
//!
//! It runs only in QEMU with `-icount shift=7`, where each instruction takes 128 ns of the timer.
//! A request is a letter and its arguments, a byte each. The reply is the count, on a line.
//!
//! | Request | Call |
//! |---|---|
//! | `L`, width, height, cells | `load` |
//! | `A` or `R`, row, column, side's value | `add_wall` or `remove_wall` |
//! | `F` | `flood` |
//! | `P` | `flood_step`, to the end. The longest step and the number of steps precede the count |
//! | `S` | `cells`, copied to an array |
//! | `T`, length, text | `Server::receive` for each byte. 1 or 0 precedes the count: whether it answered |
//! | `Y`, solver, pace, length in four bytes, text | `serve_async` on a [`Stream`]. The number of replies precedes the count, which is for the longest poll |
//! | `N` | 100 `nop`s, to check the meter |

#![no_std]
#![no_main]

mod stream;
#[expect(dead_code, reason = "the meter polls")]
#[path = "../../src/uart.rs"]
mod uart;

use core::fmt::Write as _;
use core::hint::black_box;
use core::pin::pin;
use core::task::{Context, Waker};

use castle::protocol::{Reply, Server};
use castle::{Plan, Side, Size, Solver, Sweep, Wall};
use embedded_hal_nb::nb::block;
use embedded_hal_nb::serial::{Read, Write};
use nrf51_hal::gpio::{Level, p0};
use nrf51_hal::pac::{Peripherals, TIMER0};
use static_cell::ConstStaticCell;

use crate::stream::Stream;
use crate::uart::{Rx, Tx};

/// The longest name of a board, 64 bytes, for which the manual states the longest poll.
const LONG_NAME: &str = "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef";

static PLAN: ConstStaticCell<Plan> = ConstStaticCell::new(Plan::new());
static SERVER: ConstStaticCell<Server<Plan>> = ConstStaticCell::new(Server::new(Plan::new()));
static SWEEP_SERVER: ConstStaticCell<Server<Sweep>> =
    ConstStaticCell::new(Server::new(Sweep::new()));

#[cortex_m_rt::entry]
fn main() -> ! {
    let chip = Peripherals::take().unwrap();
    let pins = p0::Parts::new(chip.GPIO);
    let tx_pin = pins.p0_24.into_push_pull_output(Level::High).degrade();
    let mut tx = Tx::start(chip.UART0, &tx_pin, &pins.p0_25.into_floating_input().degrade());
    let tx: &mut dyn Write<Error = _> = &mut tx;
    let meter = Meter::start(chip.TIMER0);

    let (plan, server, mut cells) = (PLAN.take(), SERVER.take(), [0; 2500]);
    let sweep_server = SWEEP_SERVER.take();
    writeln!(tx, "ready").unwrap();
    loop {
        let (plan, server, cells) = black_box((&mut *plan, &mut *server, &mut cells));
        let count = match next() {
            b'L' => {
                let size = Size::new(next().into(), next().into());
                let cells = &mut cells[..(size.width * size.height) as usize];
                cells.fill_with(next);
                meter.count(&mut || plan.load(size, cells).unwrap())
            }
            request @ (b'A' | b'R') => {
                let (row, column, side) = (next(), next(), next());
                let side = Side::ALL[side.trailing_zeros() as usize];
                let wall = Wall::new(row.into(), column.into(), side);
                let change = if request == b'A' { Plan::add_wall } else { Plan::remove_wall };
                meter.count(&mut || change(plan, wall).unwrap())
            }
            b'F' => meter.count(&mut || _ = black_box(plan.flood().unwrap())),
            b'P' => {
                let (mut total, mut longest, mut steps, mut is_whole) = (0, 0, 0, false);
                while !is_whole {
                    let count =
                        meter.count(&mut || is_whole = plan.flood_step().unwrap().is_some());
                    (total, longest, steps) = (total + count, longest.max(count), steps + 1);
                }
                write!(tx, "{longest} {steps} ").unwrap();
                total
            }
            b'T' => {
                let text = &mut cells[..next().into()];
                text.fill_with(next);
                let mut has_answered = false;
                let count = meter.count(&mut || has_answered = receive(server, text));
                write!(tx, "{} ", u8::from(has_answered)).unwrap();
                count
            }
            b'Y' => {
                let (replies, longest) = match next() {
                    b'P' => serve(server, &meter),
                    _ => serve(sweep_server, &meter),
                };
                write!(tx, "{replies} ").unwrap();
                longest
            }
            b'S' => meter.count(&mut || {
                for (saved, walls) in cells.iter_mut().zip(plan.cells()) {
                    *saved = walls.into();
                }
            }),
            // SAFETY: `nop` does nothing.
            _ => meter.count(&mut || unsafe { core::arch::asm!(".rept 100", "nop", ".endr") }),
        };
        writeln!(tx, "{count}").unwrap();
    }
}

/// The next byte of the request.
fn next() -> u8 {
    block!(Rx.read()).unwrap()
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
    (stream.flushes(), longest)
}

/// Returns whether `text` has ended a castle, which is then answered.
fn receive(server: &mut Server<Plan>, text: &[u8]) -> bool {
    for &byte in text {
        if let Some(reply) = server.receive(byte) {
            return matches!(black_box(reply), Reply::Solved(..));
        }
    }
    false
}

struct Meter {
    timer: TIMER0,
    /// The count for a call that does nothing.
    overhead: u32,
}

impl Meter {
    fn start(timer: TIMER0) -> Self {
        timer.bitmode.write(|w| w.bitmode()._32bit());
        // SAFETY: a prescaler of 0 is 16 MHz, and 1 triggers a task.
        unsafe {
            timer.prescaler.write(|w| w.bits(0));
            timer.tasks_start.write(|w| w.bits(1));
        }
        let mut meter = Self { timer, overhead: 0 };
        meter.overhead = meter.count(&mut || {});
        meter
    }

    #[inline(never)] // So that the overhead is the same for every call.
    fn count(&self, call: &mut dyn FnMut()) -> u32 {
        // SAFETY: 1 triggers a task.
        self.timer.tasks_clear.write(|w| unsafe { w.bits(1) });
        black_box(call)();
        // SAFETY: as above.
        self.timer.tasks_capture[0].write(|w| unsafe { w.bits(1) });
        // A tick is 62.5 ns.
        (self.timer.cc[0].read().bits() * 125).div_ceil(256) - self.overhead
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::asm::udf()
}
