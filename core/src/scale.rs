//! Integer widths, so that one algorithm serves both a 2 KiB chip and a host.

use core::ops::Add;

use crate::slot::Slot;

/// Chooses the integers in a solver's tables: [`Compact`] or [`Wide`]. It is sealed.
pub trait Scale: Copy {
    /// A row, a column, or an index into a table with two entries per column.
    #[doc(hidden)]
    type Index: Word;
    /// A number of cells, or a slot of a plan. The bound seals the trait, because each slot type
    /// belongs to exactly one scale.
    #[doc(hidden)]
    type Count: Slot<Scale = Self>;
    /// A wall's column, row and side in one integer.
    #[doc(hidden)]
    type Rank: Word;
}

/// 8- and 16-bit tables: a plan of up to 16,384 cells, or a sweep of up to 127×255.
#[derive(Clone, Copy, Debug)]
pub enum Compact {}

impl Scale for Compact {
    type Index = u8;
    type Count = u16;
    type Rank = u16;
}

/// 32- and 64-bit tables, for larger castles on a host. It needs a `usize` of 32 bits or more.
#[derive(Clone, Copy, Debug)]
pub enum Wide {}

impl Scale for Wide {
    type Index = u32;
    type Count = u32;
    type Rank = u64;
}

/// An unsigned table entry. The conversions are `as` casts. Counts and indexes always fit, because
/// each solver checks its capacity. The sweep's `Rank::new` drops unused high bits on purpose.
pub trait Word: Copy + Ord + Add<Output = Self> + Into<u64> {
    const ZERO: Self;
    const BITS: u32;
    fn truncated(value: usize) -> Self;
    fn truncated_u64(value: u64) -> Self;
    fn as_usize(self) -> usize;
    fn as_u32(self) -> u32;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        #[allow(clippy::cast_possible_truncation, clippy::cast_lossless)]
        impl Word for $word {
            const ZERO: Self = 0;
            const BITS: u32 = <$word>::BITS;

            fn truncated(value: usize) -> Self {
                value as Self
            }

            fn truncated_u64(value: u64) -> Self {
                value as Self
            }

            fn as_usize(self) -> usize {
                self as usize
            }

            fn as_u32(self) -> u32 {
                self as u32
            }
        }
    )*};
}

words!(u8, u16, u32, u64);
