//! A stored castle, whose walls can be changed.

mod packed;
mod raw;
mod storage;

use core::cell::Cell;
use core::fmt;

pub use self::packed::{PackError, UnpackError};
pub use self::raw::RawPlan;
pub use self::storage::Storage;
use self::storage::{Array, SlotOf};
use crate::check::NextRow;
use crate::flood::Flood;
use crate::scale::Word;
use crate::slot::{Slot, walls_around};
use crate::solver::Progress;
use crate::{
    Answer, Cause, CheckedRow, Compact, Limit, LoadError, Position, ReadError, ReaderOf, RoomMap,
    Scale, Side, Sink, Size, SolveError, Solver, Wall, Walls,
};

/// A floor plan of up to 50×50 cells, and the memory that the flood needs. [`PlanIn`] has the methods.
///
/// ```
/// use castle::{Plan, Position, Side, Size, Wall};
///
/// let mut plan = Plan::new();
/// plan.reset(Size::new(3, 1))?;
/// plan.add_wall(Wall::new(1, 2, Side::East))?;
///
/// let map = plan.flood()?;
/// assert_eq!(map.room_at(Position::new(1, 1)).map(|room| room.size), Some(2));
/// let best = map.answer().wall.ok_or("one room")?;
///
/// plan.remove_wall(best)?;
/// assert_eq!(plan.flood()?.answer().rooms, 1);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub type Plan = PlanOf<50, 50>;

const _: () = assert!(size_of::<Plan>() <= 5120 && size_of::<PlanOf<16, 16>>() <= 544);

/// A floor plan of up to `W` columns and `H` rows, at two bytes per cell, or four if `S` is
/// [`Wide`](crate::Wide). [`PlanIn`] has the methods, and [`Plan`] has an example.
///
/// A capacity that is too large for `S` does not compile:
///
/// ```compile_fail,E0080
/// let plan = castle::PlanOf::<129, 128>::new();
/// ```
pub type PlanOf<const W: usize, const H: usize, S = Compact> = PlanIn<Array<W, H, S>>;

/// A floor plan in the caller's slice, for sizes that are known only at run time. [`PlanIn`] has
/// the methods.
///
/// It takes a castle of any shape that has no more cells than the slice has words: up to 16,384 in
/// a slice of `u16`, and 2<sup>30</sup> in a slice of `u32`.
///
/// ```
/// use castle::{Size, SlicePlan};
///
/// let (size, cells) = (Size::new(3, 1), [11, 14, 15]);
/// let mut words = vec![0_u16; cells.len()];
/// let mut plan = SlicePlan::new(&mut words);
/// plan.load(size, &cells)?;
/// assert_eq!(plan.flood()?.answer().rooms, 2);
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub type SlicePlan<'words, T = u16> = PlanIn<&'words mut [T]>;

/// A floor plan in any [`Storage`]. Make one as a [`Plan`], a [`PlanOf`] or a [`SlicePlan`].
///
/// Plans are equal if their sizes and walls are, whatever their capacities.
#[derive(Clone)]
// The counters come first. On a Cortex-M0, each access after the array would need a constant from flash.
#[repr(C)]
pub struct PlanIn<M: Storage> {
    progress: Progress<SlotOf<M>>,
    /// Every change to the walls restarts the flood, so a finished flood is never out of date.
    flood: Flood<SlotOf<M>>,
    /// The cells in reading order, with no gap between rows.
    memory: M,
}

impl<const W: usize, const H: usize, S: Scale> PlanOf<W, H, S> {
    /// A plan with no castle in it yet.
    pub const fn new() -> Self {
        Self::empty(Array::ZEROS)
    }

    /// Fills the plan from the text of exactly one castle. For more, use a [`ReaderOf`].
    ///
    /// # Errors
    ///
    /// The first fault in the text. The plan then holds no castle.
    pub fn parse(&mut self, text: &[u8]) -> Result<(), ReadError> {
        let result = ReaderOf::<W>::new().read_single_castle(text, self);
        result.inspect_err(|_| self.progress = Progress::IDLE)
    }
}

impl<'words, T: Slot> SlicePlan<'words, T> {
    /// A plan with no castle in it yet, in a slice of `u16` or `u32` with any contents.
    pub const fn new(words: &'words mut [T]) -> Self {
        Self::empty(words)
    }
}

impl<M: Storage> PlanIn<M> {
    const fn empty(memory: M) -> Self {
        const { assert!(SlotOf::<M>::BITS <= usize::BITS, "this Scale needs a wider usize") }
        Self { memory, progress: Progress::IDLE, flood: Flood::NEW }
    }

    /// Resets the plan to a single room of this size, with only the outer wall.
    ///
    /// # Errors
    ///
    /// If the size is empty or exceeds the capacity. The plan then holds no castle.
    pub fn reset(&mut self, size: Size) -> Result<(), SolveError> {
        self.start(size)?;
        let mut north = Walls::NONE.with(Side::North);
        let mut rest =
            RawPlan::of(M::slots_mut(&mut self.memory), size).ok_or(SolveError::Internal)?.slots;
        // `chunks_mut` would link a division routine of 400 bytes on a Cortex-M0.
        while let Some([first, others @ ..]) = rest.split_off_mut(..size.width.as_usize()) {
            *first = Slot::of(north.with(Side::West));
            others.fill(Slot::of(north));
            north = Walls::NONE;
        }
        self.progress.rows = self.progress.height;
        Ok(())
    }

