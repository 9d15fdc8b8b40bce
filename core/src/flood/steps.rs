//! A flood that can pause.
//!
//! The stack lives in the slots, so only its two ends and a few counts are kept between steps.

use super::{Findings, Stack, best_wall, clear, push_neighbours, solve};
use crate::Answer;
use crate::slot::Slot;

// What the next step does. These are numbers and not an enum, so that any words are a valid state.
/// Marks four rows as not reached.
const CLEAR: usize = 0;
/// Handles ¾ × width cells. Each cell is handled at most twice, as a possible root and from the stack,
/// so this and `CLEAR` take at most 3 × height + 2 steps together.
const FILL: usize = 1;
/// Searches a column for the best wall.
const SEARCH: usize = 2;
const DONE: usize = 3;

/// How far a flood has come, for a [`RawPlan`](crate::RawPlan). Every other plan has its own.
///
/// It is laid out as ten words of the type `T`, and all zeros is a flood that has not begun.
/// Whatever the words hold, the steps stay within the plan, and come to an end or an error.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Flood<T = u16> {
    phase: T,
    /// The next cell to clear, the root of the room that is being filled, or the next column to search.
    cursor: T,
    /// The top of that room's stack.
    top: T,
    found: Findings<T>,
}

impl<T: Slot> Flood<T> {
    /// A flood that has not begun.
    pub const NEW: Self =
        Self { phase: T::ZERO, cursor: T::ZERO, top: T::ZERO, found: Findings::NONE };

    /// The answer, once the flood is over.
    #[inline] // This saves a C program 100 bytes of flash on a Cortex-M0.
    pub fn answer(&self) -> Option<Answer> {
        (self.phase.as_usize() >= DONE).then(|| self.found.answer())
    }

    pub(crate) fn restart(&mut self) {
        self.begin(CLEAR);
    }

    /// Floods from start to end, in one call. `None` means an internal error.
    pub(crate) fn run(&mut self, slots: &mut [T], width: usize, height: usize) -> Option<()> {
        self.restart();
        solve(slots, width, height, &mut self.found)?;
        self.begin(DONE);
        Some(())
    }

    /// Floods a little further. `None` means an internal error.
    pub(crate) fn step(&mut self, slots: &mut [T], width: usize, height: usize) -> Option<()> {
        let (phase, cursor) = (self.phase.as_usize(), self.cursor.as_usize());
        let (next, end) = match phase {
            CLEAR => {
                self.found.clear();
                let end = slots.len().min(width.saturating_mul(4).saturating_add(cursor));
                clear(slots.get_mut(cursor..end)?, cursor);
                (end, slots.len())
            }
            FILL => (self.fill(slots, width)?, slots.len()),
            SEARCH => {
                best_wall::search_column(slots, width, height, cursor, &mut self.found)?;
                (cursor + 1, if self.found.may_merge_more() { width } else { 0 })
            }
            _ => return Some(()),
        };
        self.cursor = T::truncated(next);
        if next >= end {
            self.begin(phase + 1);
        }
        Some(())
    }

    /// The loops of [`solve`] and [`fill_room`](super::fill_room) as one loop that can stop
    /// anywhere. The root moves on to the next cell whenever the stack is empty. Returns the root.
    fn fill(&mut self, slots: &mut [T], width: usize) -> Option<usize> {
        let mut stack = Stack { top: self.top.as_usize(), root: self.cursor.as_usize() };
        for _ in width / 4..width {
            let cell = stack.top;
            if stack.is_empty() {
                let Some(root) = slots.get(cell) else { break };
                if !root.is_unreached(cell) {
                    stack = Stack::new(cell + 1);
                    continue;
                }
            } else {
                stack.pop(slots)?;
            }
            push_neighbours(slots, width, cell, &mut stack)?;
            if stack.is_empty() {
                self.found.add_room(stack.room_size(slots)?);
                stack = Stack::new(stack.root + 1);
            }
        }
        self.top = T::truncated(stack.top);
        Some(stack.root)
    }

    fn begin(&mut self, phase: usize) {
        (self.phase, self.cursor, self.top) = (T::truncated(phase), T::ZERO, T::ZERO);
    }
}
