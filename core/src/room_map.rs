//! Which room each cell of a flooded plan is in.

use core::fmt;

use crate::plan::index_of;
use crate::scale::Word;
use crate::slot::{Slot, room_of};
use crate::{Answer, Compact, Position, Scale, Size};

/// A room: a set of connected cells. Rooms compare in the reading order of their first cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Room {
    /// The room's first cell in reading order, which tells it from every other room.
    pub first_cell: Position,
    /// The number of cells.
    pub size: u32,
}

/// The result of [`PlanOf::flood`](crate::PlanOf::flood): the answer, and every cell's room.
///
/// The map lives in the plan's own memory and borrows it, so it cannot outlast a change of walls.
pub struct RoomMap<'plan, S: Scale = Compact> {
    pub(crate) slots: &'plan [Slot<S::Count>],
    pub(crate) size: Size,
    pub(crate) answer: Answer,
}

impl<S: Scale> RoomMap<'_, S> {
    /// The castle's answer.
    pub fn answer(&self) -> Answer {
        self.answer
    }

    /// The room that a cell is in, in constant time. `None` outside the castle.
    pub fn room_at(&self, cell: Position) -> Option<Room> {
        let (head, size) = room_of(self.slots, index_of(self.size, cell)?)?;
        let (first, width) = (u32::new(head), self.size.width);
        Some(Room {
            first_cell: Position::new(first.checked_div(width)? + 1, first.checked_rem(width)? + 1),
            size: u32::new(size),
        })
    }

    /// Every room, in the reading order of their first cells.
    pub fn rooms(&self) -> impl Iterator<Item = Room> {
        let cells = self.size.positions();
        cells.filter_map(|cell| self.room_at(cell).filter(|room| room.first_cell == cell))
    }
}

impl<S: Scale> fmt::Debug for RoomMap<'_, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.rooms()).finish()
    }
}
