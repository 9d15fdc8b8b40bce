//! The two numbers that start a castle.

use crate::Size;

/// The order of a header's two numbers. Judges differ.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum HeaderOrder {
    /// As USACO and Luogu write it.
    #[default]
    WidthFirst,
    /// As IOI 1994 and POJ write it.
    HeightFirst,
}

impl HeaderOrder {
    /// The size that a header's two numbers stand for.
    pub const fn size(self, first: u32, second: u32) -> Size {
        match self {
            Self::WidthFirst => Size::new(first, second),
            Self::HeightFirst => Size::new(second, first),
        }
    }
}
