//! The sweep solver. [`SweepOf`] explains it.

mod pairs;
mod rooms;

use core::fmt;
use core::hint::select_unpredictable;

use self::pairs::Pairs;
use self::rooms::{OpenRoom, Rank, Tally};
use crate::scale::Word;
use crate::solver::Progress;
use crate::{Answer, Compact, Limit, Scale, Side, Sink, Size, SolveError, Solver, Walls};

/// A one-pass solver for castles of up to 50×50. [`SweepOf`] explains how it works.
///
/// ```
/// use castle::{Sink, Size, Solver, Sweep, Walls};
///
/// let mut sweep = Sweep::new();
/// sweep.start(Size::new(2, 2))?;
/// for row in [[11, 14], [15, 15]] {
///     sweep.push_row(&row.map(|cell| Walls::from_bits(cell).unwrap()))?;
/// }
/// assert_eq!(sweep.finish()?.to_string(), "3\n2\n3\n2 1 N");
/// # Ok::<(), castle::SolveError>(())
/// ```
pub type Sweep = SweepOf<50, 50>;

const _: () = assert!(size_of::<Sweep>() + size_of::<crate::Reader>() <= 1280);

/// A solver for up to `W` columns and `H` rows that never stores the castle. Its memory grows with
/// `W` alone, and its time per cell with nothing.
///
/// # The idea
///
/// A room is *open* while it has a cell in the last row read, and *finished* after that. An open
/// room's *name* is the column of its eastmost cell in that row. The sweep keeps:
///
/// 1. the room of each cell in that row;
/// 2. each open room's size so far, and its best wall to a finished room;
/// 3. the best wall between each *pair* of open rooms that touch.
///
/// A *door* is a missing north wall in the new row. Rooms with doors into the same run of cells are
/// joined. A room with no door is finished: its size is final, so each of its pairs becomes a wall
/// to a finished room for the other side, and its own best wall becomes a candidate for the answer.
/// So every wall between two rooms is weighed, with both sizes final.
///
/// # The bounds
///
/// All follow from one fact. Open rooms lie in a plane and reach the same row, so they cannot
/// cross: no two have cells in the order A, B, A, B, and no two pairs have names in that order.
///
/// - **`W` rooms.** Names are columns.
/// - **`2W` pairs, each found in constant time.** Take a pair named `a < b`. If `a` had a partner
///   east of `b`, and `b` one west of `a`, those two pairs would cross. So every pair is the
///   farthest-reaching eastward pair of `a`, or else the farthest-reaching westward pair of `b`,
///   and two entries a room index them all. (The exact bound is `2W - 3`.)
/// - **Joins in constant time.** Of two rooms that join, the one with the eastern name takes over.
///   If the other has cells still to come, it lies between two cells of the taker, and so does
///   every room met until its last cell. None of those can take over, so one step finds its owner.
///
/// A capacity that `S` cannot count does not compile:
///
/// ```compile_fail,E0080
/// let sweep = castle::SweepOf::<128, 50>::new();
/// ```
pub struct SweepOf<const W: usize, const H: usize, S: Scale = Compact> {
    /// By column, the name of the last row's room. A room that is taken over has the taker's name
    /// in its own column.
    above: [S::Index; W],
    /// By column, the name of the new row's room.
    below: [S::Index; W],
    /// By old name, the room's eastmost door, counted from 1. Zero if it has none.
    last_door: [S::Index; W],
    /// By name. Old records give way to new ones from west to east.
    rooms: [OpenRoom<S>; W],
    pairs: Pairs<W, S>,
    tally: Tally<S>,
    progress: Progress<S::Index>,
}

impl<const W: usize, const H: usize, S: Scale> SweepOf<W, H, S> {
    /// A sweep with no castle in it yet.
    pub const fn new() -> Self {
        const {
            let (Limit(size), indexes) = (Self::LIMIT, 1 << S::Index::BITS);
            let fits = 2 * (size.width as u64) < indexes && (size.height as u64) < indexes;
            assert!(fits, "too many columns or rows for this Scale");
            assert!(S::Count::BITS <= usize::BITS, "this Scale needs a wider usize");
        }
        Self {
            above: [S::Index::ZERO; W],
            below: [S::Index::ZERO; W],
            last_door: [S::Index::ZERO; W],
            rooms: [OpenRoom::EMPTY; W],
            pairs: Pairs::new(),
            tally: Tally::EMPTY,
            progress: Progress::IDLE,
        }
    }

