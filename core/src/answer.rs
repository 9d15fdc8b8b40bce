//! A castle's answer.

use core::fmt;

use crate::Wall;

/// The answer for one castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Answer {
    /// The number of rooms.
    pub rooms: u32,
    /// The number of cells in the largest room.
    pub largest: u32,
    /// The number of cells in the largest room after `wall` is removed. If there is only one room,
    /// this equals `largest`.
    pub merged: u32,
    /// The wall to remove, or `None` if there is only one room. If several walls make a room of
    /// `merged` cells, this is the first in the tie-break order that [`Wall`] describes.
    pub wall: Option<Wall>,
}

impl Answer {
    /// `best` is the wall to remove and the size of the room that this makes.
    pub(crate) fn new(rooms: u32, largest: u32, best: Option<(u32, Wall)>) -> Self {
        let merged = best.map_or(largest, |(merged, _)| merged);
        Self { rooms, largest, merged, wall: best.map(|(_, wall)| wall) }
    }
}

/// The contest's four lines, without the last line end. If there is only one room, the last line
/// is `none`.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}\n{}\n", self.rooms, self.largest, self.merged)?;
        match self.wall {
            Some(wall) => wall.fmt(f),
            None => f.write_str("none"),
        }
    }
}
