//! A castle stored in a fixed array.

use core::fmt;

use crate::flood::{self, Stack};
use crate::scale::Word;
use crate::slot::Slot;
use crate::solver::Progress;
use crate::{
    Answer, Compact, Limit, Position, ReadError, ReaderOf, RoomMap, Scale, Side, Sink, Size,
    SolveError, Solver, Wall, Walls,
};

/// A floor plan of up to 50×50 cells, and the memory to flood it in. [`PlanOf`] has the methods.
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

const _: () = assert!(size_of::<Plan>() + size_of::<Stack<u16, 50>>() <= 5 * 1024);

/// A floor plan of up to `W` columns and `H` rows, at two bytes a cell, or four if `S` is
/// [`Wide`](crate::Wide). [`Plan`] has an example.
///
/// A capacity that `S` cannot count does not compile:
///
/// ```compile_fail,E0080
/// let plan = castle::PlanOf::<129, 128>::new();
/// ```
pub struct PlanOf<const W: usize, const H: usize, S: Scale = Compact> {
    /// The cells in reading order, with no gap between rows.
    slots: [[Slot<S::Count>; W]; H],
    progress: Progress<S::Count>,
}

impl<const W: usize, const H: usize, S: Scale> PlanOf<W, H, S> {
    /// A plan with no castle in it yet.
    pub const fn new() -> Self {
        const {
            let fits = Self::LIMIT.0.cells() <= Slot::<S::Count>::CELLS;
            assert!(fits, "too many cells for this Scale");
            assert!(S::Count::BITS <= usize::BITS, "this Scale needs a wider usize");
        }
        Self { slots: [[Slot::OPEN; W]; H], progress: Progress::IDLE }
    }

    /// Makes the plan one hall, with only its outer wall.
    ///
    /// # Errors
    ///
    /// [`SolveError::OutOfRange`] if the size is empty or past the capacity.
    pub fn reset(&mut self, size: Size) -> Result<(), SolveError> {
        self.start(size)?;
        let open = [Walls::NONE; W];
        let row = open.get(..size.width.get()).ok_or(SolveError::Internal)?;
        (0..size.height).try_for_each(|_| self.push_row(row))
    }

    /// Fills the plan from the text of exactly one castle. For more, use a [`ReaderOf`].
    ///
    /// # Errors
    ///
    /// The first fault in the text. The plan then holds no castle.
    pub fn parse(&mut self, text: &[u8]) -> Result<(), ReadError> {
        let result = ReaderOf::<W>::new().read_only_castle(text, self);
        result.inspect_err(|_| self.progress = Progress::IDLE)
    }

    /// The castle's size, or `None` until the plan holds a whole one.
    pub fn size(&self) -> Option<Size> {
        self.progress.complete()
    }

    /// The four walls around a cell, or `None` outside the castle.
    pub fn walls(&self, cell: Position) -> Option<Walls> {
        index_of(self.size()?, cell)?;
        let stands = |&side: &Side| {
            let inner = self.locate(Wall { cell, side });
            inner.and_then(|(index, side)| Some(self.slots.as_flattened().get(index)?.has(side)))
                != Some(false)
        };
        Some(Side::ALL.into_iter().filter(stands).collect())
    }

    /// Builds a wall, for both of its cells.
    ///
    /// # Errors
    ///
    /// If the wall is not between two cells of the castle.
    pub fn add_wall(&mut self, wall: Wall) -> Result<(), NotAnInnerWall> {
        self.set_wall(wall, true).ok_or(NotAnInnerWall(wall))
    }

    /// Takes a wall away, for both of its cells.
    ///
    /// # Errors
    ///
    /// If the wall is not between two cells of the castle.
    pub fn remove_wall(&mut self, wall: Wall) -> Result<(), NotAnInnerWall> {
        self.set_wall(wall, false).ok_or(NotAnInnerWall(wall))
    }

    /// Finds the rooms and the answer by flood fill. The walls stay as they are.
    ///
    /// # Errors
    ///
    /// [`SolveError::WrongShape`] unless the plan holds a whole castle.
    pub fn flood(&mut self) -> Result<RoomMap<'_, S>, SolveError> {
        let size = self.size().ok_or(SolveError::WrongShape)?;
        let (width, height) = (size.width.get(), size.height.get());
        let slots = self.slots.as_flattened_mut();
        let slots = slots.get_mut(..width * height).ok_or(SolveError::Internal)?;
        let answer = flood::solve::<_, W>(slots, width, height).ok_or(SolveError::Internal)?;
        Ok(RoomMap { slots, size, answer })
    }

    fn set_wall(&mut self, wall: Wall, stands: bool) -> Option<()> {
        let (index, side) = self.locate(wall)?;
        self.slots.as_flattened_mut().get_mut(index)?.set(side, stands);
        Some(())
    }

    /// The slot that stores an inner wall, and whether as its west or its north wall.
    fn locate(&self, wall: Wall) -> Option<(usize, Side)> {
        let size = self.size()?;
        let (near, far) = (index_of(size, wall.cell)?, index_of(size, wall.flipped().cell)?);
        Some(if near > far { (near, wall.side) } else { (far, wall.side.opposite()) })
    }
}

/// A cell's number in reading order, from 0.
pub(crate) fn index_of(size: Size, cell: Position) -> Option<usize> {
    size.contains(cell).then(|| (cell.row.get() - 1) * size.width.get() + cell.column.get() - 1)
}

impl<const W: usize, const H: usize, S: Scale> Sink for PlanOf<W, H, S> {
    fn start(&mut self, size: Size) -> Result<(), SolveError> {
        self.progress.start(size, Self::LIMIT)
    }

    fn push_row(&mut self, row: &[Walls]) -> Result<(), SolveError> {
        let first = self.progress.add_row(row)?.get() * row.len();
        let slots = self.slots.as_flattened_mut().get_mut(first..).ok_or(SolveError::Internal)?;
        // The flood relies on the outer walls, so they stand whatever the row says.
        let border = if first == 0 { Side::North as u8 } else { 0 };
        for (slot, walls) in slots.iter_mut().zip(row) {
            *slot = Slot::new(Walls(walls.bits() | border));
        }
        slots.first_mut().ok_or(SolveError::Internal)?.set(Side::West, true);
        Ok(())
    }
}

impl<const W: usize, const H: usize, S: Scale> Solver for PlanOf<W, H, S> {
    const LIMIT: Limit = Limit::of(W, H);

    fn finish(&mut self) -> Result<Answer, SolveError> {
        self.flood().map(|map| map.answer())
    }
}

impl<const W: usize, const H: usize, S: Scale> Default for PlanOf<W, H, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const W: usize, const H: usize, S: Scale> fmt::Debug for PlanOf<W, H, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plan").field("size", &self.size()).finish_non_exhaustive()
    }
}

/// The wall is part of the outer wall, or lies outside the castle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NotAnInnerWall(pub Wall);

impl fmt::Display for NotAnInnerWall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the wall {} is not between two cells of the castle", self.0)
    }
}

impl core::error::Error for NotAnInnerWall {}
