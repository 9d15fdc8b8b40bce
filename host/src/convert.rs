//! `castle convert`: a castle as numbers, or as a drawing.

use std::io::{self, Write};
use std::path::PathBuf;

use castle::{HeaderOrder, Side, Size, Wall, Walls};

use crate::console::Console;
use crate::diagnostic::Failure;
use crate::floor::{Floor, for_each_row};
use crate::input::{Input, Options};

#[derive(clap::Args)]
pub struct Args {
    /// A file of one castle; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The form to write
    #[arg(long, value_name = "FORM")]
    to: Form,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
pub enum Form {
    /// A contest file, width first
    Numbers,
    /// A drawing made of +---+ and |
    Ascii,
    /// A drawing made of #
    Hash,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    let floor = Input::open(&args.file, options, console)?.only_castle(console)?;
    Ok(write(&mut console.out, &floor, args.to)?)
}

pub fn write(out: &mut impl Write, floor: &Floor, form: Form) -> io::Result<()> {
    match form {
        Form::Numbers => {
            write_header(out, floor.size(), HeaderOrder::WidthFirst)?;
            for_each_row(floor.size(), |wall| floor.has(wall), |row| write_row(out, row))
        }
        Form::Ascii => write_drawing(out, floor, "+", "---", "|"),
        Form::Hash => write_drawing(out, floor, "#", "###", "#"),
    }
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
