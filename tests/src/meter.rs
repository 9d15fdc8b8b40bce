//! Counts the Cortex-M0 instructions in the library's calls, with the micro:bit's `instruction_meter`.

use castle::Wall;

use crate::board::MICROBIT;
use crate::emulator::Emulator;
use crate::grid::Grid;

/// Makes each instruction take 128 ns of the emulated clock, so that a timer can count them.
pub const COUNTING: [&str; 2] = ["-icount", "shift=7"];

/// A whole flood in steps.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    /// How many steps it took.
    pub count: usize,
    /// The instructions in the longest step.
    pub longest: usize,
    /// The instructions in all of them.
    pub total: usize,
}

/// The meter in QEMU, with one plan. Each method returns the instructions that its call took.
pub struct Meter(Emulator);

impl Meter {
    /// Starts the meter, and checks that it counts exactly.
    pub fn boot() -> Self {
        let mut meter = Self(start("instruction_meter"));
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

    /// Calls `flood_step` until the map is whole.
    pub fn steps(&mut self) -> Steps {
        let [longest, count, total] = self.request(b"P");
        Steps { count, longest, total }
    }

    /// Passes a castle's text to a `Server<Plan>`, in calls of up to `chunk` bytes. The counts
    /// include the meter's loop, and leave out the byte that ends the castle, which floods it.
    pub fn read(&mut self, text: &str, chunk: u8) -> Vec<usize> {
        let mut receive =
            |text: &[u8]| self.request::<2>(&[&[b'T', byte(text.len())], text].concat());
        let (cells, end) = text.as_bytes().split_at(text.trim_end().len());
        let counts = cells.chunks(chunk.into()).map(|chunk| receive(chunk)[1]).collect();
        assert_eq!(receive(end)[0], 1, "the server answers");
        counts
    }

    /// Copies `cells` to an array.
    pub fn save(&mut self) -> usize {
        self.ask(b"S")
    }

    fn ask(&mut self, request: &[u8]) -> usize {
        let [count] = self.request(request);
        count
    }

    fn request<const N: usize>(&mut self, request: &[u8]) -> [usize; N] {
        figures(&mut self.0, request)
    }
}

/// Starts one of the micro:bit's meters.
pub(crate) fn start(example: &str) -> Emulator {
    let image = MICROBIT.build_example(example);
    let mut qemu = Emulator::start(MICROBIT.runner, &image, MICROBIT.stack(&image), &COUNTING);
    assert_eq!(qemu.line(), "ready\n");
    qemu
}

/// Sends a request to a meter, and returns the figures in its reply.
pub(crate) fn figures<const N: usize>(meter: &mut Emulator, request: &[u8]) -> [usize; N] {
    meter.send(request);
    let reply = meter.line();
    let mut figures = reply.split_whitespace().map_while(|figure| figure.parse().ok());
    [(); N].map(|()| figures.next().expect("the meter replies with counts"))
}

fn byte(value: impl TryInto<u8>) -> u8 {
    value.try_into().ok().expect("it fits a byte")
}
