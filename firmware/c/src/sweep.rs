//! The sweep, which remembers its first error so that C need only check the last call.

#![forbid(unsafe_code)]

use castle::{Sink, Solver, Sweep};

use crate::convert::size;
#[expect(clippy::wildcard_imports, reason = "the statuses")]
use crate::*;

const _: () = assert!(Sweep::LIMIT.0.width as usize == CASTLE_SWEEP_MAX_SIDE);

/// What a `castle_sweep` holds. All zeros is a valid value, with no castle.
pub struct SweepState {
    sweep: Sweep,
    width: u8,
    /// The first error, which every later call repeats, and its cell.
    status: u8,
    fault: castle_answer,
}

impl SweepState {
    /// Takes a zeroed sweep for a new castle.
    pub fn start(&mut self, width: usize, height: usize) -> Result<()> {
        let refusal = if width == 0 || height == 0 { CASTLE_ZERO_SIZE } else { CASTLE_TOO_LARGE };
        self.sweep.start(size(width, height)).map_err(|_| self.fail(refusal))?;
        self.width = width.try_into().unwrap_or(0);
        Ok(())
    }

    /// The number of cells that the next row must have.
    pub fn width(&self) -> Result<usize> {
        match (self.status, self.width) {
            (0, 0) => Err(CASTLE_NO_CASTLE),
            (0, width) => Ok(width.into()),
            (status, _) => Err(status.into()),
        }
    }

    /// Takes [`width`](Self::width) cells.
    pub fn add_row(&mut self, cells: Result<&[u8]>) -> Result<()> {
        let push = |cells| self.sweep.push_numbers(cells).map_err(|error| self.fault.blame(error));
        cells.and_then(push).map_err(|status| self.fail(status))
    }

    pub fn finish(&mut self, answer: &mut castle_answer) -> Result<()> {
        (answer.row, answer.column) = (self.fault.row, self.fault.column);
        answer.side = self.fault.side;
        self.width()?;
        answer.set(self.sweep.finish().or(Err(CASTLE_WRONG_ROW_COUNT))?);
        Ok(())
    }

    fn fail(&mut self, status: castle_status) -> castle_status {
        self.status = status.try_into().unwrap_or(u8::MAX);
        status
    }
}
