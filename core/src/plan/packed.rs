//! A plan at two bits per cell, for saving it. Users store this format, so it must not change.

use core::fmt;

use super::{PlanIn, Storage};
use crate::scale::Word;
use crate::slot::Slot;
use crate::{Cause, Side, Sink, Size, SolveError, Wall, Walls};

/// The width and the height, at one byte each.
const HEADER_LEN: usize = 2;
const BITS_PER_CELL: usize = 2;
const CELLS_PER_BYTE: usize = 4;

impl Size {
    /// The number of bytes that [`pack`](PlanIn::pack) writes for a castle of this size: 2, and one for
    /// each four cells, rounded up. It saturates at `usize::MAX`.
    #[expect(clippy::cast_possible_truncation, reason = "the cast is checked")]
    pub const fn packed_len(self) -> usize {
        let len = HEADER_LEN as u64 + self.cells().div_ceil(CELLS_PER_BYTE as u64);
        if len > usize::MAX as u64 { usize::MAX } else { len as usize }
    }
}

impl<M: Storage> PlanIn<M> {
    /// Writes the castle at the start of `buffer`, and returns those [`Size::packed_len`] bytes.
    ///
    /// The first two bytes are the width and the height. Then each cell in reading order has two bits,
    /// starting from a byte's lowest: its west wall, and its north wall. Unused bits are 0.
    ///
    /// ```
    /// use castle::{Plan, Size};
    ///
    /// let (mut plan, mut restored) = (Plan::new(), Plan::new());
    /// plan.parse(b"3 1  11 14 15")?;
    /// let mut buffer = [0; Size::new(50, 50).packed_len()];
    /// let item = plan.pack(&mut buffer)?;
    /// assert_eq!(item, [3, 1, 0b11_10_11]);
    ///
    /// restored.unpack(item)?;
    /// assert_eq!(restored, plan);
    /// # Ok::<(), Box<dyn core::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the plan has no castle, a side is above 255, or the buffer is too short.
    pub fn pack<'buffer>(&self, buffer: &'buffer mut [u8]) -> Result<&'buffer [u8], PackError> {
        let size = self.size().ok_or(PackError::NoCastle)?;
        let (Ok(width), Ok(height)) = (u8::try_from(size.width), u8::try_from(size.height)) else {
            return Err(PackError::SideTooLong(size));
        };
        let needed = size.packed_len();
        let too_short = PackError::BufferTooShort { needed, found: buffer.len() };
        let item = buffer.get_mut(..needed).ok_or(too_short)?;

        let cells = self.slots().chunks(CELLS_PER_BYTE).map(pack_byte);
        for (byte, value) in item.iter_mut().zip([width, height].into_iter().chain(cells)) {
            *byte = value;
        }
        Ok(item)
    }

    /// Restores the castle that [`pack`](Self::pack) has written. It ignores any bytes after it.
    ///
    /// Any inner walls are a valid castle, so this cannot detect a damaged one. Keep the item in a store
    /// that has a checksum. Blank flash is refused, except that 16,259 bytes of `0xFF` are a valid
    /// castle for a plan that holds 255×255.
    ///
    /// # Errors
    ///
    /// If the item is too short, its size does not fit the plan, or its west or north border has a gap.
    /// The plan and its room map are then unchanged.
    pub fn unpack(&mut self, item: &[u8]) -> Result<(), UnpackError> {
        let too_short = |needed| UnpackError::ItemTooShort { needed, found: item.len() };
        let &[width, height, ref cells @ ..] = item else { return Err(too_short(HEADER_LEN)) };
        let size = Size::new(width.into(), height.into());
        let refused = |error| UnpackError::Refused { size, error };
        M::check(&self.memory, size).map_err(refused)?;
        if item.len() < size.packed_len() {
            return Err(too_short(size.packed_len()));
        }
        let north = (1..=size.width).map(|column| Wall::new(1, column, Side::North));
        let west = (1..=size.height).map(|row| Wall::new(row, 1, Side::West));
        let stands = |wall: &Wall| {
            size.index_of(wall.cell).is_some_and(|cell| unpack_cell(cells, cell).has(wall.side))
        };
        if let Some(gap) = north.chain(west).find(|wall| !stands(wall)) {
            return Err(UnpackError::OpenBorder(gap));
        }

        self.start(size).map_err(refused)?;
        let count = (size.width * size.height).as_usize();
        for (cell, slot) in M::slots_mut(&mut self.memory).iter_mut().take(count).enumerate() {
            *slot = Slot::of(unpack_cell(cells, cell));
        }
        self.progress.rows = self.progress.height;
        Ok(())
    }
}

/// The byte for up to four cells.
fn pack_byte<T: Slot>(slots: &[T]) -> u8 {
    slots.iter().rev().fold(0, |byte, slot| byte << BITS_PER_CELL | slot.walls().bits())
}

/// The west and north walls of the cell at an index.
fn unpack_cell(cells: &[u8], cell: usize) -> Walls {
    let byte = cells.get(cell / CELLS_PER_BYTE).copied().unwrap_or(0);
    Walls(byte >> (cell % CELLS_PER_BYTE * BITS_PER_CELL) & 0b11)
}

/// Why [`pack`](PlanIn::pack) failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum PackError {
    /// The plan holds no whole castle.
    NoCastle,
    /// The castle has this size, whose width or height is above 255.
    SideTooLong(Size),
    /// The buffer is shorter than [`Size::packed_len`].
    BufferTooShort {
        /// The number of bytes in the packed castle.
        needed: usize,
        /// The number of bytes in the buffer.
        found: usize,
    },
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoCastle => f.write_str("the plan has no castle to pack"),
            Self::SideTooLong(size) => {
                write!(f, "the castle is {size}, but a packed castle's sides are at most 255")
            }
            Self::BufferTooShort { needed, found } => {
                write!(f, "the buffer is too short: it has {found} of {needed} bytes")
            }
        }
    }
}

impl core::error::Error for PackError {}

/// Why [`unpack`](PlanIn::unpack) failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum UnpackError {
    /// The item ends before its castle does.
    ItemTooShort {
        /// The [`Size::packed_len`] of the item's size, or 2 if it ends before that size does.
        needed: usize,
        /// The number of bytes in the item.
        found: usize,
    },
    /// The item's size has no cells or does not fit the plan, as in blank flash.
    Refused {
        /// The size in the item.
        size: Size,
        /// The error that names the plan's capacity.
        error: SolveError,
    },
    /// This part of the west or the north border is missing.
    OpenBorder(Wall),
}

impl fmt::Display for UnpackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ItemTooShort { needed, found } => {
                write!(f, "the item is too short: it has {found} of {needed} bytes")
            }
            Self::Refused { size, error } => write!(f, "the item's size is {size}, but {error}"),
            Self::OpenBorder(wall) => Cause::OpenBorder(wall).fmt(f),
        }
    }
}

impl core::error::Error for UnpackError {}
