//! A board's replies, and their text. Nothing here uses `core::fmt`, which costs kilobytes of flash.

use super::Checksum;
use super::template::{TABLE, Template};
use crate::{Answer, Cause, Limit, Place, ReadError, SolveError, Wall};

/// Something to send to the client.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Reply {
    /// The board is ready for castles up to this limit.
    Banner(Limit),
    /// A castle's answer, and the checksum of the castle. The checksum that is sent also covers the
    /// text of the answer.
    Solved(Answer, Checksum),
    /// The castle is dropped, and input is ignored until a restart.
    Failed(ReadError),
}

impl Reply {
    /// The fixed text of all replies, for [`write_from`](Self::write_from). Its format is private.
    pub const TEXT: &[u8] = TABLE.as_bytes();

    /// Sends the reply's text byte by byte. `board` is the board's name for the banner.
    pub fn write(&self, board: &str, send: impl FnMut(u8)) {
        self.write_from(|index| Self::TEXT.get(index).copied().unwrap_or_default(), board, send);
    }

    /// As [`write`](Self::write), but `text` returns the byte at an index of your own copy of
    /// [`TEXT`](Self::TEXT). An AVR can keep that copy in flash, whereas a constant would take RAM.
    pub fn write_from(&self, text: impl Fn(usize) -> u8, board: &str, send: impl FnMut(u8)) {
        let mut out = Writer { text, send, checksum: Checksum::new() };
        match *self {
            Self::Banner(Limit(size)) => {
                out.fill(Template::Version, &[]);
                board.bytes().for_each(|byte| out.byte(byte));
                out.fill(Template::Limit, &[size.width, size.height]);
            }
            Self::Solved(answer, checksum) => out.answer(answer, checksum),
            Self::Failed(error) => out.error(error),
        }
        out.fill(Template::LineEnd, &[]);
    }
}

struct Writer<T, F> {
    text: T,
    send: F,
    checksum: Checksum,
}

impl<T: Fn(usize) -> u8, F: FnMut(u8)> Writer<T, F> {
    fn answer(&mut self, answer: Answer, castle: Checksum) {
        self.checksum = castle;
        self.fill(Template::Counts, &[answer.rooms, answer.largest, answer.merged]);
        if let Some(Wall { cell, side }) = answer.wall {
            self.fill(Template::Cell, &[cell.row, cell.column]);
            self.byte(side.letter() as u8);
        } else {
            self.fill(Template::NoWall, &[]);
        }
        self.fill(Template::LineEnd, &[]);

        let checksum = self.checksum.value();
        self.fill(Template::Ok, &[]);
        for byte in checksum.to_be_bytes() {
            self.hex_digit(byte >> 4);
            self.hex_digit(byte & 0xF);
        }
    }

    fn error(&mut self, ReadError { place: Place { line, column }, cause }: ReadError) {
        let (template, numbers) = match cause {
            Cause::StrayByte { byte: super::LINE_ERROR, .. } => (Template::BytesLost, [0; 2]),
            Cause::StrayByte { .. } => (Template::BadCharacter, [0; 2]),
            Cause::ZeroDimension => (Template::ZeroDimension, [0; 2]),
            Cause::CellTooLarge(cell) => (Template::CellTooLarge, [cell.row, cell.column]),
            Cause::OpenBorder(Wall { cell, .. }) => (Template::OpenBorder, [cell.row, cell.column]),
            Cause::OneSidedWall(Wall { cell, .. }) => {
                (Template::OneSidedWall, [cell.row, cell.column])
            }
            Cause::ExtraNumber => (Template::ExtraNumber, [0; 2]),
            Cause::Refused(SolveError::OutOfRange(Limit(size))) => {
                (Template::OutOfRange, [size.width, size.height])
            }
            // A solver fault. The other causes cannot occur on a serial line.
            _ => (Template::Internal, [0; 2]),
        };
        self.fill(Template::Error, &[]);
        self.fill(template, &numbers);
        self.fill(
            Template::Place,
            &[line, column].map(|count| count.try_into().unwrap_or(u32::MAX)),
        );
    }

    /// Sends a template, with `numbers` in place of its `%` signs.
    fn fill(&mut self, template: Template, numbers: &[u32]) {
        let mut numbers = numbers.iter();
        for index in template as usize..TABLE.len() {
            match (self.text)(index) {
                0 => break,
                b'%' => self.number(numbers.next().copied().unwrap_or_default()),
                byte => self.byte(byte),
            }
        }
    }

    /// Finds each digit by repeated subtraction. Division would take 1,130 more bytes of flash on an
    /// AVR, and 340 on a Cortex-M0.
    fn number(&mut self, mut value: u32) {
        let mut has_begun = false;
        for exponent in (0..10_u8).rev() {
            // `pow` would take 100 more bytes of flash on an AVR.
            let power = (0..exponent).fold(1, |power: u32, _| power * 10);
            let mut digit = 0;
            while let Some(rest) = value.checked_sub(power) {
                (value, digit) = (rest, digit + 1);
            }
            has_begun |= digit > 0 || exponent == 0;
            if has_begun {
                self.hex_digit(digit);
            }
        }
    }

    fn hex_digit(&mut self, digit: u8) {
        self.byte(if digit < 10 { b'0' + digit } else { b'A' + digit - 10 });
    }

    #[inline(never)] // Inlining would take 480 more bytes of flash on an AVR.
    fn byte(&mut self, byte: u8) {
        self.checksum.add(byte);
        (self.send)(byte);
    }
}
