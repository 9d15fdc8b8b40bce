//! A board's replies, and their text. Nothing here uses `core::fmt`, which costs kilobytes of flash.

use super::Checksum;
use crate::{Answer, Cause, Limit, Place, Position, ReadError, SolveError, Wall};

/// Something to send to the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// The board is ready for castles up to this limit.
    Banner(Limit),
    /// A castle's answer, and the checksum of the castle alone.
    Solved(Answer, Checksum),
    /// The castle is dropped, and input is ignored until a restart.
    Failed(ReadError),
}

impl Reply {
    /// No reply is longer than this, if the board's name has at most 64 bytes.
    pub const MAX_LEN: usize = 128;

    /// Sends the reply's text byte by byte. `board` is one word, for the banner.
    #[inline]
    pub fn write(&self, board: &str, send: impl FnMut(u8)) {
        let mut out = Writer { send, checksum: Checksum::new() };
        match *self {
            Self::Banner(limit) => {
                out.text(concat!("# castle ", env!("CARGO_PKG_VERSION"), " "));
                out.text(board);
                out.byte(b' ');
                out.limit(limit);
            }
            Self::Solved(answer, checksum) => out.answer(answer, checksum),
            Self::Failed(error) => out.error(error),
        }
        out.line_end();
    }

    /// The reply's text in `buffer`, for DMA or an async write. `None` if it does not fit.
    pub fn write_into<'a>(&self, board: &str, buffer: &'a mut [u8]) -> Option<&'a [u8]> {
        let mut len = 0;
        self.write(board, |byte| {
            if let Some(slot) = buffer.get_mut(len) {
                *slot = byte;
            }
            len += 1;
        });
        buffer.get(..len)
    }
}

struct Writer<F> {
    send: F,
    checksum: Checksum,
}

impl<F: FnMut(u8)> Writer<F> {
    #[inline]
    fn answer(&mut self, answer: Answer, castle: Checksum) {
        self.checksum = castle;
        for count in [answer.rooms, answer.largest, answer.merged] {
            self.number(count);
            self.line_end();
        }
        if let Some(Wall { cell, side }) = answer.wall {
            self.number(cell.row);
            self.byte(b' ');
            self.number(cell.column);
            self.byte(b' ');
            self.byte(side.letter() as u8);
        } else {
            self.text("none");
        }
        self.line_end();

        let checksum = self.checksum.value();
        self.text("# ok ");
        for byte in checksum.to_be_bytes() {
            self.hex_digit(byte >> 4);
            self.hex_digit(byte & 0xF);
        }
    }

    /// Terse, because an AVR keeps every string in RAM.
    #[inline]
    fn error(&mut self, error: ReadError) {
        self.text("error: ");
        match error.cause {
            Cause::StrayByte { byte: super::LINE_ERROR, .. } => self.text("bytes lost"),
            Cause::StrayByte { .. } => self.text("bad character"),
            Cause::ZeroDimension => self.text("size 0"),
            Cause::CellTooLarge(cell) => self.fault_in(cell, "above 15"),
            Cause::OpenBorder(wall) => self.fault_in(wall.cell, "open border"),
            Cause::OneSidedWall(wall) => self.fault_in(wall.cell, "one-sided wall"),
            Cause::ExtraNumber => self.text("extra number"),
            Cause::Refused(SolveError::OutOfRange(limit)) => {
                self.text("size past ");
                self.limit(limit);
            }
            // The other causes need an end of input, which a serial line never has.
            _ => self.text("internal"),
        }
        let Place { line, column } = error.place;
        self.text(" at line ");
        self.number(u32::try_from(line).unwrap_or(u32::MAX));
        self.text(" column ");
        self.number(u32::try_from(column).unwrap_or(u32::MAX));
        self.text("; send !");
    }

    fn fault_in(&mut self, cell: Position, fault: &str) {
        self.text("cell (");
        self.number(cell.row);
        self.text(", ");
        self.number(cell.column);
        self.text(") ");
        self.text(fault);
    }

    fn limit(&mut self, Limit(size): Limit) {
        self.number(size.width);
        self.byte(b'x');
        self.number(size.height);
    }

    /// Counts by subtraction, since a Cortex-M0 or an AVR would link a routine to divide.
    #[inline(never)]
    fn number(&mut self, mut value: u32) {
        let mut started = false;
        for exponent in (0..10).rev() {
            let (power, mut digit) = (10_u32.wrapping_pow(exponent), 0);
            while digit < 9 && value >= power {
                value -= power;
                digit += 1;
            }
            started |= digit > 0 || exponent == 0;
            if started {
                self.hex_digit(digit);
            }
        }
    }

    fn hex_digit(&mut self, digit: u8) {
        self.byte(if digit < 10 { b'0' + digit } else { b'A' + digit - 10 });
    }

    fn line_end(&mut self) {
        self.text("\r\n");
    }

    #[inline(never)]
    fn text(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.byte(byte));
    }

    #[inline(never)]
    fn byte(&mut self, byte: u8) {
        self.checksum.add(byte);
        (self.send)(byte);
    }
}
