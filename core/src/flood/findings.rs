//! What a flood has found so far.

use crate::scale::Word;
use crate::{Answer, Side, Wall};

/// The parts of an answer. They are stored in the plan, so they use its slot type to save RAM.
#[derive(Clone, Debug)]
#[repr(C)]
pub(super) struct Findings<T> {
    /// The best wall so far: its row, its column, and the value of its side.
    row: T,
    column: T,
    side: T,
    /// The size of the room that results from removing that wall, or 0 if there is none yet.
    pub merged: T,
    pub rooms: T,
    pub largest: T,
    second_largest: T,
}

impl<T: Word> Findings<T> {
    pub const NONE: Self = Self {
        row: T::ZERO,
        column: T::ZERO,
        side: T::ZERO,
        merged: T::ZERO,
        rooms: T::ZERO,
        largest: T::ZERO,
        second_largest: T::ZERO,
    };

    /// On a Cortex-M0, zeroing more than four adjacent fields would link a `memclr` of 192 bytes.
    pub fn clear(&mut self) {
        (self.rooms, self.merged) = (T::ZERO, T::ZERO);
        (self.largest, self.second_largest) = (T::ZERO, T::ZERO);
    }

    pub fn add_room(&mut self, size: usize) {
        let size = T::truncated(size);
        self.rooms = T::truncated(self.rooms.as_usize().wrapping_add(1));
        if size > self.second_largest {
            self.second_largest = size.min(self.largest);
            self.largest = size.max(self.largest);
        }
    }

    pub fn set_best(&mut self, merged: usize, row: usize, column: usize, side: Side) {
        (self.merged, self.side) = (T::truncated(merged), T::truncated(side as usize));
        (self.row, self.column) = (T::truncated(row), T::truncated(column));
    }

    /// Whether a better wall may still be found. No wall is better than one between the two largest
    /// rooms.
    pub fn may_merge_more(&self) -> bool {
        let most = self.largest.as_usize().wrapping_add(self.second_largest.as_usize());
        self.second_largest != T::ZERO && self.merged.as_usize() < most
    }

    pub fn answer(&self) -> Answer {
        let side =
            if self.side.as_usize() == Side::North as usize { Side::North } else { Side::East };
        let wall = Wall::new(self.row.as_u32(), self.column.as_u32(), side);
        let best = (self.merged != T::ZERO).then(|| (self.merged.as_u32(), wall));
        Answer::new(self.rooms.as_u32(), self.largest.as_u32(), best)
    }
}
