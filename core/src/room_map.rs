//! Which room each cell of a flooded plan is in.

use core::fmt;

use crate::scale::Word;
use crate::slot::{RawRoom, room_of, walls_around};
use crate::{Answer, Compact, Position, Scale, Size, Wall, Walls};

/// A room: a set of connected cells. Rooms compare in the reading order of their first cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Room {
    /// The room's first cell in reading order, which identifies it.
    pub first_cell: Position,
    /// The number of cells.
    pub size: u32,
}

/// The result of a flood: the answer, and every cell's room. Each look-up takes constant time.
///
/// The map lives in the plan's own memory and borrows it, so the walls cannot change while it exists.
/// Keep the plan, and get the map again from [`room_map`](crate::PlanIn::room_map) when you need it.
///
/// ```
/// use castle::{Plan, Position, Side, Size, Wall};
///
/// let mut plan = Plan::new();
/// plan.load(Size::new(4, 1), &[11, 14, 15, 15])?;
/// let map = plan.flood()?;
/// assert!(map.connected(Position::new(1, 1), Position::new(1, 2)));
/// assert_eq!(map.merged_by(Wall::new(1, 3, Side::East)), Some(2));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct RoomMap<'plan, S: Scale = Compact> {
    pub(crate) slots: &'plan [S::Count],
    pub(crate) size: Size,
    pub(crate) answer: Answer,
}

impl<S: Scale> RoomMap<'_, S> {
    /// The castle's answer.
    pub fn answer(&self) -> Answer {
        self.answer
    }

    /// The castle's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The four walls around a cell, or `None` outside the castle.
    pub fn walls(&self, cell: Position) -> Option<Walls> {
        walls_around(self.slots, self.size.width.as_usize(), self.size.index_of(cell)?)
    }

    /// The room that a cell is in, or `None` outside the castle.
    ///
    /// To compare two cells' rooms use [`connected`](Self::connected), since two `None`s are equal.
    pub fn room_at(&self, cell: Position) -> Option<Room> {
        let RawRoom { root, size } = self.filled(cell)?;
        let (root, width) = (u32::truncated(root), self.size.width);
        let first_cell = Position::new(root.checked_div(width)? + 1, root.checked_rem(width)? + 1);
        Some(Room { first_cell, size: u32::truncated(size) })
    }

    /// Whether two cells are in the same room. `false` if either is outside the castle.
    pub fn connected(&self, a: Position, b: Position) -> bool {
        self.filled(a).zip(self.filled(b)).is_some_and(|(a, b)| a.root == b.root)
    }

    /// The size of the room that results from removing a wall, or `None` if the wall does not
    /// separate two rooms.
    pub fn merged_by(&self, wall: Wall) -> Option<u32> {
        let (near, far) = (self.filled(wall.cell)?, self.filled(wall.flipped().cell)?);
        (near.root != far.root).then(|| u32::truncated(near.size + far.size))
    }

    /// Every room, in the reading order of their first cells.
    pub fn rooms(&self) -> impl Iterator<Item = Room> {
        let cells = self.size.positions();
        cells.filter_map(|cell| self.room_at(cell).filter(|room| room.first_cell == cell))
    }

    fn filled(&self, cell: Position) -> Option<RawRoom> {
        room_of(self.slots, self.size.index_of(cell)?)
    }
}

impl<S: Scale> fmt::Debug for RoomMap<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rooms()).finish()
    }
}
