//! Counts the instructions in the library's calls other than the flood, for the tests and the benchmark.
//!
//! A request is a letter and its arguments, a byte each. The reply is the count, on a line.
//!
//! | Request | Call |
//! |---|---|
//! | `L`, width, height, cells | `load` |
//! | `A`, row, column, side's value | `add_wall` |
//! | `S` | `cells`, copied to an array |
//! | `T`, length, text | `Server::receive` for each byte. 1 or 0 precedes the count: whether it answered |
//! | `N` | 100 `nop`s, to check the meter |

#![no_std]
#![no_main]

mod rig;
#[expect(dead_code, reason = "the meter polls")]
#[path = "../../src/uart.rs"]
mod uart;

use core::fmt::Write as _;
use core::hint::black_box;

use castle::protocol::{Reply, Server};
use castle::{Plan, Side, Size, Wall};
use embedded_hal_nb::serial::Write;
use static_cell::ConstStaticCell;

use crate::rig::next;

static PLAN: ConstStaticCell<Plan> = ConstStaticCell::new(Plan::new());
static SERVER: ConstStaticCell<Server<Plan>> = ConstStaticCell::new(Server::new(Plan::new()));

#[cortex_m_rt::entry]
fn main() -> ! {
    let (mut tx, meter) = rig::start();
    let tx: &mut dyn Write<Error = _> = &mut tx;

    let (plan, server, mut cells) = (PLAN.take(), SERVER.take(), [0; 2500]);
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
            b'A' => {
                let (row, column, side) = (next(), next(), next());
                let side = Side::ALL[side.trailing_zeros() as usize];
                let wall = Wall::new(row.into(), column.into(), side);
                meter.count(&mut || plan.add_wall(wall).unwrap())
            }
            b'T' => {
                let text = &mut cells[..next().into()];
                text.fill_with(next);
                let mut has_answered = false;
                let count = meter.count(&mut || has_answered = receive(server, text));
                write!(tx, "{} ", u8::from(has_answered)).unwrap();
                count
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

/// Returns whether `text` has ended a castle, which is then answered.
fn receive(server: &mut Server<Plan>, text: &[u8]) -> bool {
    for &byte in text {
        if let Some(reply) = server.receive(byte) {
            return matches!(black_box(reply), Reply::Solved(..));
        }
    }
    false
}