    /// Puts an empty room above each column, so that the first row is like any other.
    fn clear(&mut self, width: usize) -> Option<()> {
        for column in 0..width {
            *self.above.get_mut(column)? = Word::new(column);
            *self.last_door.get_mut(column)? = Word::ZERO;
            *self.rooms.get_mut(column)? = OpenRoom::EMPTY;
        }
        self.pairs.clear();
        self.tally = Tally::EMPTY;
        Some(())
    }

    /// Joins old rooms through the runs of the new row. Leaves in `below`, at each run's east end,
    /// one more than the name of an old room that leads into it, or zero.
    fn join_rooms(&mut self, row: &[Walls]) -> Option<()> {
        let mut run = 0;
        for (column, walls) in row.iter().enumerate() {
            run = select_unpredictable(walls.has(Side::West), 0, run);
            if !walls.has(Side::North) {
                let owner = self.owner_of(column)? + 1;
                if select_unpredictable(run == 0, 0, run ^ owner) == 0 {
                    run = owner;
                } else {
                    let taken = run.min(owner) - 1;
                    run = run.max(owner);
                    let record = *self.rooms.get(taken)?;
                    self.rooms.get_mut(run - 1)?.absorb(record);
                    *self.above.get_mut(taken)? = Word::new(run - 1);
                }
                *self.last_door.get_mut(run - 1)? = Word::new(column + 1);
            }
            *self.below.get_mut(column)? = Word::new(run);
        }
        Some(())
    }

    fn owner_of(&self, column: usize) -> Option<usize> {
        Some(self.above.get(self.above.get(column)?.get())?.get())
    }

    /// Names the new row's rooms, and points every old cell straight at its owner. Both go from
    /// east to west, since a name is never west of its cell.
    #[expect(clippy::needless_bitwise_bool, reason = "a lazy operator would be a branch")]
    fn name_rooms(&mut self, row: &[Walls]) -> Option<()> {
        let (mut name, mut run_ends) = (0, true);
        for (column, walls) in row.iter().enumerate().rev() {
            *self.above.get_mut(column)? = Word::new(self.owner_of(column)?);
            let run = self.below.get(column)?.get();
            let door = self.last_door.get(self.above.get(run.saturating_sub(1))?.get())?.get();
            let goes_east = (run != 0) & (door > column + 1);
            *self.below.get_mut(column)? = Word::new(column);
            let end = self
                .below
                .get(select_unpredictable(goes_east, door.wrapping_sub(1), column))?
                .get();
            name = select_unpredictable(run_ends, end, name);
            *self.below.get_mut(column)? = Word::new(name);
            run_ends = walls.has(Side::West);
        }
        Some(())
    }

    /// Keeps, under their new names, the pairs of rooms that both go on. Any other pair becomes one
    /// room's wall to a finished room.
    fn carry_pairs(&mut self, width: usize) -> Option<()> {
        for index in 0..self.pairs.restart(width)? {
            let (west, east, wall) = self.pairs.get(index)?;
            let (west, east) = (self.above.get(west)?.get(), self.above.get(east)?.get());
            if west == east {
                continue;
            }
            let west_door = self.last_door.get(west)?.get();
            let east_door = self.last_door.get(east)?.get();
            if west_door != 0 && east_door != 0 {
                let (west, east) = (self.below.get(west_door - 1)?, self.below.get(east_door - 1)?);
                self.pairs.add(west.get(), east.get(), wall)?;
            } else {
                let (finished, other) = if west_door == 0 { (west, east) } else { (east, west) };
                let size = self.rooms.get(finished)?.size;
                self.rooms.get_mut(other)?.touch_finished(size, wall);
            }
        }
        Some(())
    }

