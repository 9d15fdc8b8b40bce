//! Counts the Cortex-M0 instructions in the library's calls, with the micro:bit's `instruction_meter`.

use castle::Wall;

use crate::board::MICROBIT;
use crate::emulator::Emulator;
use crate::grid::Grid;
use crate::shapes::{self, Case};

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

/// The solver of an async server.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Solver {
    /// A `Plan`.
    Plan = b'P',
    /// A `Sweep`.
    Sweep = b'S',
}

/// How the stream of an async server behaves.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Pace {
    /// It never waits.
    Ready = b'R',
    /// It never waits, but writes one byte at a time.
    ByteAtATime = b'B',
    /// It writes one byte at a time, and every call waits once.
    Slow = b'S',
}

/// In the text for [`Meter::serve`], this byte makes a read fail.
pub const FAILED_READ: u8 = 0xFF;

/// The meter in QEMU, with one plan. Each method returns the instructions that its call took.
pub struct Meter(Emulator);

impl Meter {
    /// Starts the meter, and checks that it counts exactly.
    pub fn boot() -> Self {
        let image = MICROBIT.build_example("instruction_meter");
        let stack = MICROBIT.stack(&image);
        let mut meter = Self(Emulator::start(MICROBIT.runner, &image, stack, &COUNTING));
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

    /// Runs `serve_async` on `text`, checks the number of `replies` after the first banner, and
    /// returns the longest poll.
    pub fn serve(&mut self, solver: Solver, pace: Pace, text: &[u8], replies: usize) -> usize {
        let length = u32::try_from(text.len()).expect("it is short").to_le_bytes();
        let [sent, longest] =
            self.request(&[&[b'Y', solver as u8, pace as u8], &length[..], text].concat());
        assert_eq!(sent, 1 + replies, "{solver:?}, {pace:?}");
        longest
    }

    /// The longest poll of `serve_async`, over the castles and the errors that cost it the most.
    pub fn longest_poll(&mut self, solver: Solver) -> usize {
        let mut longest = 0;
        for Case { text, .. } in shapes::for_boards() {
            longest = longest.max(self.serve(solver, Pace::Ready, text.as_bytes(), 1));
        }
        let [_, _, longest_step] = shapes::slowest();
        // The longest error has the longest cause, and many digits in each of its numbers.
        let closets = Grid::from_fn(50, 50, |_, _, _| true).to_string();
        let (blank_lines, indent) = ("\n".repeat(10_000), " ".repeat(10_000));
        let all_but_last = closets.strip_suffix("15\n").expect("it is the last cell");
        let texts = [
            (longest_step.to_string().into_bytes(), 1),
            (format!("{blank_lines}{all_but_last}{indent}14\n").into_bytes(), 1),
            // The most row ends in one turn, and then replies with no input between them.
            (format!("1 50 7 {}13\n!!!", "5 ".repeat(48)).into_bytes(), 4),
            ([&b"1 1 "[..], &[FAILED_READ; 1000]].concat(), 1),
        ];
        for (text, replies) in texts {
            for pace in [Pace::Ready, Pace::ByteAtATime, Pace::Slow] {
                longest = longest.max(self.serve(solver, pace, &text, replies));
            }
        }
        longest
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
        self.0.send(request);
        let reply = self.0.line();
        let mut figures = reply.split_whitespace().map_while(|figure| figure.parse().ok());
        [(); N].map(|()| figures.next().expect("the meter replies with counts"))
    }
}

fn byte(value: impl TryInto<u8>) -> u8 {
    value.try_into().ok().expect("it fits a byte")
}
