//! The sweep solver. [`SweepOf`] explains it.

mod labels;
mod pairs;
mod rooms;
mod step;

use core::cell::Cell;
use core::fmt;

use self::step::Tables;
use crate::check::NextRow;
use crate::scale::Word;
use crate::solver::Progress;
use crate::{
    Answer, CheckedRow, Compact, Limit, LoadError, Scale, Sink, Size, SolveError, Solver, Walls,
};

/// A one-pass solver for castles of up to 50×50. [`SweepOf`] explains how it works.
///
/// ```
/// use castle::{Sink, Size, Solver, Sweep};
///
/// let mut sweep = Sweep::new();
/// sweep.start(Size::new(2, 2))?;
/// sweep.push_numbers(&[11, 14])?;
/// sweep.push_numbers(&[15, 15])?;
/// assert_eq!(sweep.finish()?.to_string(), "3\n2\n3\n2 1 N");
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
pub type Sweep = SweepOf<50, 50>;

const _: () = assert!(size_of::<Sweep>() + size_of::<crate::Reader>() <= 1156);

/// A solver for up to `W` columns and `H` rows that never stores the castle. Memory is O(`W`), and
/// time per cell is constant.
///
/// # The method
///
/// It is connected-component labelling, row by row, with union-find. A room is *open* while it has
/// a cell in the last row read, and *finished* after that. An open room's *label* is the column of
/// its eastmost cell in that row, from 0. Between rows the sweep keeps:
///
/// 1. the label of each cell in that row;
/// 2. each open room's size so far, and its best wall to a finished room;
/// 3. the best wall between each *pair* of open rooms that touch.
///
/// A *run* is a stretch of the new row with no wall in it, and a *door* is a missing north wall.
/// Rooms with doors into the same run are joined. A room with no door is finished: its size is
/// final, so each of its pairs becomes the other room's wall to a finished room, and its own best
/// wall becomes a candidate for the answer. So every wall is compared with both sizes final.
///
/// ```text
///   0   1   2   3
/// +---+---+---+---+   labels    sizes       pairs          finished
/// | A | B | C | D |   0 1 2 3   1 1 1 1     0-1 1-2 2-3
/// +   +---+   +   +
/// | A   A   A | D |   2 2 2 3   2: 5, 3: 2  2-3            B: 1
/// +---+---+---+   +
/// | E   E | D   D |   1 1 3 3   1: 2, 3: 4  1-3            B: 1, A: 5
/// +---+---+---+---+                                        B: 1, A: 5, E: 2, D: 4
/// ```
///
/// - In the second row, A and C have doors into one run and are joined. B has no door, so it is
///   finished, and A records a wall to a finished room of 1 cell.
/// - In the third, A is finished, and its wall to B is a candidate: 5 + 1. E and D each record a wall
///   to a finished room of 5 cells.
/// - At the end E and D are finished, with the candidates 2 + 5 and 4 + 5. The last one wins.
///
/// ```
/// # use castle::{Reader, Solver, Sweep};
/// let (mut text, mut sweep) = (&b"4 3  7 15 7 7  9 10 12 5  11 14 11 12\n"[..], Sweep::new());
/// let mut reader = Reader::new();
/// while reader.feed(&mut text, &mut sweep)?.is_some() {}
/// assert_eq!(sweep.finish()?.to_string(), "4\n5\n9\n3 3 N");
/// # Ok::<(), Box<dyn core::error::Error>>(())
/// ```
///
/// # The bounds
///
/// All three bounds follow from one fact. Open rooms lie in a plane and reach the same row, so they cannot
/// cross: no two have cells in the order A, B, A, B, and no two pairs have labels in that order.
///
/// - **`W` rooms.** Labels are columns.
/// - **`2W` pairs, each found in constant time.** Take a pair labelled `a < b`. If `a` had a partner
///   east of `b`, and `b` one west of `a`, those two pairs would cross. So every pair is the
///   farthest-reaching eastward pair of `a`, or else the farthest-reaching westward pair of `b`,
///   and two index entries per room are enough. (The exact bound is `2W - 3`.)
/// - **`find` takes at most two steps.** When two rooms join, the one with the eastern label
///   becomes the root. Suppose that the other room still has cells east of the current column. Those
///   cells lie between two cells of the root's room, and so does every room that the scan reaches
///   before the last of them. All those labels are west of the root, so the root stays a root until
///   then. The longest path is therefore from a cell to its old label, and from there to the root.
///
/// A capacity that is too large for `S` does not compile:
///
/// ```compile_fail,E0080
/// let sweep = castle::SweepOf::<128, 50>::new();
/// ```
#[derive(Clone)]
pub struct SweepOf<const W: usize, const H: usize, S: Scale = Compact> {
    tables: Tables<W, S>,
    /// Between rows, the latest row's numbers, against which the next row is checked. While a row is
    /// being added, its labels.
    scratch: [S::Index; W],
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
        Self { tables: Tables::ZEROS, scratch: [S::Index::ZERO; W], progress: Progress::IDLE }
    }

    /// As [`push_row`](Sink::push_row), for a row of the contest's numbers.
    ///
    /// # Errors
    ///
    /// The row's first fault. The sweep then holds no castle.
    pub fn push_numbers(&mut self, row: &[u8]) -> Result<(), LoadError> {
        self.admit_row(row.len(), |next| next.check(row))?;
        Ok(self.sweep_row(row)?)
    }

    /// As [`push_numbers`](Self::push_numbers), but solves the castle that
    /// [`load_lenient`](crate::PlanIn::load_lenient) would make. For each cell with a fault, it calls
    /// `on_mend` with the cell's first fault and the number of walls mended.
    ///
    /// It works in `row`: each cell gains the walls that the border requires, and those that its west
    /// and north neighbours declare. A wall that only the later of its cells declares is not written
    /// into the earlier one, so `[11, 15]` stays as it is.
    ///
    /// # Errors
    ///
    /// A wrong length, a row too many, or a cell above 15. The sweep then holds no castle.
    #[inline(never)] // The command takes 10% fewer instructions for a large castle, on x86-64.
    pub fn push_numbers_lenient(
        &mut self,
        row: &mut [u8],
        mut on_mend: impl FnMut(LoadError, u32),
    ) -> Result<(), LoadError> {
        self.admit_row(row.len(), |next| {
            if !next.is_valid(row) {
                next.check_with(row, |fault, walls| {
                    on_mend(fault, walls);
                    Ok(())
                })?;
                for (number, mended) in row.iter_mut().zip(next.cells) {
                    *number = u8::truncated(mended.get().as_usize());
                }
            }
            Ok::<_, LoadError>(())
        })?;
        Ok(self.sweep_row(row)?)
    }

    /// Counts the next row, if `check` accepts it.
    fn admit_row<E: From<SolveError>>(
        &mut self,
        width: usize,
        check: impl FnOnce(NextRow<'_, S::Index>) -> Result<(), E>,
    ) -> Result<(), E> {
        let cells = Cell::from_mut(&mut self.scratch[..]).as_slice_of_cells();
        self.progress.add_row(width, |index, is_last| {
            check(NextRow { row: index.as_u32() + 1, is_last, above: cells, cells })
        })
    }

    /// Adds the row that has just been admitted.
    fn sweep_row(&mut self, row: &[impl Copy + Into<u8>]) -> Result<(), SolveError> {
        let index = Word::truncated(self.progress.rows.as_usize() - 1);
        self.tables.add_row(row, index, &mut self.scratch).ok_or_else(|| self.fault())?;
        for (kept, &number) in self.scratch.iter_mut().zip(row) {
            *kept = Word::truncated(number.into().into());
        }
        Ok(())
    }

    /// After an internal error the tables cannot be trusted, so the castle is dropped.
    fn fault(&mut self) -> SolveError {
        self.progress = Progress::IDLE;
        SolveError::Internal
    }
}

