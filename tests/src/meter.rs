//! Counts the Cortex-M0 instructions in the library's calls, with the micro:bit's `instruction_meter`.

use castle::Wall;

use crate::board::MICROBIT;
use crate::emulator::Emulator;
use crate::grid::Grid;

/// The most instructions a cell that the flood may take, on any castle of 50×50.
pub const FLOOD_BUDGET: usize = 160;

/// The meter in QEMU, with one plan. Each method returns the instructions that its call took.
pub struct Meter(Emulator);

impl Meter {
    /// Starts the meter, and checks that it counts exactly.
    pub fn boot() -> Self {
        let image = MICROBIT.build_example("instruction_meter");
        let stack = MICROBIT.stack(&image);
        let mut meter =
            Self(Emulator::start(MICROBIT.runner, &image, stack, &["-icount", "shift=7"]));
        assert_eq!(meter.0.line(), "ready\n");
        assert_eq!(meter.ask(b"N"), 100);
        meter
    }

    /// Calls `load`.
    pub fn load(&mut self, grid: &Grid) -> usize {
        self.ask(&[&[b'L', byte(grid.width()), byte(grid.height())], &grid.0.concat()[..]].concat())
    }

    /// Calls `add_wall` or `remove_wall`.
    pub fn set_wall(&mut self, Wall { cell, side }: Wall, stands: bool) -> usize {
        self.ask(&[if stands { b'A' } else { b'R' }, byte(cell.row), byte(cell.column), side as u8])
    }

    /// Calls `flood`.
    pub fn flood(&mut self) -> usize {
        self.ask(b"F")
    }

    /// Copies `cells` to an array.
    pub fn save(&mut self) -> usize {
        self.ask(b"S")
    }

    fn ask(&mut self, request: &[u8]) -> usize {
        self.0.send(request);
        self.0.line().trim().parse().expect("the meter replies with a count")
    }
}

fn byte(value: impl TryInto<u8>) -> u8 {
    value.try_into().ok().expect("the castle is at most 50x50")
}
