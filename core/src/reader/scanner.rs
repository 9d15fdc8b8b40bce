//! Bytes to numbers: separators, comments, titles, and counting lines.

use super::Place;

const CTRL_Z: u8 = 0x1A;
const BYTE_ORDER_MARK: [u8; 3] = [0xEF, 0xBB, 0xBF];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Within {
    Gap,
    Number,
    /// A gap right after a CR. An LF here belongs to the same line end.
    GapAfterCr,
    Comment,
    Title,
    /// After one `-`. A second one starts a title, and anything else is an error.
    Dash,
    /// After the first byte of a byte-order mark.
    BomByte1,
    /// After its second byte.
    BomByte2,
}

/// What a byte completes.
pub(super) enum Ended {
    Nothing,
    Line,
    Title,
    /// An invalid byte, which is not consumed.
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Scanner {
    within: Within,
    /// The latest number. It saturates at `u32::MAX`, which exceeds every limit.
    pub number: u32,
    /// The place of the next byte, but counted from 0, so that a new scanner is all zeros.
    passed: Place,
    before_number: Place,
}

impl Scanner {
    pub const NEW: Self = {
        let start = Place { line: 0, column: 0 };
        Self { within: Within::Gap, number: 0, passed: start, before_number: start }
    };

    /// The place of the next byte.
    pub fn place(&self) -> Place {
        counted_from_one(self.passed)
    }

    /// Where the latest number starts.
    pub fn number_place(&self) -> Place {
        counted_from_one(self.before_number)
    }

    pub fn restart_line_count(&mut self) {
        self.passed.line = 0;
    }

    pub fn in_number(&self) -> bool {
        self.within == Within::Number
    }

    pub fn in_gap(&self) -> bool {
        matches!(self.within, Within::Gap | Within::GapAfterCr)
    }

    /// The number that `byte` would end.
    pub fn number_ended_by(&self, byte: u8) -> Option<u32> {
        let ends = is_separator(byte) || is_line_end(byte) || byte == b'#';
        (self.in_number() && ends).then_some(self.number)
    }

    /// Ends a number before the byte that ends it is consumed.
    pub fn end_number(&mut self) {
        self.within = Within::Gap;
    }

    /// Advances over `bytes` bytes of one line that the caller has parsed itself. They must end
    /// with the cell `last` and one separator.
    pub fn skip_numbers(&mut self, bytes: usize, last: u8) {
        let last_digits = if last < 10 { 1 } else { 2 };
        self.before_number = self.passed;
        self.before_number.column = self.passed.column.saturating_add(bytes - 1 - last_digits);
        self.skip(bytes);
    }

    /// Advances over `bytes` bytes of one line that the caller has parsed itself. They must not end
    /// inside a number.
    pub fn skip(&mut self, bytes: usize) {
        self.within = Within::Gap;
        self.passed.column = self.passed.column.saturating_add(bytes);
    }

    /// Consumes `byte` if it is a digit of a number.
    pub fn take_digit(&mut self, byte: u8) -> bool {
        let digit = byte.wrapping_sub(b'0');
        if digit > 9 {
            return false;
        } else if self.in_number() {
            self.number = match self.number {
                // A cell's second digit. This case avoids a slow 32-bit multiplication on an AVR.
                1 => (10 + digit).into(),
                number if number < u32::MAX / 10 => number * 10 + u32::from(digit),
                _ => u32::MAX,
            };
        } else if self.in_gap() {
            (self.number, self.before_number) = (digit.into(), self.passed);
            self.within = Within::Number;
        } else {
            return false;
        }
        self.passed.column = self.passed.column.saturating_add(1);
        true
    }

    /// Consumes a byte that `take_digit` did not. Titles are recognised only `between_castles`.
    #[inline] // Without this, parsing takes 10 more instructions per cell on a Cortex-M0.
    pub fn take_other(&mut self, byte: u8, between_castles: bool) -> Ended {
        let [bom_1, bom_2, bom_3] = BYTE_ORDER_MARK;
        self.within = match (self.within, byte) {
            (Within::Dash, b'-') => Within::Title,
            (Within::Dash, _) => return Ended::Stray,
            (within, _) if is_line_end(byte) => {
                self.end_line(byte);
                let is_title =
                    matches!(within, Within::Title | Within::BomByte1 | Within::BomByte2);
                return if is_title { Ended::Title } else { Ended::Line };
            }
            (Within::Comment | Within::Title, _) => self.within,
            (Within::BomByte1, _) if byte == bom_2 => Within::BomByte2,
            (Within::BomByte2, _) if byte == bom_3 => {
                self.passed.column = self.passed.column.saturating_sub(2);
                self.within = Within::Gap;
                return Ended::Nothing;
            }
            (Within::BomByte1 | Within::BomByte2, _) => Within::Title,
            _ if is_separator(byte) => Within::Gap,
            (_, b'#') => Within::Comment,
            _ if self.in_number() || !between_castles => return Ended::Stray,
            (_, b'-') => Within::Dash,
            _ if byte == bom_1 => Within::BomByte1,
            _ if starts_title(byte) => Within::Title,
            _ => return Ended::Stray,
        };
        self.passed.column = self.passed.column.saturating_add(1);
        Ended::Nothing
    }

    /// The byte to report when `byte` is invalid, and its place.
    pub fn stray(&self, byte: u8) -> (u8, Place) {
        match self.within {
            Within::Dash => (b'-', Place { column: self.passed.column, ..self.place() }),
            _ => (byte, self.place()),
        }
    }

    /// Consumes an LF or a CR.
    pub fn end_line(&mut self, byte: u8) {
        if (self.within, byte) != (Within::GapAfterCr, b'\n') {
            self.passed = Place { line: self.passed.line.saturating_add(1), column: 0 };
        }
        self.within = if byte == b'\r' { Within::GapAfterCr } else { Within::Gap };
    }
}

fn counted_from_one(passed: Place) -> Place {
    Place { line: passed.line.saturating_add(1), column: passed.column.saturating_add(1) }
}

pub(super) fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | CTRL_Z)
}

pub(super) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn starts_title(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || matches!(byte, b'/' | b'=' | b'[' | b'`' | 0x80..)
}
