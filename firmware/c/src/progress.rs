//! The progress of `castle_solve_step`, which follows the cells in the caller's memory.

#![forbid(unsafe_code)]

use castle::{Answer, SlicePlan};

use crate::CASTLE_PROGRESS_WORDS;

/// The flood's own words and a checksum, so that damage causes a restart and not a wrong answer.
#[repr(C)]
pub struct Progress {
    flood: [u16; CASTLE_PROGRESS_WORDS - 1],
    checksum: u16,
}

impl Progress {
    /// Its checksum is wrong on purpose, so the next step starts from the beginning.
    pub const NONE: Self = Self { flood: [0; CASTLE_PROGRESS_WORDS - 1], checksum: 0 };

    /// Takes one step, and returns the answer if the flood is over.
    pub fn step(&mut self, plan: &mut SlicePlan<'_>) -> Option<Answer> {
        if self.checksum != self.expected_checksum() {
            *self = Self::NONE;
        }
        let Ok(answer) = plan.resume_flood(&mut self.flood) else {
            *self = Self::NONE;
            return None;
        };
        self.checksum = self.expected_checksum();
        answer
    }

    /// The factor is odd, so a change to any one word changes the result. The protocol's CRC would
    /// make a step exceed the documented 8,000 instructions.
    fn expected_checksum(&self) -> u16 {
        self.flood.iter().fold(1, |sum: u16, &word| sum.wrapping_add(word).wrapping_mul(0x9E37))
    }
}