    /// Fills the plan from the contest's numbers in reading order. It checks them in the same way
    /// as [`parse`](PlanOf::parse) does.
    ///
    /// It detects a wrong length, a cell above 15, a gap in the border, and a wall that only one of its
    /// cells declares. So it detects any one wrong cell. It does not detect a change to both cells of a
    /// wall, such as a save that was cut short may leave.
    ///
    /// ```
    /// use castle::{Plan, Position, Size};
    ///
    /// let error = Plan::new().load(Size::new(2, 1), &[11, 15]).unwrap_err();
    /// assert_eq!(error.cell, Some(Position::new(1, 2)));
    /// ```
    ///
    /// # Errors
    ///
    /// The first fault. The plan then holds no castle.
    pub fn load(&mut self, size: Size, cells: &[u8]) -> Result<(), LoadError> {
        self.load_with(size, cells, |next, row| next.check(row))
    }

    /// As [`load`](Self::load), but closes the border and builds each wall that only one of its
    /// cells declares. Returns the number of walls mended.
    ///
    /// # Errors
    ///
    /// A wrong size or length, or a cell above 15. The plan then holds no castle.
    pub fn load_lenient(&mut self, size: Size, cells: &[u8]) -> Result<u32, LoadError> {
        let mut mended = 0;
        self.load_with(size, cells, |next, row| {
            next.check_with(row, |_, walls| {
                mended += walls;
                Ok(())
            })
        })?;
        Ok(mended)
    }

    /// As [`push_row`](Sink::push_row), for a row of the contest's numbers.
    ///
    /// # Errors
    ///
    /// The row's first fault. The plan then holds no castle.
    pub fn push_numbers(&mut self, row: &[u8]) -> Result<(), LoadError> {
        self.add_row(row.len(), |next| next.check(row))
    }

    /// The castle's size, or `None` until the plan holds a whole one.
    pub fn size(&self) -> Option<Size> {
        self.progress.complete()
    }

    /// The four walls around a cell, or `None` outside the castle.
    pub fn walls(&self, cell: Position) -> Option<Walls> {
        walls_around(self.slots(), self.progress.width.as_usize(), self.size()?.index_of(cell)?)
    }

