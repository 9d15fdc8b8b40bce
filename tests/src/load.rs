//! What castles cost on a board: stack and, where the emulator has a clock, cycles and backlog.

use crate::board::{Board, Image, Runner};
use crate::emulator::Emulator;
use crate::shapes::Case;

/// One castle's load on the chip, at the true line rate.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    /// The most bytes that have arrived and are not processed yet.
    pub backlog: usize,
    /// Cycles out of sleep, from the castle's first byte to its reply.
    pub cycles: usize,
}

/// Runs castles through one boot, checks the answers, and returns each one's load and the peak
/// stack. QEMU has no timing, so it yields no loads.
pub fn measure(board: &Board, image: &Image, cases: &[Case]) -> (Vec<Load>, u64) {
    let (mut emulator, mut loads) = (Emulator::boot(board, image, &[]), Vec::new());
    for case in cases {
        if let Runner::Qemu(_) = board.runner {
            case.check(&emulator.ask(&case.text));
            continue;
        }
        emulator.request("watch");
        case.check(&emulator.ask(&case.text));
        let [backlog, cycles] = emulator.request("load")[..] else { panic!("it has two figures") };
        loads.push(Load { backlog, cycles });
    }
    (loads, emulator.peak_stack())
}
