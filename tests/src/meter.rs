//! Counts the Cortex-M0 instructions in the library's calls, with the micro:bit's meters.

use castle::{Side, Wall};

use crate::board::MICROBIT;
use crate::emulator::Emulator;
use crate::grid::Grid;

/// Makes each instruction take 128 ns of the emulated clock, so that a timer can count them.
pub const COUNTING: [&str; 2] = ["-icount", "shift=7"];

/// A whole flood. `flood` takes one step.
#[derive(Clone, Copy, Debug)]
pub struct Steps {
    /// How many steps it took.
    pub count: usize,
    /// The instructions in the longest step.
    pub longest: usize,
    /// The instructions in all of them.
    pub total: usize,
}

/// A program in QEMU that calls only `reset`, `add_wall` and one way to flood.
pub struct FloodMeter(Emulator);

impl FloodMeter {
    /// The program that calls `flood`.
    pub fn in_one_call() -> Self {
        Self(start("flood_meter"))
    }

    /// The program that calls `flood_step`.
    pub fn in_steps() -> Self {
        Self(start("step_meter"))
    }

    /// Floods a castle.
    pub fn flood(&mut self, grid: &Grid) -> Steps {
        let pack = |four: &[u8]| four.iter().rev().fold(0, |packed, cell| packed << 2 | cell >> 2);
        let mut request = vec![b'L', byte(grid.width()), byte(grid.height())];
        request.extend(grid.0.iter().flat_map(|row| row.chunks(4)).map(pack));
        self.request(&request)
    }

    /// Floods the latest castle again, with one inner wall built or removed.
    pub fn toggle(&mut self, row: usize, column: usize, is_east: bool) -> Steps {
        let side = if is_east { Side::East } else { Side::South };
        self.request(&[b'X', byte(row), byte(column), side as u8])
    }

    fn request(&mut self, request: &[u8]) -> Steps {
        let [count, longest, total] = figures(&mut self.0, request);
        Steps { count, longest, total }
    }
}

/// The meter for the other calls, with one plan. Each method returns the instructions that its call took.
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

    /// Calls `add_wall`.
    pub fn add_wall(&mut self, Wall { cell, side }: Wall) -> usize {
        self.ask(&[b'A', byte(cell.row), byte(cell.column), side as u8])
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
