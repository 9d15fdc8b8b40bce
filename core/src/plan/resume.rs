//! Hidden calls for the C library, which keeps only a plan's words between calls, and not the plan.

use super::{SlicePlan, Storage};
use crate::flood::Flood;
use crate::slot::Slot;
use crate::solver::Progress;
use crate::{Answer, Position, Room, Size, SolveError};

impl<'words, T: Slot> SlicePlan<'words, T> {
    /// Resumes the castle that an earlier plan of this size has left in `words`. **The words are not
    /// checked.** If they have any other contents, the answers are wrong.
    ///
    /// # Errors
    ///
    /// If the size is empty or exceeds the capacity.
    #[doc(hidden)]
    pub fn resume(words: &'words mut [T], size: Size) -> Result<Self, SolveError> {
        let mut progress = Progress::IDLE;
        progress.start(size, Storage::check(&words, size))?;
        progress.rows = progress.height;
        Ok(Self { progress, ..Self::new(words) })
    }

    /// [`RoomMap::room_at`](crate::RoomMap::room_at) as of the last flood. It is meaningless unless
    /// this castle has been flooded.
    #[doc(hidden)]
    pub fn last_room_at(&self, cell: Position) -> Option<Room> {
        Room::at(self.slots(), self.size()?, cell)
    }
}

impl SlicePlan<'_, u16> {
    /// As [`flood_step`](Self::flood_step), but with the progress in `saved`, which is all zeros
    /// before the first step.
    ///
    /// # Errors
    ///
    /// If `saved` is invalid. Not all damage to it is detected.
    #[doc(hidden)]
    // This function is not generic. Without `inline`, this crate would compile its own copy of the
    // flood for it, and all firmware would link that copy, which is slower.
    #[inline]
    pub fn resume_flood(&mut self, saved: &mut [u16; 12]) -> Result<Option<Answer>, SolveError> {
        self.flood = Flood::restore(saved).ok_or(SolveError::Internal)?;
        let answer = self.flood_step()?.map(|map| map.answer());
        *saved = self.flood.save();
        Ok(answer)
    }
}