    /// Adds the new row's cells and walls to its rooms, and retires the finished ones.
    ///
    /// Records move in place. An old one is last needed at or before its own column, and a new one
    /// is written at its own column after that.
    fn add_cells(&mut self, row: &[Walls], row_index: S::Index) -> Option<()> {
        let (mut run, mut old_record) = (OpenRoom::EMPTY, 0);
        for column in 0..row.len() {
            let name = self.below.get(column)?.get();
            let old = core::mem::replace(self.above.get_mut(column)?, Word::new(name)).get();
            let north_wall = Rank::new(row_index, column, Side::North);
            run.size = run.size + Word::new(1);

            match self.last_door.get(old)?.get().checked_sub(1) {
                None => {
                    let finished = *self.rooms.get(old)?;
                    run.touch_finished(finished.size, north_wall);
                    if old == column {
                        self.tally.retire(finished);
                    }
                }
                Some(door) => {
                    let renamed = self.below.get(door)?.get();
                    if renamed != name {
                        self.pairs.add(renamed, name, north_wall)?;
                    } else if door == column {
                        run.absorb(*self.rooms.get(old)?);
                    } else {
                        old_record = old;
                    }
                }
            }
            *self.last_door.get_mut(column)? = Word::ZERO;

            // A run's record is final at the room's last cell, and harmless at any other.
            *self.rooms.get_mut(column)? = run;
            let Some(east) = row.get(column + 1) else { break };
            let (run_ends, east_name) = (east.has(Side::West), self.below.get(column + 1)?.get());
            if select_unpredictable(run_ends, name, column) != column {
                // The room has a door further east, where its old record will be picked up.
                self.rooms.get_mut(old_record)?.absorb(run);
            }
            run = select_unpredictable(run_ends, OpenRoom::EMPTY, run);
            if east_name != name {
                self.pairs.add(name, east_name, Rank::new(row_index, column, Side::East))?;
            }
        }
        Some(())
    }

    #[inline(never)] // Keeps the hot loops' registers apart from the caller's.
    fn sweep_row(&mut self, row: &[Walls], row_index: S::Index) -> Option<()> {
        if row_index == Word::ZERO {
            self.clear(row.len())?;
            // The outer north wall stands whatever the row says: no run has a door.
            self.below.get_mut(..row.len())?.fill(Word::ZERO);
        } else {
            self.join_rooms(row)?;
        }
        self.name_rooms(row)?;
        self.carry_pairs(row.len())?;
        self.add_cells(row, row_index)
    }

    /// Finishes every open room, as a row without doors would.
    #[inline(never)]
    fn close(&mut self, width: usize) -> Option<Answer> {
        self.carry_pairs(width)?;
        let mut tally = self.tally;
        for (column, (name, &room)) in self.above.iter().zip(&self.rooms).enumerate().take(width) {
            if name.get() == column {
                tally.retire(room);
            }
        }
        tally.answer()
    }

    /// After a fault the tables cannot be trusted, so the castle is dropped.
    fn fault(&mut self) -> SolveError {
        self.progress = Progress::IDLE;
        SolveError::Internal
    }
}

impl<const W: usize, const H: usize, S: Scale> Sink for SweepOf<W, H, S> {
    fn start(&mut self, size: Size) -> Result<(), SolveError> {
        self.progress.start(size, Self::LIMIT)
    }

    fn push_row(&mut self, row: &[Walls]) -> Result<(), SolveError> {
        let row_index = self.progress.add_row(row)?;
        self.sweep_row(row, row_index).ok_or_else(|| self.fault())
    }
}

impl<const W: usize, const H: usize, S: Scale> Solver for SweepOf<W, H, S> {
    const LIMIT: Limit = Limit::of(W, H);

    fn finish(&mut self) -> Result<Answer, SolveError> {
        let size = self.progress.complete().ok_or(SolveError::WrongShape)?;
        self.close(size.width.get()).ok_or_else(|| self.fault())
    }
}

impl<const W: usize, const H: usize, S: Scale> Default for SweepOf<W, H, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const W: usize, const H: usize, S: Scale> fmt::Debug for SweepOf<W, H, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sweep").field("rows", &self.progress.rows.into()).finish_non_exhaustive()
    }
}
