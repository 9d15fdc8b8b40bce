//! The sweep's records of open rooms, and its totals over finished ones.

use core::hint::select_unpredictable;

use crate::scale::Word;
use crate::{Answer, Scale, Side, Wall};

/// A [`Wall`] in one integer, such that the greater rank wins the tie-break. From the highest bit
/// down, it holds the inverted column, the row, and whether the side is north.
#[derive(Clone, Copy)]
pub(super) struct Rank<S: Scale>(pub S::Rank);

impl<S: Scale> Rank<S> {
    pub const NONE: Self = Self(Word::ZERO);
    const ROW_MASK: u64 = (1 << S::Index::BITS) - 1;
    const COLUMN_MASK: u64 = Self::ROW_MASK >> 1;

    /// `row` and `column` count from 0, and `side` is north or east.
    pub fn new(row: S::Index, column: usize, side: Side) -> Self {
        let cell = !(column as u64) << S::Index::BITS | row.into();
        Self(Word::truncated_u64(cell << 1 | u64::from(side == Side::North)))
    }

    #[expect(clippy::cast_possible_truncation, reason = "masked to 32 bits or fewer")]
    fn wall(self) -> Wall {
        let bits: u64 = self.0.into();
        let row = bits >> 1 & Self::ROW_MASK;
        let column = !bits >> (S::Index::BITS + 1) & Self::COLUMN_MASK;
        let side = if bits & 1 == 1 { Side::North } else { Side::East };
        Wall::new(row as u32 + 1, column as u32 + 1, side)
    }
}

/// The best wall so far: the one with the greatest `cells`, and then the highest rank.
#[derive(Clone, Copy)]
struct Best<S: Scale> {
    /// In an [`OpenRoom`], the size of the finished room behind the wall. In the [`Tally`], the size
    /// of both rooms together. Zero if there is no wall yet.
    cells: S::Count,
    wall: Rank<S>,
}

impl<S: Scale> Best<S> {
    const NONE: Self = Self { cells: Word::ZERO, wall: Rank::NONE };

    #[expect(clippy::needless_bitwise_bool, reason = "`&&` and `||` would add branches")]
    fn offer(&mut self, cells: S::Count, wall: Rank<S>) {
        // With a branch here, random castles with many walls take 16% longer on x86-64.
        let is_better = (cells > self.cells) | (cells == self.cells) & (wall.0 > self.wall.0);
        self.cells = select_unpredictable(is_better, cells, self.cells);
        self.wall = select_unpredictable(is_better, wall, self.wall);
    }
}

/// A room that may still grow, or a part of one.
#[derive(Clone, Copy)]
pub(super) struct OpenRoom<S: Scale> {
    pub size: S::Count,
    to_finished: Best<S>,
}

impl<S: Scale> OpenRoom<S> {
    pub const EMPTY: Self = Self { size: Word::ZERO, to_finished: Best::NONE };

    /// Records a wall to a finished room of `size` cells.
    pub fn touch_finished(&mut self, size: S::Count, wall: Rank<S>) {
        self.to_finished.offer(size, wall);
    }

    pub fn absorb(&mut self, other: Self) {
        self.size = self.size + other.size;
        self.to_finished.offer(other.to_finished.cells, other.to_finished.wall);
    }
}

/// The answer over the finished rooms.
#[derive(Clone, Copy)]
pub(super) struct Tally<S: Scale> {
    rooms: S::Count,
    largest: S::Count,
    merged: Best<S>,
}

impl<S: Scale> Tally<S> {
    pub const EMPTY: Self = Self { rooms: Word::ZERO, largest: Word::ZERO, merged: Best::NONE };

    /// Counts a finished room. The empty ones above the first row are not counted.
    pub fn add(&mut self, room: OpenRoom<S>) {
        self.rooms = self.rooms + Word::truncated(usize::from(room.size != Word::ZERO));
        self.largest = self.largest.max(room.size);
        if room.to_finished.cells != Word::ZERO {
            self.merged.offer(room.size + room.to_finished.cells, room.to_finished.wall);
        }
    }

    /// `None` if the tally contradicts itself. It must have a wall if and only if it has several rooms.
    pub fn answer(self) -> Option<Answer> {
        let (rooms, Best { cells, wall }) = (self.rooms.as_u32(), self.merged);
        let best = (cells != Word::ZERO).then(|| (cells.as_u32(), wall.wall()));
        (best.is_some() == (rooms > 1)).then(|| Answer::new(rooms, self.largest.as_u32(), best))
    }
}
