//! Counts the instructions in `flood`, for the tests and the benchmark. [`robot`] has the requests.

#![no_std]
#![no_main]

mod rig;
mod robot;
#[expect(dead_code, reason = "the meter polls")]
#[path = "../../src/uart.rs"]
mod uart;

use core::hint::black_box;

#[cortex_m_rt::entry]
fn main() -> ! {
    robot::serve(|plan, meter| {
        meter.clear();
        black_box(plan.flood().unwrap().answer());
        let count = meter.instructions();
        [1, count, count]
    })
}
