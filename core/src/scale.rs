//! Integer widths, so that one algorithm serves both a 2 KiB chip and a host.

use core::ops::Add;

/// Chooses the integers in a solver's tables: [`Compact`] or [`Wide`].
pub trait Scale: Widths {}

/// 8- and 16-bit tables: a plan of up to 16,384 cells, or a sweep of up to 127×255.
#[derive(Clone, Copy, Debug)]
pub enum Compact {}

/// 32- and 64-bit tables, for larger castles on a host. It needs a `usize` of 32 bits or more.
#[derive(Clone, Copy, Debug)]
pub enum Wide {}

impl Scale for Compact {}
impl Scale for Wide {}

/// Not exported, which seals [`Scale`].
pub trait Widths: Copy {
    /// A row, a column, or an index into a table of two entries a column.
    type Index: Word;
    /// A number of cells, or a slot of a plan.
    type Count: Word;
    /// A wall's column, row and side in one integer.
    type Rank: Copy + Ord + Into<u64>;
    const NO_RANK: Self::Rank;
    fn truncated_rank(bits: u64) -> Self::Rank;
}

impl Widths for Compact {
    type Index = u8;
    type Count = u16;
    type Rank = u16;
    const NO_RANK: u16 = 0;

    #[inline]
    #[expect(clippy::cast_possible_truncation)]
    fn truncated_rank(bits: u64) -> u16 {
        bits as u16
    }
}

impl Widths for Wide {
    type Index = u32;
    type Count = u32;
    type Rank = u64;
    const NO_RANK: u64 = 0;

    #[inline]
    fn truncated_rank(bits: u64) -> u64 {
        bits
    }
}

/// An unsigned table entry. The conversions are `as` casts, which lose nothing because each solver
/// checks that its capacity fits.
pub trait Word: Copy + Ord + Add<Output = Self> + Into<u32> {
    const ZERO: Self;
    const BITS: u32;
    fn truncated(value: usize) -> Self;
    fn truncated_u32(value: u32) -> Self;
    fn as_usize(self) -> usize;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        #[allow(clippy::cast_possible_truncation)]
        impl Word for $word {
            const ZERO: Self = 0;
            const BITS: u32 = <$word>::BITS;

            #[inline]
            fn truncated(value: usize) -> Self {
                value as Self
            }

            #[inline]
            fn truncated_u32(value: u32) -> Self {
                value as Self
            }

            #[inline]
            fn as_usize(self) -> usize {
                self as usize
            }
        }
    )*};
}

words!(u8, u16, u32);
