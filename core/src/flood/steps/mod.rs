//! A flood that can pause.
//!
//! The stack lives in the slots, so only its two ends and a few counts are kept between steps.

mod saved;

use core::mem;

use super::{Findings, Stack, best_wall, clear, push_neighbours, solve};
use crate::Answer;
use crate::slot::Slot;

/// How far a plan's flood has come. A step returns `None` on an internal error.
#[derive(Clone, Copy)]
pub(crate) struct Flood<T> {
    phase: Phase,
    /// The first cell, or in [`Phase::Search`] the first column, that the phase has yet to examine.
    next: T,
    /// The stack of the room that is being filled.
    top: T,
    root: T,
    /// The number of cells in that room so far, or 0 between rooms.
    size: T,
    found: Findings<T>,
}

/// What the next step does.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// Marks a row as not reached.
    Clear,
    /// Pops or examines as many cells as a row has.
    Fill,
    /// Searches a column for the best wall.
    Search,
    /// Finds that wall's row and side.
    Name,
    Done,
}

impl<T: Slot> Flood<T> {
    pub const NOT_BEGUN: Self = Self {
        phase: Phase::Clear,
        next: T::ZERO,
        top: T::ZERO,
        root: T::ZERO,
        size: T::ZERO,
        found: Findings::NONE,
    };

    /// Forgets the last flood. The other fields are reset when [`Phase::Clear`] ends.
    pub fn restart(&mut self) {
        self.begin(Phase::Clear);
    }

    /// The answer, once the flood is over. Every slot then identifies its room.
    #[inline] // Otherwise a C program that only calls `castle_solve` grows by 130 bytes.
    pub fn answer(&self) -> Option<Answer> {
        (self.phase == Phase::Done).then(|| self.found.answer())
    }

    /// Floods from start to end, in one call.
    pub fn run(&mut self, slots: &mut [T], width: usize, height: usize) -> Option<()> {
        self.restart();
        (self.found, self.phase) = (solve(slots, width, height)?, Phase::Done);
        Some(())
    }

    /// Floods a little further.
    pub fn step(&mut self, slots: &mut [T], width: usize, height: usize) -> Option<()> {
        let next = self.next.as_usize();
        match self.phase {
            Phase::Clear => {
                clear(slots.get_mut(next..next + width)?, next);
                self.next = T::truncated(next + width);
                if next + width == slots.len() {
                    *self = Self { phase: Phase::Fill, ..Self::NOT_BEGUN };
                }
            }
            Phase::Fill => self.fill(slots, width)?,
            Phase::Search => {
                best_wall::search_column(slots, width, next, &mut self.found)?;
                self.next = T::truncated(next + 1);
                if next + 1 == width || !self.found.may_merge_more() {
                    self.begin(Phase::Name);
                }
            }
            Phase::Name => {
                best_wall::find_row_and_side(slots, width, height, &mut self.found)?;
                self.begin(Phase::Done);
            }
            Phase::Done => {}
        }
        Some(())
    }

    /// The loops of [`solve`] and [`fill_room`](super::fill_room) merged into one loop, which runs
    /// `width` times. Each iteration pops a cell. If the stack is empty, it finishes the current
    /// room instead, or checks whether the next cell starts a new room.
    #[inline(never)] // Inlined, a step from C would exceed the documented 8,000 instructions.
    fn fill(&mut self, slots: &mut [T], width: usize) -> Option<()> {
        let mut stack = Stack { top: self.top.as_usize(), root: self.root.as_usize() };
        for _ in 0..width {
            let cell = match stack.pop(slots) {
                Some(cell) => cell,
                None if self.size != T::ZERO => {
                    let size = mem::replace(&mut self.size, T::ZERO).as_usize();
                    slots.get_mut(stack.root)?.set_room_size(stack.root, size);
                    self.found.add_room(size);
                    continue;
                }
                None => {
                    let root = self.next.as_usize();
                    let Some(slot) = slots.get(root) else {
                        self.begin(Phase::Search);
                        break;
                    };
                    self.next = T::truncated(root + 1);
                    if !slot.is_unreached(root) {
                        continue;
                    }
                    stack = Stack::new(slots, root)?;
                    root
                }
            };
            self.size = self.size + T::truncated(1);
            push_neighbours(slots, width, cell, &mut stack)?;
        }
        (self.top, self.root) = (T::truncated(stack.top), T::truncated(stack.root));
        Some(())
    }

    fn begin(&mut self, phase: Phase) {
        (self.phase, self.next) = (phase, T::ZERO);
    }
}
