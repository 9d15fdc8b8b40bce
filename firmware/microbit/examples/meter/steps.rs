//! Counts the instructions in `flood_step`, for the tests and the benchmark. [`robot`] has the requests.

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
        let (mut steps, mut longest, mut total, mut answer) = (0, 0, 0, None);
        while black_box(answer).is_none() {
            meter.clear();
            answer = plan.flood_step().unwrap().map(|map| map.answer());
            let count = meter.instructions();
            (steps, longest, total) = (steps + 1, longest.max(count), total + count);
        }
        [steps, longest, total]
    })
}
