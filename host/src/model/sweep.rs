//! The command's one sweep.

use std::sync::{Mutex, MutexGuard, PoisonError};

use castle::{Limit, SweepOf, Wide};

pub type Sweep = SweepOf<100_000, { Limit::CELLS as usize }, Wide>;

pub fn sweep() -> MutexGuard<'static, Sweep> {
    // This static is all zeros, so its pages take no memory until rows are written to them.
    static SWEEP: Mutex<Sweep> = Mutex::new(Sweep::new());
    SWEEP.lock().unwrap_or_else(PoisonError::into_inner)
}
