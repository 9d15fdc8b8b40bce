//! A castle as plain numbers, independent of the code under test.

use std::fmt;

/// The cells' numbers, by row.
#[derive(Clone, PartialEq, Eq)]
pub struct Grid(pub Vec<Vec<u8>>);

impl Grid {
    /// `stands(row, column, is_east)` decides each inner east and south wall. It counts from 0.
    pub fn from_fn(
        width: usize,
        height: usize,
        mut stands: impl FnMut(usize, usize, bool) -> bool,
    ) -> Self {
        let mut rows = vec![vec![15; width]; height];
        for row in 0..height {
            for column in 0..width {
                if column + 1 < width && !stands(row, column, true) {
                    rows[row][column] -= 4;
                    rows[row][column + 1] -= 1;
                }
                if row + 1 < height && !stands(row, column, false) {
                    rows[row][column] -= 8;
                    rows[row + 1][column] -= 2;
                }
            }
        }
        Self(rows)
    }

    /// Every castle of one size.
    pub fn all(width: usize, height: usize) -> impl Iterator<Item = Self> {
        (0..1_u32 << (2 * width * height - width - height)).map(move |mut walls| {
            Self::from_fn(width, height, |_, _, _| {
                let stands = walls & 1 == 1;
                walls >>= 1;
                stands
            })
        })
    }

    /// Reads what `Display` writes.
    pub fn parse(text: &str) -> Self {
        let number = |word: &str| word.parse::<u8>().expect("it is a cell");
        Self(text.lines().skip(1).map(|row| row.split(' ').map(number).collect()).collect())
    }

    /// Whether the east or the south wall of a cell stands. It counts from 0.
    pub fn has(&self, row: usize, column: usize, is_east: bool) -> bool {
        self.0[row][column] & if is_east { 4 } else { 8 } != 0
    }

    /// Cells from west to east.
    pub fn width(&self) -> usize {
        self.0[0].len()
    }

    /// Cells from north to south.
    pub fn height(&self) -> usize {
        self.0.len()
    }

    /// North and south swapped.
    #[must_use]
    pub fn upside_down(&self) -> Self {
        let last = self.height() - 1;
        Self::from_fn(self.width(), self.height(), |row, column, is_east| {
            self.0[last - row][column] & if is_east { 4 } else { 2 } != 0
        })
    }

    /// Rows and columns swapped.
    #[must_use]
    pub fn transposed(&self) -> Self {
        Self::from_fn(self.height(), self.width(), |row, column, is_east| {
            self.0[column][row] & if is_east { 8 } else { 4 } != 0
        })
    }
}

/// A contest file, width first.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {}", self.width(), self.height())?;
        self.0.iter().try_for_each(|row| {
            writeln!(f, "{}", row.iter().map(u8::to_string).collect::<Vec<_>>().join(" "))
        })
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{self}")
    }
}
