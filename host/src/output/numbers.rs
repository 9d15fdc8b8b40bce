//! A castle as the contest's numbers, for files and programs.

use std::io::{self, Write};

use castle::{HeaderOrder, Size, Walls};

use crate::model::floor::Floor;
use crate::model::judge::Judge;

/// A castle as one of a judge's own tests.
pub fn as_test(floor: &Floor, judge: Judge) -> Vec<u8> {
    let mut text = Vec::new();
    write(&mut text, floor, judge.header_order(), judge.header_gap()).expect("memory takes it");
    text
}

/// `gap` is written between the header's two numbers.
pub fn write(out: &mut impl Write, floor: &Floor, order: HeaderOrder, gap: char) -> io::Result<()> {
    write_header(out, floor.size(), order, gap)?;
    floor.rows().try_for_each(|row| write_row(out, row))
}

pub fn write_header(
    out: &mut impl Write,
    size: Size,
    order: HeaderOrder,
    gap: char,
) -> io::Result<()> {
    match order {
        HeaderOrder::WidthFirst => writeln!(out, "{}{gap}{}", size.width, size.height),
        HeaderOrder::HeightFirst => writeln!(out, "{}{gap}{}", size.height, size.width),
    }
}

pub fn write_row(out: &mut impl Write, row: &[Walls]) -> io::Result<()> {
    // Formatting each cell would make `gen` the slow end of a pipe to `castle`.
    let (mut line, mut len) = (vec![b' '; 3 * row.len()], 0);
    for cell in row {
        line[len] = b'1';
        len += usize::from(cell.bits() > 9);
        line[len] = b'0' + cell.bits() % 10;
        len += 2;
    }
    line[len - 1] = b'\n';
    out.write_all(&line[..len])
}
