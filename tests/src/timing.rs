//! What a castle costs on a board whose emulator counts cycles, at the true line rate.

use crate::board::{Board, Image};
use crate::emulator::Emulator;
use crate::shapes::Case;

/// One castle's load on the chip.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    /// The most bytes that have arrived and are not read yet.
    pub backlog: usize,
    /// Cycles out of sleep, from the castle's first byte to its reply.
    pub cycles: usize,
}

/// Runs castles through one boot, checks the answers, and returns each one's load and the peak stack.
pub fn measure(board: &Board, image: &Image, cases: &[Case]) -> (Vec<Load>, u64) {
    let mut emulator = Emulator::boot(board, image, &[]);
    let loads = cases.iter().map(|case| {
        emulator.request(&format!("watch {}", image.next_byte()));
        case.check(&emulator.ask(&case.text));
        let [backlog, cycles] = emulator.request("load")[..] else { panic!("it has two figures") };
        Load { backlog, cycles }
    });
    (loads.collect(), emulator.peak_stack())
}
