//! The best wall between each pair of open rooms that touch.

use super::labels::New;
use super::rooms::Rank;
use crate::Scale;
use crate::scale::Word;

#[derive(Clone, Copy)]
struct Pair<S: Scale> {
    west: S::Index,
    east: S::Index,
    wall: Rank<S>,
}

/// A list of pairs, and an index that finds one without a search.
/// [`SweepOf`](super::SweepOf) shows why two entries per room are enough.
#[derive(Clone)]
pub(super) struct Pairs<const W: usize, S: Scale> {
    list: [[Pair<S>; 2]; W],
    len: S::Index,
    /// Indexed by label: the pair that reaches farthest east from the room. An entry is the pair's
    /// index in `list` plus 1, or zero if there is no such pair.
    eastward: [S::Index; W],
    /// Indexed by label: the one pair that ends at the room and is not in `eastward`.
    westward: [S::Index; W],
}

impl<const W: usize, S: Scale> Pairs<W, S> {
    pub const fn new() -> Self {
        let zero = S::Index::ZERO;
        let list = [[Pair { west: zero, east: zero, wall: Rank::NONE }; 2]; W];
        Self { list, len: zero, eastward: [zero; W], westward: [zero; W] }
    }

    pub fn clear(&mut self) {
        self.len = Word::ZERO;
    }

    /// Empties the set, and returns the number of pairs that it had. The old pairs stay in `list`.
    /// The caller may `get` them in order and `add` at most one pair for each, because `add` then
    /// never overwrites a pair that has not been read.
    pub fn restart(&mut self, width: usize) -> Option<usize> {
        self.eastward.get_mut(..width)?.fill(Word::ZERO);
        self.westward.get_mut(..width)?.fill(Word::ZERO);
        Some(core::mem::replace(&mut self.len, Word::ZERO).as_usize())
    }

    pub fn get(&self, index: usize) -> Option<(usize, usize, Rank<S>)> {
        let pair = self.list.as_flattened().get(index)?;
        Some((pair.west.as_usize(), pair.east.as_usize(), pair.wall))
    }

    /// Records a wall between two different rooms. `None` if pairs cross, which no castle can cause.
    pub fn add(&mut self, New(one): New, New(other): New, wall: Rank<S>) -> Option<()> {
        let (west, east) = (Word::truncated(one.min(other)), Word::truncated(one.max(other)));
        let list = self.list.as_flattened_mut();
        let mut entry = self.eastward.get_mut(one.min(other))?;
        // `eastward` keeps the pair that reaches farthest east. The shorter of the two goes in
        // `westward`, under its east label.
        if let Some(index) = entry.as_usize().checked_sub(1) {
            let reach = list.get(index)?.east;
            if reach > east {
                entry = self.westward.get_mut(east.as_usize())?;
            } else if reach < east {
                *self.westward.get_mut(reach.as_usize())? = core::mem::replace(entry, Word::ZERO);
            }
        }

        if let Some(index) = entry.as_usize().checked_sub(1) {
            let pair = list.get_mut(index).filter(|pair| pair.west == west)?;
            pair.wall.0 = pair.wall.0.max(wall.0);
        } else {
            *list.get_mut(self.len.as_usize())? = Pair { west, east, wall };
            self.len = self.len + Word::truncated(1);
            *entry = self.len;
        }
        Some(())
    }
}
