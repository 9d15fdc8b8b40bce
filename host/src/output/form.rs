//! The output formats that are valid input too.

use std::io::{self, Write};

use castle::{HeaderOrder, Side, Size, Wall};

use super::numbers;
use crate::model::floor::Floor;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Form {
    /// A contest file
    Numbers,
    /// A drawing made of +---+ and |
    Ascii,
    /// A drawing made of #
    Hash,
}

pub fn write(
    out: &mut impl Write,
    floor: &Floor,
    form: Form,
    order: HeaderOrder,
) -> io::Result<()> {
    match form {
        Form::Numbers => numbers::write(out, floor, order, ' '),
        Form::Ascii => write_drawing(out, floor, "+", "---", "|"),
        Form::Hash => write_drawing(out, floor, "#", "###", "#"),
    }
}

fn write_drawing(
    out: &mut impl Write,
    floor: &Floor,
    post: &str,
    across: &str,
    down: &str,
) -> io::Result<()> {
    let Size { width, height } = floor.size();
    let has = |row, column, side| floor.has(Wall::new(row, column, side));
    for row in 1..=height + 1 {
        for column in 1..=width {
            write!(out, "{post}{}", if has(row, column, Side::North) { across } else { "   " })?;
        }
        writeln!(out, "{post}")?;
        if row <= height {
            for column in 1..=width {
                write!(out, "{}   ", if has(row, column, Side::West) { down } else { " " })?;
            }
            writeln!(out, "{down}")?;
        }
    }
    Ok(())
}
