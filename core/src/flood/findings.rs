//! What a flood has found so far.

use crate::scale::Word;
use crate::{Answer, Side, Wall};

/// The parts of an answer. They are stored in the plan, so they use its slot type to save RAM.
#[derive(Clone, Copy)]
pub(super) struct Findings<T> {
    pub rooms: T,
    pub largest: T,
    pub second_largest: T,
    /// The size of the largest room that results from removing a wall, or 0 if none is found yet.
    pub merged: T,
    /// The column and the row of that wall's cell, counted from 0.
    pub column: T,
    pub row: T,
    /// Whether it is the cell's north wall, rather than its east wall.
    pub is_north: bool,
}

impl<T: Word> Findings<T> {
    pub const NONE: Self = Self {
        rooms: T::ZERO,
        largest: T::ZERO,
        second_largest: T::ZERO,
        merged: T::ZERO,
        column: T::ZERO,
        row: T::ZERO,
        is_north: false,
    };

    pub fn add_room(&mut self, size: usize) {
        let size = T::truncated(size);
        self.rooms = self.rooms + T::truncated(1);
        if size > self.second_largest {
            self.second_largest = size.min(self.largest);
            self.largest = size.max(self.largest);
        }
    }

    /// Whether a better wall may still be found. No wall is better than one between the two largest
    /// rooms.
    pub fn may_merge_more(&self) -> bool {
        self.second_largest != T::ZERO && self.merged < self.largest + self.second_largest
    }

    pub fn answer(&self) -> Answer {
        let side = if self.is_north { Side::North } else { Side::East };
        let wall = Wall::new(self.row.as_u32() + 1, self.column.as_u32() + 1, side);
        let best = (self.merged != T::ZERO).then(|| (self.merged.as_u32(), wall));
        Answer::new(self.rooms.as_u32(), self.largest.as_u32(), best)
    }
}
