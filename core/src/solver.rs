//! The traits and errors that the reader, the solvers and the protocol share.

use core::fmt;

use crate::scale::Word;
use crate::{Answer, Size, Wall, Walls};

/// Takes a castle row by row, from a [`Reader`](crate::Reader) or from your own code.
pub trait Sink {
    /// Begins a castle, and discards the previous one.
    ///
    /// # Errors
    ///
    /// [`SolveError::OutOfRange`] if the sink cannot take that size, or [`SolveError::DoesNotFit`]
    /// from a [`SlicePlan`](crate::SlicePlan).
    fn start(&mut self, size: Size) -> Result<(), SolveError>;

    /// Adds the next row, from the north. A plan or a sweep checks every wall. After an error it
    /// holds no castle, and gives no answer, until the next `start`.
    ///
    /// # Errors
    ///
    /// [`SolveError::MissingWall`] if the outer wall has a gap, or only one of a wall's two cells
    /// declares it. [`SolveError::WrongShape`] if the row is not as wide as the castle, or if the
    /// castle already has all its rows.
    fn push_row(&mut self, row: &[Walls]) -> Result<(), SolveError>;

    /// Adds a row that a [`Reader`](crate::Reader) has checked. By default this calls
    /// [`push_row`](Self::push_row). A plan or a sweep does not check the walls again.
    ///
    /// So this trusts that the sink has had this reader's `start` and each of its rows since, unchanged
    /// and with no other row between them. Otherwise the answer may be wrong, with no error. A sink that
    /// hands all of that on to another sink may forward this call too. One that changes the size, or
    /// that drops, adds or changes rows, must call the other sink's `push_row`, as the default does.
    ///
    /// # Errors
    ///
    /// As for `push_row`.
    fn push_checked(&mut self, row: CheckedRow<'_>) -> Result<(), SolveError> {
        self.push_row(row.cells())
    }
}

/// A row whose walls agree with the border and with the row before it. Only a
/// [`Reader`](crate::Reader) can make one.
///
/// ```compile_fail,E0423
/// let forged = castle::CheckedRow(&[castle::Walls::NONE]);
/// ```
#[derive(Debug)]
pub struct CheckedRow<'a>(pub(crate) &'a [Walls]);

impl<'a> CheckedRow<'a> {
    /// The row's cells, from west to east.
    pub fn cells(&self) -> &'a [Walls] {
        self.0
    }
}

/// A [`Sink`] that solves the castle: [`Plan`](crate::Plan) or [`Sweep`](crate::Sweep).
pub trait Solver: Sink {
    /// The largest castle that this solver takes.
    const LIMIT: Limit;

    /// The answer, after every row has been pushed.
    ///
    /// # Errors
    ///
    /// [`SolveError::WrongShape`] if rows are missing.
    fn finish(&mut self) -> Result<Answer, SolveError>;

    /// Does a small part of [`finish`](Self::finish), and returns the answer after the last part.
    /// The async server yields between the parts. A plan takes one
    /// [`flood_step`](crate::PlanIn::flood_step). By default there is only one part.
    ///
    /// # Errors
    ///
    /// As for `finish`.
    fn finish_step(&mut self) -> Result<Option<Answer>, SolveError> {
        self.finish().map(Some)
    }
}

/// A maximum width and height. [`Limit::CELLS`] applies as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Limit(pub Size);

impl Limit {
    /// No castle has more cells than this, so every count fits a `u32`.
    pub const CELLS: u32 = 4_000_000_000;

    pub(crate) const fn of(width: usize, height: usize) -> Self {
        assert!(width > 0 && height > 0, "a capacity is at least 1x1");
        assert!(width as u64 <= Self::CELLS as u64 && height as u64 <= Self::CELLS as u64);
        #[expect(clippy::cast_possible_truncation, reason = "checked above")]
        Self(Size::new(width as u32, height as u32))
    }

