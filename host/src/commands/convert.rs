//! `castle convert`: a castle as numbers, or as a drawing.

use std::path::PathBuf;

use castle::HeaderOrder;

use super::only_castle;
use crate::input::Options;
use crate::output::form::{self, Form};
use crate::report::console::Console;
use crate::report::failure::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// A file with one castle, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORM")]
    to: Form,
    /// With --to numbers, write the height before the width, as --judge ioi and poj expect
    #[arg(long)]
    height_first: bool,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    let floor = only_castle(&args.file, options, console)?;
    let order = if args.height_first { HeaderOrder::HeightFirst } else { HeaderOrder::WidthFirst };
    Ok(form::write(&mut console.out, &floor, args.to, order)?)
}
