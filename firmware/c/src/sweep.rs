//! The sweep, with a check of each row before it.

#![forbid(unsafe_code)]

use castle::{Cause, Side, Sink, Size, Solver, Sweep, Wall, Walls};

use crate::convert::{narrow, position};
#[expect(clippy::wildcard_imports, reason = "the statuses")]
use crate::*;

const _: () = assert!(Sweep::LIMIT.0.width as usize == CASTLE_SWEEP_MAX_SIDE);

/// What a `castle_sweep` holds. All zeros is a valid value, with no castle.
pub struct CheckedSweep {
    sweep: Sweep,
    /// The entries before the current cell belong to the row that is being checked, and the rest
    /// still belong to the row above.
    walls: [Walls; CASTLE_SWEEP_MAX_SIDE],
    width: u8,
    height: u8,
    rows: u8,
    /// The first error, which every later call repeats, and its cell.
    status: u8,
    fault: castle_answer,
}

impl CheckedSweep {
    /// Takes a zeroed sweep for a new castle.
    pub fn start(&mut self, width: usize, height: usize) -> Result<()> {
        let size = Size::new(narrow(width).into(), narrow(height).into());
        let refusal = if width == 0 || height == 0 { CASTLE_ZERO_SIZE } else { CASTLE_TOO_LARGE };
        self.sweep.start(size).map_err(|_| self.fail(refusal))?;
        [self.width, self.height] = [width, height].map(|side| side.try_into().unwrap_or(0));
        self.walls.fill(Walls::ALL);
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
        cells.and_then(|cells| self.check_and_sweep(cells)).map_err(|status| self.fail(status))
    }

    pub fn finish(&mut self, answer: &mut castle_answer) -> Result<()> {
        (answer.row, answer.column) = (self.fault.row, self.fault.column);
        answer.side = self.fault.side;
        self.width()?;
        answer.set(self.sweep.finish().or(Err(CASTLE_WRONG_ROW_COUNT))?);
        Ok(())
    }

    fn check_and_sweep(&mut self, cells: &[u8]) -> Result<()> {
        if self.rows == self.height {
            return Err(CASTLE_WRONG_ROW_COUNT);
        }
        self.rows += 1;
        self.check(cells).map_err(|cause| self.fault.blame(cause))?;
        let row = self.walls.get(..cells.len()).unwrap_or_default();
        self.sweep.push_row(row).or(Err(CASTLE_NO_CASTLE))
    }

    /// Stores a row's walls, or finds the fault that `castle_solve` would.
    fn check(&mut self, cells: &[u8]) -> core::result::Result<(), Cause> {
        let (row, mut west) = (self.rows, Walls::ALL);
        for (column, (north, &number)) in (1_u8..).zip(self.walls.iter_mut().zip(cells)) {
            let cell = || position(row.into(), column.into());
            let walls = Walls::from_bits(number).ok_or_else(|| Cause::CellTooLarge(cell()))?;
            let check = |side, is_border: bool, must_stand: bool| {
                let wall = || Wall { cell: cell(), side };
                match (walls.has(side), is_border) {
                    (stands, _) if stands == must_stand => Ok(()),
                    (_, true) => Err(Cause::OpenBorder(wall())),
                    (true, _) => Err(Cause::OneSidedWall(wall())),
                    (false, _) => Err(Cause::OneSidedWall(wall().flipped())),
                }
            };
            check(Side::West, column == 1, west.has(Side::East))?;
            check(Side::North, row == 1, north.has(Side::South))?;
            if column == self.width {
                check(Side::East, true, true)?;
            }
            if row == self.height {
                check(Side::South, true, true)?;
            }
            (west, *north) = (walls, walls);
        }
        Ok(())
    }

    fn fail(&mut self, status: castle_status) -> castle_status {
        self.status = status.try_into().unwrap_or(u8::MAX);
        status
    }
}
