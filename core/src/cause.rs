//! Why a castle is invalid.

use core::fmt;

use crate::{Position, Side, Size, SolveError, Wall};

/// What is wrong with a castle's text or numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cause {
    /// A byte that is not a digit or a separator, outside a comment or a title.
    StrayByte {
        /// The byte.
        byte: u8,
        /// The cell that was being read, if any.
        cell: Option<Position>,
    },
    /// A width or a height of 0.
    ZeroDimension,
    /// This cell's number is above 15.
    CellTooLarge(Position),
    /// This part of the outer wall is missing.
    OpenBorder(Wall),
    /// This wall is declared by its cell, but not by the neighbour. The error points at whichever
    /// of the two cells comes later.
    OneSidedWall(Wall),
    /// A number follows the castle's last cell on the same line.
    ExtraNumber,
    /// A second castle begins where only one is expected.
    SecondCastle,
    /// The text ends after one number of a header.
    HalfAHeader,
    /// The text ends inside a castle. The error points at the last number.
    MissingCells {
        /// The size in the header.
        size: Size,
        /// The line on which the header starts.
        header_line: usize,
        /// The number of cells that were read.
        read: u32,
    },
    /// The text has no castle at all.
    NoCastle,
    /// The [`Sink`](crate::Sink) refused the castle, most likely because of its size.
    Refused(SolveError),
    /// A slice of cells is longer or shorter than the castle's size requires.
    WrongLength {
        /// The number of cells in a castle of that size.
        expected: u32,
        /// The number of cells in the slice.
        found: usize,
    },
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::StrayByte { byte, cell } => {
                if byte.is_ascii_graphic() {
                    write!(f, "unexpected character `{}`", char::from(byte))?;
                } else {
                    write!(f, "unexpected byte {byte:#04x}")?;
                }
                if let Some(cell) = cell { write!(f, " at cell {cell}") } else { Ok(()) }
            }
            Self::ZeroDimension => f.write_str("a castle's width and height must be at least 1"),
            Self::CellTooLarge(cell) => write!(f, "cell {cell} is above 15"),
            Self::OpenBorder(Wall { cell, side }) => {
                write!(f, "cell {cell} is on the {side} border, but has no {side} wall")
            }
            Self::OneSidedWall(wall) => {
                let (Wall { cell, side }, far) = (wall, wall.flipped());
                let article = if side == Side::East { "an" } else { "a" };
                write!(f, "cell {cell} has {article} {side} wall, ")?;
                write!(f, "but its neighbour {} has no {} wall", far.cell, far.side)
            }
            Self::ExtraNumber => f.write_str("a number follows the castle's last cell"),
            Self::SecondCastle => f.write_str("a second castle begins, but only one is expected"),
            Self::HalfAHeader => f.write_str("the input ends after one number of a header"),
            Self::MissingCells { size, header_line, read } => write!(
                f,
                "the input ends after {read} of {} cells: the header on line {header_line} gives \
                 width {} and height {}",
                // No castle has more cells than a `u32` holds, and printing a `u64` links a 64-bit division.
                size.width.wrapping_mul(size.height),
                size.width,
                size.height
            ),
            Self::NoCastle => f.write_str("the input has no castle"),
            Self::Refused(error) => error.fmt(f),
            Self::WrongLength { expected, found } => {
                write!(f, "the castle has {expected} cells, but the slice has {found}")
            }
        }
    }
}

/// Why a plan or a sweep refused the contest's numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct LoadError {
    /// The first cell that is wrong, or for a one-sided wall the later of its two cells. `None` if
    /// the size or the length is wrong.
    pub cell: Option<Position>,
    /// With a cell, [`Cause::CellTooLarge`], [`Cause::OpenBorder`] or [`Cause::OneSidedWall`].
    /// Without one, [`Cause::Refused`] or [`Cause::WrongLength`].
    pub cause: Cause,
}

impl LoadError {
    /// The error for a row of [`Walls`](crate::Walls), in which no cell can be too large.
    pub(crate) fn for_walls(self) -> SolveError {
        match self.cause {
            Cause::OpenBorder(wall) => SolveError::MissingWall(wall),
            Cause::OneSidedWall(wall) => SolveError::MissingWall(wall.flipped()),
            _ => SolveError::Internal,
        }
    }
}

impl From<SolveError> for LoadError {
    fn from(error: SolveError) -> Self {
        Self { cell: None, cause: Cause::Refused(error) }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cause.fmt(f)
    }
}

impl core::error::Error for LoadError {}
