//! The checksum that lets a client detect damage in either direction.

use crate::{Size, Walls};

/// CRC-16/IBM-3740 over a castle's width, height and cells, one byte each, and then over the four
/// lines of its answer as they are sent.
///
/// ```
/// let mut checksum = castle::protocol::Checksum::new();
/// b"123456789".iter().for_each(|&byte| checksum.add(byte));
/// assert_eq!(checksum.value(), 0x29B1);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checksum {
    /// Inverted, so that a new checksum is all zeros and a `static` needs no flash.
    inverted: u16,
}

impl Checksum {
    /// The checksum of no bytes.
    pub const fn new() -> Self {
        Self { inverted: 0 }
    }

    /// Adds one byte.
    pub fn add(&mut self, byte: u8) {
        // Eight steps of division by x^16 + x^12 + x^5 + 1 at once, with no table and no loop.
        let register = self.value();
        let quotient = register >> 8 ^ u16::from(byte);
        let quotient = quotient ^ quotient >> 4;
        self.inverted = !(register << 8 ^ quotient << 12 ^ quotient << 5 ^ quotient);
    }

    /// The checksum of the bytes so far.
    pub const fn value(self) -> u16 {
        !self.inverted
    }

    /// The checksum of a castle's size. Only the low byte of each dimension counts.
    pub fn of_size(size: Size) -> Self {
        let mut checksum = Self::new();
        for [low, ..] in [size.width.to_le_bytes(), size.height.to_le_bytes()] {
            checksum.add(low);
        }
        checksum
    }

    /// Adds cells, in reading order.
    pub fn add_cells(&mut self, cells: &[Walls]) {
        for cell in cells {
            self.add(cell.bits());
        }
    }
}

/// Shows the checksum's value, rather than the inverted field.
#[cfg(feature = "defmt")]
impl defmt::Format for Checksum {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Checksum({=u16:04X})", self.value());
    }
}
