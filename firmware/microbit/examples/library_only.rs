//! Builds a plan and floods it, and does nothing else. The tests use it to measure the library's
//! flash size. `CASTLE_CALL` chooses another call at compile time: `flood_step`, `display` for an
//! error's text, or `nothing` for the baseline.
//!
//! The inputs are hidden from the optimiser, so none of the work is done at compile time.

#![no_std]
#![no_main]

use core::fmt::{self, Write};
use core::hint::black_box;

use castle::{Cause, Plan, Side, Size, Wall};
use nrf51_hal as _;
use static_cell::ConstStaticCell;

static PLAN: ConstStaticCell<Plan> = ConstStaticCell::new(Plan::new());
const CALL: Option<&str> = option_env!("CASTLE_CALL");

struct Discard;

impl Write for Discard {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box(text);
        Ok(())
    }
}

#[cortex_m_rt::entry]
fn main() -> ! {
    let plan = PLAN.take();
    loop {
        if CALL == Some("nothing") {
            black_box(&plan);
            continue;
        }
        if CALL == Some("display") {
            black_box(write!(Discard, "{}", black_box(Cause::NoCastle)).is_ok());
            continue;
        }
        black_box(plan.reset(black_box(Size::new(2, 1))).is_ok());
        black_box(plan.add_wall(black_box(Wall::new(1, 1, Side::East))).is_ok());
        if CALL == Some("flood_step") {
            if let Ok(Some(map)) = plan.flood_step() {
                black_box(map.answer());
            }
        } else if let Ok(map) = plan.flood() {
            black_box(map.answer());
        }
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::asm::udf()
}
