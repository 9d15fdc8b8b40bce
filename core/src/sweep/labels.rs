//! Which room each cell of the last two rows is in.

use core::hint::select_unpredictable;

use crate::scale::Word;
use crate::{Side, Walls};

/// A room's label in the previous row: the column of its eastmost cell there.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Old(pub usize);

/// A room's label in the new row: the column of its eastmost cell there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct New(pub usize);

/// The rooms of the previous row, as a union-find forest over its columns. A root is a label.
#[derive(Clone)]
pub(super) struct PreviousRow<const W: usize, T> {
    parents: [T; W],
    /// Indexed by root: the column of the room's eastmost door plus 1, or zero if it has no door.
    last_doors: [T; W],
}

impl<const W: usize, T: Word> PreviousRow<W, T> {
    pub const ZEROS: Self = Self { parents: [T::ZERO; W], last_doors: [T::ZERO; W] };

    /// The root of a column's room. No path is longer than two steps: see [`super::SweepOf`].
    pub fn find(&self, column: usize) -> Option<Old> {
        self.room_at(self.room_at(column)?.0)
    }

    /// The column's parent. This is its root after the column's path has been compressed.
    pub fn room_at(&self, column: usize) -> Option<Old> {
        Some(Old(self.parents.get(column)?.as_usize()))
    }

    /// Points a column at a root, which joins two rooms if the column is a root too.
    pub fn link(&mut self, column: usize, root: Old) -> Option<()> {
        *self.parents.get_mut(column)? = T::truncated(root.0);
        Some(())
    }

    pub fn last_door(&self, room: Old) -> Option<Door> {
        Some(Door(self.last_doors.get(room.0)?.as_usize()))
    }

    /// Records a door of `room` at `column`, if `is_door` is true.
    pub fn add_door_if(&mut self, is_door: bool, room: Old, column: usize) -> Option<()> {
        // With a branch here, random castles take 11% longer on x86-64.
        let last = self.last_doors.get_mut(room.0)?;
        *last = T::truncated(select_unpredictable(is_door, column + 1, 0)).max(*last);
        Some(())
    }

    /// Makes one cell of the new row a cell of the previous row.
    pub fn advance(&mut self, column: usize, room: New) -> Option<()> {
        *self.last_doors.get_mut(column)? = T::ZERO;
        self.link(column, Old(room.0))
    }
}

/// The column of a room's eastmost door, if it has one.
#[derive(Clone, Copy)]
pub(super) struct Door(usize);

impl Door {
    pub fn column(self) -> Option<usize> {
        self.0.checked_sub(1)
    }

    fn is_east_of(self, column: usize) -> bool {
        self.0 > column + 1
    }
}

/// The old room that leads into a run, if any does: its label plus 1, or zero.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Entry(usize);

impl Entry {
    pub const NONE: Self = Self(0);

    pub fn through(room: Old) -> Self {
        Self(room.0 + 1)
    }

    /// The room, or room 0 if there is none.
    pub fn room(self) -> Old {
        Old(self.0.saturating_sub(1))
    }

    /// Whether this is a room other than `room`.
    pub fn is_other_than(self, room: Old) -> bool {
        self != Self::NONE && self != Self::through(room)
    }
}

/// The new row before it is labelled: at each run's east end, the run's [`Entry`].
pub(super) struct Runs<'a, T>(pub &'a mut [T]);

impl<'a, T: Word> Runs<'a, T> {
    pub fn set(&mut self, column: usize, entry: Entry) -> Option<()> {
        *self.0.get_mut(column)? = T::truncated(entry.0);
        Some(())
    }

    /// Labels the new row in the same memory, and compresses the previous row's paths. It goes from
    /// east to west, since a label is never west of its cell.
    pub fn label<const W: usize>(
        self,
        row: &[impl Copy + Into<u8>],
        previous: &mut PreviousRow<W, T>,
    ) -> Option<NewRow<'a, T>> {
        let (labels, mut label, mut is_east_end) = (self.0, T::ZERO, true);
        for (column, &number) in row.iter().enumerate().rev() {
            previous.link(column, previous.find(column)?)?;

            // At a run's east end, choose its label. If the old room that leads into the run has a
            // door farther east, copy the label from under that door. Otherwise use this column.
            // With branches in place of the two selects, random castles take 7% and 11% longer on
            // x86-64.
            let entry = Entry(labels.get(column)?.as_usize());
            let door = previous.last_door(previous.room_at(entry.room().0)?)?;
            let goes_east = (entry != Entry::NONE) & door.is_east_of(column);
            *labels.get_mut(column)? = T::truncated(column);
            let source = select_unpredictable(goes_east, door.0.wrapping_sub(1), column);

            label = select_unpredictable(is_east_end, *labels.get(source)?, label);
            *labels.get_mut(column)? = label;
            is_east_end = Walls(number.into()).has(Side::West);
        }
        Some(NewRow(labels))
    }
}

/// The label of each cell in the new row.
#[derive(Clone, Copy)]
pub(super) struct NewRow<'a, T>(&'a [T]);

impl<T: Word> NewRow<'_, T> {
    /// What follows the castle's last row.
    pub const NONE: Self = Self(&[]);

    pub fn room_at(self, column: usize) -> Option<New> {
        Some(New(self.0.get(column)?.as_usize()))
    }
}