impl<const W: usize, const H: usize, S: Scale> Sink for SweepOf<W, H, S> {
    fn start(&mut self, size: Size) -> Result<(), SolveError> {
        self.progress.start(size, Self::LIMIT.check(size))
    }

    fn push_row(&mut self, row: &[Walls]) -> Result<(), SolveError> {
        self.admit_row(row.len(), |next| next.check(row).map_err(LoadError::for_walls))?;
        self.sweep_row(row)
    }

    fn push_checked(&mut self, CheckedRow(row): CheckedRow<'_>) -> Result<(), SolveError> {
        self.admit_row(row.len(), |_| Ok(()))?;
        self.sweep_row(row)
    }
}

impl<const W: usize, const H: usize, S: Scale> Solver for SweepOf<W, H, S> {
    const LIMIT: Limit = Limit::of(W, H);

    fn finish(&mut self) -> Result<Answer, SolveError> {
        let size = self.progress.complete().ok_or(SolveError::WrongShape)?;
        self.tables.close(size.width.as_usize()).ok_or_else(|| self.fault())
    }
}

impl<const W: usize, const H: usize, S: Scale> Default for SweepOf<W, H, S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const W: usize, const H: usize, S: Scale> fmt::Debug for SweepOf<W, H, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sweep").field("rows", &self.progress.rows.as_u32()).finish_non_exhaustive()
    }
}
