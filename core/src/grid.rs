//! The basic types: sizes, positions, sides and walls.

use core::cmp::{Ordering, Reverse};
use core::fmt;
use core::ops::BitOr;

use crate::scale::Word;

/// A castle's width and height, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Size {
    /// Cells from west to east.
    pub width: u32,
    /// Cells from north to south.
    pub height: u32,
}

impl Size {
    /// A size, width first.
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The number of cells.
    pub const fn cells(self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// Whether a castle of this size has that cell.
    pub const fn contains(self, cell: Position) -> bool {
        cell.row.wrapping_sub(1) < self.height && cell.column.wrapping_sub(1) < self.width
    }

    /// Every cell, in reading order.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        (1..=self.height)
            .flat_map(move |row| (1..=self.width).map(move |column| Position { row, column }))
    }

    /// A cell's index in reading order, from 0. The castle's cells must fit a `usize`.
    pub(crate) fn index_of(self, cell: Position) -> Option<usize> {
        self.contains(cell).then(|| ((cell.row - 1) * self.width + cell.column - 1).as_usize())
    }
}

/// `7x4`, width first.
impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// Where a cell is. Positions compare in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Position {
    /// Counted from 1, starting in the north.
    pub row: u32,
    /// Counted from 1, starting in the west.
    pub column: u32,
}

impl Position {
    /// A position, row first.
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The position of the neighbour on `side`. It may lie outside the castle.
    #[must_use]
    pub const fn beyond(self, side: Side) -> Self {
        let Self { row, column } = self;
        match side {
            Side::West => Self::new(row, column.saturating_sub(1)),
            Side::North => Self::new(row.saturating_sub(1), column),
            Side::East => Self::new(row, column.saturating_add(1)),
            Side::South => Self::new(row.saturating_add(1), column),
        }
    }
}

/// `(4, 1)`, row first.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.row, self.column)
    }
}

/// A side of a cell. Its value is what a wall there adds to the cell's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Side {
    /// Toward column 1.
    West = 1,
    /// Toward row 1.
    North = 2,
    /// Toward the last column.
    East = 4,
    /// Toward the last row.
    South = 8,
}

impl Side {
    /// The four sides, in ascending order of value.
    pub const ALL: [Self; 4] = [Self::West, Self::North, Self::East, Self::South];

    /// The side that faces this one.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::West => Self::East,
            Self::North => Self::South,
            Self::East => Self::West,
            Self::South => Self::North,
        }
    }

    /// `W`, `N`, `E` or `S`.
    pub const fn letter(self) -> char {
        match self {
            Self::West => 'W',
            Self::North => 'N',
            Self::East => 'E',
            Self::South => 'S',
        }
    }
}

/// `west`, `north`, `east` or `south`.
impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::West => "west",
            Self::North => "north",
            Self::East => "east",
            Self::South => "south",
        })
    }
}

/// The walls around one cell: its number in a contest file.
///
/// ```
/// use castle::{Side, Walls};
///
/// let corner = Walls::NONE.with(Side::West).with(Side::North);
/// assert_eq!(Walls::from_bits(3), Some(corner));
/// assert_eq!(Walls::from_bits(16), None);
/// assert_eq!(u8::from(corner | Walls::try_from(6)?), 7);
/// # Ok::<(), castle::NotACell>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Walls(pub(crate) u8);

impl Walls {
    /// Open on every side.
    pub const NONE: Self = Self(0);
    /// Closed on every side.
    pub const ALL: Self = Self(15);

    /// The walls that a number from 0 to 15 stands for.
    pub const fn from_bits(bits: u8) -> Option<Self> {
        if bits < 16 { Some(Self(bits)) } else { None }
    }

    /// The sum of the walls: 1 west, 2 north, 4 east, 8 south.
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether there is a wall on `side`.
    pub const fn has(self, side: Side) -> bool {
        self.0 & side as u8 != 0
    }

    /// These walls, plus a wall on `side`.
    #[must_use]
    pub const fn with(self, side: Side) -> Self {
        Self(self.0 | side as u8)
    }

    pub(crate) const fn with_if(self, side: Side, stands: bool) -> Self {
        if stands { self.with(side) } else { self }
    }
}

impl TryFrom<u8> for Walls {
    type Error = NotACell;

    fn try_from(bits: u8) -> Result<Self, NotACell> {
        Self::from_bits(bits).ok_or(NotACell(bits))
    }
}

impl From<Walls> for u8 {
    fn from(walls: Walls) -> Self {
        walls.0
    }
}

impl BitOr for Walls {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// This number is above 15, so it is not a valid [`Walls`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct NotACell(pub u8);

impl fmt::Display for NotACell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is not a valid cell (0 to 15)", self.0)
    }
}

impl core::error::Error for NotACell {}

/// One side of one cell, where a wall stands or could stand.
///
/// An answer names a wall from the cell south or west of it, so its side is north or east. Walls
/// with such names sort in the contest's tie-break order, and the first one wins: the westmost
/// cell, then the southmost, then north before east.
///
/// An inner wall has two names, one from each of its cells, and **`==` compares names**. To ask
/// whether two values mean the same wall, compare their [`canonical`](Self::canonical) names.
///
/// ```
/// use castle::{Side, Wall};
///
/// let wall = Wall::new(4, 1, Side::East);
/// assert_ne!(wall.flipped(), wall);
/// assert_eq!(wall.flipped().canonical(), wall);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Wall {
    /// The cell that the wall is named from.
    pub cell: Position,
    /// The side of that cell.
    pub side: Side,
}

impl Wall {
    /// The wall on one side of the cell at `row` and `column`.
    pub const fn new(row: u32, column: u32, side: Side) -> Self {
        Self { cell: Position { row, column }, side }
    }

    /// The wall's other name, from the cell on its other side. The two names are not equal.
    #[must_use]
    pub const fn flipped(self) -> Self {
        Self { cell: self.cell.beyond(self.side), side: self.side.opposite() }
    }

    /// The name that an answer uses: from the cell south or west of the wall. For an outer south or
    /// west wall, that cell lies outside the castle.
    #[must_use]
    pub const fn canonical(self) -> Self {
        match self.side {
            Side::North | Side::East => self,
            Side::West | Side::South => self.flipped(),
        }
    }
}

impl Ord for Wall {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |wall: &Self| (wall.cell.column, Reverse(wall.cell.row), wall.side);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Wall {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// `4 1 E`, as the contest writes it.
impl fmt::Display for Wall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.cell.row, self.cell.column, self.side.letter())
    }
}
