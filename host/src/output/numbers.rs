//! A castle as the contest's numbers, for files and programs.

use std::io::{self, Write};

use castle::{HeaderOrder, Size, Walls};

use crate::model::floor::Floor;

pub fn text(floor: &Floor, order: HeaderOrder) -> Vec<u8> {
    let mut text = Vec::new();
    let written = write_header(&mut text, floor.size(), order)
        .and_then(|()| floor.rows().try_for_each(|row| write_row(&mut text, row)));
    written.expect("writing to memory cannot fail");
    text
}

pub fn write_header(out: &mut impl Write, size: Size, order: HeaderOrder) -> io::Result<()> {
    match order {
        HeaderOrder::WidthFirst => writeln!(out, "{} {}", size.width, size.height),
        HeaderOrder::HeightFirst => writeln!(out, "{} {}", size.height, size.width),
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
