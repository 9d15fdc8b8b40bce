//! What the meters share: the UART, and a timer that counts instructions.
//!
//! They run only in QEMU with `-icount shift=7`, where each instruction takes 128 ns of the timer.

use core::hint::black_box;
use core::sync::atomic::Ordering::SeqCst;
use core::sync::atomic::compiler_fence;

use embedded_hal_nb::nb::block;
use embedded_hal_nb::serial::Read;
use nrf51_hal::gpio::{Level, p0};
use nrf51_hal::pac::{Peripherals, TIMER0};

use crate::uart::{Rx, Tx};

pub fn start() -> (Tx, Meter) {
    let chip = Peripherals::take().unwrap();
    let pins = p0::Parts::new(chip.GPIO);
    let tx_pin = pins.p0_24.into_push_pull_output(Level::High).degrade();
    let tx = Tx::start(chip.UART0, &tx_pin, &pins.p0_25.into_floating_input().degrade());
    (tx, Meter::start(chip.TIMER0))
}

/// The next byte of the request.
pub fn next() -> u8 {
    block!(Rx.read()).unwrap()
}

pub struct Meter {
    timer: TIMER0,
    /// The count for a call that does nothing.
    overhead: u32,
}

impl Meter {
    fn start(timer: TIMER0) -> Self {
        timer.bitmode.write(|w| w.bitmode()._32bit());
        // SAFETY: a prescaler of 0 is 16 MHz, and writing 1 starts a task.
        unsafe {
            timer.prescaler.write(|w| w.bits(0));
            timer.tasks_start.write(|w| w.bits(1));
        }
        let mut meter = Self { timer, overhead: 0 };
        meter.overhead = meter.count(&mut || {});
        meter
    }

    #[inline(never)] // So that the overhead is the same for every call.
    pub fn count(&self, call: &mut dyn FnMut()) -> u32 {
        self.clear();
        black_box(call)();
        self.instructions() - self.overhead
    }

    pub fn clear(&self) {
        // SAFETY: writing 1 starts a task.
        self.timer.tasks_clear.write(|w| unsafe { w.bits(1) });
        compiler_fence(SeqCst);
    }

    /// The instructions since `clear`, with the few that the timer itself takes.
    pub fn instructions(&self) -> u32 {
        compiler_fence(SeqCst);
        // SAFETY: writing 1 starts a task.
        self.timer.tasks_capture[0].write(|w| unsafe { w.bits(1) });
        // A tick is 62.5 ns.
        (self.timer.cc[0].read().bits() * 125).div_ceil(256)
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::asm::udf()
}
