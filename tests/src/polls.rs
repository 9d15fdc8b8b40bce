//! Counts the Cortex-M0 instructions in the polls of `serve_async`, with the micro:bit's `poll_meter`.

use crate::grid::Grid;
use crate::{meter, shapes};

/// The solver of an async server.
#[derive(Clone, Copy, Debug)]
#[repr(u8)]
pub enum Solver {
    /// A `Plan`.
    Plan = b'P',
    /// A `Sweep`.
    Sweep = b'S',
}

/// The paces of the meter's stream: always ready, ready but writing a byte at a time, and slow.
const PACES: &[u8] = b"RBS";
/// In a text, this byte makes a read fail.
const FAILED_READ: u8 = 0xFF;

/// The longest poll, over the castles, errors and streams that cost the most.
pub fn longest(solver: Solver) -> usize {
    let mut meter = meter::start("poll_meter");
    let mut serve = |pace: u8, text: &[u8], replies: usize| {
        let length = u32::try_from(text.len()).expect("it is short").to_le_bytes();
        let request = [&[solver as u8, pace], &length[..], text].concat();
        let [sent, longest] = meter::figures(&mut meter, &request);
        assert_eq!(sent, 1 + replies, "the server sends a banner and every reply");
        longest
    };
    let mut longest = 0;
    for case in shapes::for_boards() {
        longest = longest.max(serve(PACES[0], case.text.as_bytes(), 1));
    }
    for (text, replies) in hard_texts() {
        for &pace in PACES {
            longest = longest.max(serve(pace, &text, replies));
        }
    }
    longest
}

/// Each text, and the number of its replies.
fn hard_texts() -> [(Vec<u8>, usize); 4] {
    let [_, _, longest_step] = shapes::slowest();
    // The longest error has the longest cause, and many digits in each of its numbers.
    let closets = Grid::from_fn(50, 50, |_, _, _| true).to_string();
    let (blank_lines, indent) = ("\n".repeat(10_000), " ".repeat(10_000));
    let all_but_last = closets.strip_suffix("15\n").expect("it is the last cell");
    [
        (longest_step.to_string().into_bytes(), 1),
        (format!("{blank_lines}{all_but_last}{indent}14\n").into_bytes(), 1),
        // The most row ends in one turn, and then replies with no input between them.
        (format!("1 50 7 {}13\n!!!", "5 ".repeat(48)).into_bytes(), 4),
        ([&b"1 1 "[..], &[FAILED_READ; 1000]].concat(), 1),
    ]
}