    /// Checks a size against the limit.
    ///
    /// # Errors
    ///
    /// [`SolveError::OutOfRange`] if the size has no cells or exceeds the limit.
    #[inline] // On a Cortex-M0, parsing takes 6% fewer instructions, and `load` 12% fewer.
    pub fn check(self, size: Size) -> Result<(), SolveError> {
        let fits = (1..=self.0.width).contains(&size.width)
            && (1..=self.0.height).contains(&size.height)
            // `is_capped` is known at compile time, so a board links no 64-bit multiplication.
            && (!self.is_capped() || size.cells() <= Self::CELLS.into());
        if fits { Ok(()) } else { Err(SolveError::OutOfRange(self)) }
    }

    const fn is_capped(self) -> bool {
        self.0.cells() > Self::CELLS as u64
    }
}

/// `50x50`. It also gives [`Limit::CELLS`] if a castle of that size would exceed it.
impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)?;
        if self.is_capped() { write!(f, " and {} cells", Self::CELLS) } else { Ok(()) }
    }
}

/// Why a [`Sink`] or a [`Solver`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SolveError {
    /// The castle has no cells, or exceeds this limit.
    OutOfRange(Limit),
    /// No castle is loaded, or its rows do not add up to its size.
    WrongShape,
    /// The solver's tables contradict each other: a bug, or damaged memory.
    Internal,
    /// The castle has no cells, or more than the [`SlicePlan`](crate::SlicePlan) holds.
    DoesNotFit {
        /// The number of cells that the plan can hold.
        capacity: u32,
    },
    /// This wall's cell does not declare it, although the border or the neighbour requires it.
    MissingWall(Wall),
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange(limit) => write!(f, "a castle's size must be from 1x1 up to {limit}"),
            Self::WrongShape => {
                f.write_str("no castle is loaded, or its rows do not match its size")
            }
            Self::Internal => f.write_str("the solver's tables contradict each other"),
            Self::DoesNotFit { capacity } => {
                write!(f, "a castle must have from 1 to {capacity} cells")
            }
            Self::MissingWall(Wall { cell, side }) => {
                write!(f, "cell {cell} lacks the {side} wall that its neighbour or the border has")
            }
        }
    }
}

impl core::error::Error for SolveError {}

/// A castle's size, and how many of its rows a solver has received.
#[derive(Clone, Copy)]
pub(crate) struct Progress<T> {
    pub width: T,
    pub height: T,
    pub rows: T,
}

impl<T: Word> Progress<T> {
    pub const IDLE: Self = Self { width: T::ZERO, height: T::ZERO, rows: T::ZERO };

    /// Begins a castle if it `fits`. The previous one is discarded either way, so that its answer
    /// cannot be mistaken for this one's.
    pub fn start(&mut self, size: Size, fits: Result<(), SolveError>) -> Result<(), SolveError> {
        *self = Self::IDLE;
        fits?;
        self.width = T::truncated_u64(size.width.into());
        self.height = T::truncated_u64(size.height.into());
        Ok(())
    }

    /// Counts a row if `take` accepts it, and discards the castle otherwise. `take` gets the number
    /// of rows before this one, and whether it is the last.
    pub fn add_row<E: From<SolveError>>(
        &mut self,
        width: usize,
        take: impl FnOnce(T, bool) -> Result<(), E>,
    ) -> Result<(), E> {
        let before = self.rows;
        let result = if before < self.height && width == self.width.as_usize() {
            self.rows = before + T::truncated(1);
            take(before, self.rows == self.height)
        } else {
            Err(SolveError::WrongShape.into())
        };
        if result.is_err() {
            *self = Self::IDLE;
        }
        result
    }

    /// The castle's size, if every row has been received.
    pub fn complete(&self) -> Option<Size> {
        (self.rows == self.height && self.rows != T::ZERO)
            .then(|| Size::new(self.width.as_u32(), self.height.as_u32()))
    }
}