    /// Every cell's walls in reading order, as [`load`](Self::load) takes them. Empty until the
    /// plan holds a whole castle.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = Walls> + Clone {
        let (slots, width) = (self.slots(), self.progress.width.as_usize());
        (0..slots.len()).map(move |cell| walls_around(slots, width, cell).unwrap_or_default())
    }

    /// Builds a wall, for both of its cells. If the wall already exists, as the outer wall always
    /// does, nothing changes.
    ///
    /// # Errors
    ///
    /// If the plan has no castle, or the wall's cell is outside it.
    pub fn add_wall(&mut self, wall: Wall) -> Result<(), NotAnInnerWall> {
        self.set_wall(wall, true)
    }

    /// Removes a wall, for both of its cells. If there is no such wall, nothing changes.
    ///
    /// # Errors
    ///
    /// If the wall is not between two cells of the castle.
    pub fn remove_wall(&mut self, wall: Wall) -> Result<(), NotAnInnerWall> {
        self.set_wall(wall, false)
    }

    /// Finds the rooms and the answer by depth-first flood fill, in one call. The walls do not
    /// change, and [`room_map`](Self::room_map) returns the same map afterwards.
    ///
    /// # Errors
    ///
    /// [`SolveError::WrongShape`] unless the plan holds a whole castle.
    // Inlined, it would share the registers with its caller, and could exceed its budget on a Cortex-M0.
    #[inline(never)]
    pub fn flood(&mut self) -> Result<RoomMap<'_, M::Scale>, SolveError> {
        let (mut raw, flood) = self.raw().ok_or(SolveError::WrongShape)?;
        raw.flood(flood)?;
        raw.into_map(flood).ok_or(SolveError::Internal)
    }

    /// Does a small part of the flood, about one row or one column of cells. It returns the map when
    /// the flood is finished, and further calls only return the map again.
    ///
    /// The progress is stored in the plan, so nothing is borrowed between steps. Any change to the
    /// walls restarts the flood.
    ///
    /// ```
    /// let mut plan = castle::Plan::new();
    /// plan.parse(b"2 1  15 15")?;
    /// while plan.flood_step()?.is_none() {
    ///     // Run the motors, or yield to other tasks.
    /// }
    /// assert_eq!(plan.room_map().map(|map| map.answer().rooms), Some(2));
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`SolveError::WrongShape`] unless the plan holds a whole castle.
    pub fn flood_step(&mut self) -> Result<Option<RoomMap<'_, M::Scale>>, SolveError> {
        let (mut raw, flood) = self.raw().ok_or(SolveError::WrongShape)?;
        raw.flood_step(flood)?;
        Ok(raw.into_map(flood))
    }

    /// The map for the current walls, if [`flood`](Self::flood) or
    /// [`flood_step`](Self::flood_step) has finished. It takes constant time.
    ///
    /// It is never out of date: a changed wall, a new castle or a failed load makes it `None` again.
    pub fn room_map(&self) -> Option<RoomMap<'_, M::Scale>> {
        Some(RoomMap { slots: self.slots(), size: self.size()?, answer: self.flood.answer()? })
    }

    /// The castle's words and its flood, once the plan holds a whole castle.
    #[expect(clippy::type_complexity, reason = "it is a pair")]
    fn raw(&mut self) -> Option<(RawPlan<'_, SlotOf<M>>, &mut Flood<SlotOf<M>>)> {
        let size = self.size()?;
        Some((RawPlan::of(M::slots_mut(&mut self.memory), size)?, &mut self.flood))
    }

    /// The castle's slots. The slice is empty until the plan holds a whole castle.
    fn slots(&self) -> &[SlotOf<M>] {
        let cells = self.size().map_or(0, |size| size.width * size.height);
        M::slots(&self.memory).get(..cells.as_usize()).unwrap_or_default()
    }

    fn load_with(
        &mut self,
        size: Size,
        mut cells: &[u8],
        mut fill: impl FnMut(NextRow<'_, SlotOf<M>>, &[u8]) -> Result<(), LoadError>,
    ) -> Result<(), LoadError> {
        self.start(size)?;
        let (expected, found) = (size.width * size.height, cells.len());
        if found != expected.as_usize() {
            self.progress = Progress::IDLE;
            return Err(LoadError { cell: None, cause: Cause::WrongLength { expected, found } });
        }
        while let Some(row) = cells.split_off(..size.width.as_usize()) {
            self.add_row(row.len(), |next| fill(next, row))?;
        }
        Ok(())
    }

    /// Lets `fill` store the next row. Until the first flood, the slots keep the cells' whole
    /// numbers, so the row above needs no memory of its own.
    fn add_row<E: From<SolveError>>(
        &mut self,
        width: usize,
        fill: impl FnOnce(NextRow<'_, SlotOf<M>>) -> Result<(), E>,
    ) -> Result<(), E> {
        let slots = Cell::from_mut(M::slots_mut(&mut self.memory)).as_slice_of_cells();
        self.progress.add_row(width, |index, is_last| {
            let first = index.as_usize() * width;
            let cells = slots.get(first..first + width).ok_or(SolveError::Internal)?;
            let above = slots.get(first.wrapping_sub(width)..first).unwrap_or(cells);
            fill(NextRow { row: index.as_u32() + 1, is_last, above, cells })
        })
    }

    fn set_wall(&mut self, wall: Wall, stands: bool) -> Result<(), NotAnInnerWall> {
        let (mut raw, flood) = self.raw().ok_or(NotAnInnerWall(wall))?;
        if raw.set_wall(wall, stands)? {
            flood.restart();
        }
        Ok(())
    }
}

impl<M: Storage> Sink for PlanIn<M> {
    fn start(&mut self, size: Size) -> Result<(), SolveError> {
        self.flood.restart();
        self.progress.start(size, M::check(&self.memory, size))
    }

    fn push_row(&mut self, row: &[Walls]) -> Result<(), SolveError> {
        self.add_row(row.len(), |next| next.check(row).map_err(LoadError::for_walls))
    }

    fn push_checked(&mut self, CheckedRow(row): CheckedRow<'_>) -> Result<(), SolveError> {
        self.add_row(row.len(), |next| {
            next.store(row);
            Ok(())
        })
    }
}

impl<const W: usize, const H: usize, S: Scale> Solver for PlanOf<W, H, S> {
    const LIMIT: Limit = Array::<W, H, S>::LIMIT;

    fn finish(&mut self) -> Result<Answer, SolveError> {
        // Going through `flood` would add its frame to a server's stack, and exceed the micro:bit's budget.
        let (mut raw, flood) = self.raw().ok_or(SolveError::WrongShape)?;
        raw.flood(flood)?;
        flood.answer().ok_or(SolveError::Internal)
    }

    fn finish_step(&mut self) -> Result<Option<Answer>, SolveError> {
        Ok(self.flood_step()?.map(|map| map.answer()))
    }
}

impl<const W: usize, const H: usize, S: Scale> Default for PlanOf<W, H, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Storage, N: Storage> PartialEq<PlanIn<N>> for PlanIn<M> {
    fn eq(&self, other: &PlanIn<N>) -> bool {
        self.size() == other.size() && self.cells().eq(other.cells())
    }
}

impl<M: Storage> Eq for PlanIn<M> {}

impl<M: Storage> fmt::Debug for PlanIn<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("size", &self.size()).finish_non_exhaustive()
    }
}

/// The wall's cell is outside the castle, or the wall is part of the outer wall and cannot be removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NotAnInnerWall(pub Wall);

impl fmt::Display for NotAnInnerWall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the wall {} is not between two cells of the castle", self.0)
    }
}

impl core::error::Error for NotAnInnerWall {}
