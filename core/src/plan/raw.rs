//! A plan's words without the plan.

use super::{NotAnInnerWall, Storage};
use crate::scale::Word;
use crate::slot::{RawRoom, Slot, room_of, walls_around};
use crate::{Flood, Position, RoomMap, Size, SolveError, Wall, Walls};

/// The words that a [`SlicePlan`](crate::SlicePlan) has filled, for a caller that cannot keep the
/// plan between calls, such as a binding for another language.
///
/// **It trusts the words, and checks no wall.** The caller takes over the plan's bookkeeping: it keeps
/// the size and the [`Flood`], and starts a new flood when a wall changes. If it does not, or the words
/// are damaged, the results are wrong. Even then no call panics or leaves the words, and a flood ends.
///
/// ```
/// use castle::{Flood, Position, RawPlan, Size, SlicePlan};
///
/// let (size, mut words, mut flood) = (Size::new(3, 1), [0_u16; 3], Flood::NEW);
/// SlicePlan::new(&mut words).load(size, &[11, 14, 15])?;
/// while flood.answer().is_none() {
///     RawPlan::new(&mut words, size)?.flood_step(&mut flood)?;
/// }
/// let room = RawPlan::new(&mut words, size)?.room_at(Position::new(1, 2));
/// assert_eq!(room.map(|room| room.size), Some(2));
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct RawPlan<'words, T = u16> {
    pub(super) slots: &'words mut [T],
    size: Size,
}

impl<'words, T: Slot> RawPlan<'words, T> {
    /// Borrows the words of a castle of this size.
    ///
    /// # Errors
    ///
    /// If the size is empty, or has more cells than the words can hold.
    pub fn new(words: &'words mut [T], size: Size) -> Result<Self, SolveError> {
        Storage::check(&words, size)?;
        Self::of(words, size).ok_or(SolveError::Internal)
    }

    /// For a size that has been checked.
    pub(super) fn of(words: &'words mut [T], size: Size) -> Option<Self> {
        Some(Self { slots: words.get_mut(..(size.width * size.height).as_usize())?, size })
    }

    pub(super) fn into_map(self, flood: &Flood<T>) -> Option<RoomMap<'words, T::Scale>> {
        Some(RoomMap { slots: self.slots, size: self.size, answer: flood.answer()? })
    }

    /// As [`PlanIn::walls`](crate::PlanIn::walls).
    pub fn walls(&self, cell: Position) -> Option<Walls> {
        walls_around(self.slots, self.size.width.as_usize(), self.size.index_of(cell)?)
    }

    /// A cell's room after a flood has ended, or `None` outside the castle.
    pub fn room_at(&self, cell: Position) -> Option<RawRoom> {
        room_of(self.slots, self.size.index_of(cell)?)
    }

    /// Builds a wall if `stands` is true, or else removes it. Returns whether anything has changed.
    ///
    /// # Errors
    ///
    /// As for [`add_wall`](crate::PlanIn::add_wall) and [`remove_wall`](crate::PlanIn::remove_wall).
    pub fn set_wall(&mut self, wall: Wall, stands: bool) -> Result<bool, NotAnInnerWall> {
        let near = self.size.index_of(wall.cell).ok_or(NotAnInnerWall(wall))?;
        let Some(far) = self.size.index_of(wall.flipped().cell) else {
            return if stands { Ok(false) } else { Err(NotAnInnerWall(wall)) };
        };
        // The later cell stores the wall, as its west or its north wall.
        let (cell, side) = if near > far { (near, wall.side) } else { (far, wall.side.opposite()) };
        let slot = self.slots.get_mut(cell).ok_or(NotAnInnerWall(wall))?;
        let is_change = slot.has(side) != stands;
        slot.set_wall(side, stands);
        Ok(is_change)
    }

    /// Runs a whole flood from the start, and leaves its answer in `flood`.
    ///
    /// # Errors
    ///
    /// [`SolveError::Internal`] if it notices damage.
    pub fn flood(&mut self, flood: &mut Flood<T>) -> Result<(), SolveError> {
        let Size { width, height } = self.size;
        flood.run(self.slots, width.as_usize(), height.as_usize()).ok_or(SolveError::Internal)
    }

    /// Takes the next step of `flood`, as [`PlanIn::flood_step`](crate::PlanIn::flood_step) does.
    ///
    /// # Errors
    ///
    /// [`SolveError::Internal`] if it notices damage.
    pub fn flood_step(&mut self, flood: &mut Flood<T>) -> Result<(), SolveError> {
        let Size { width, height } = self.size;
        flood.step(self.slots, width.as_usize(), height.as_usize()).ok_or(SolveError::Internal)
    }
}
