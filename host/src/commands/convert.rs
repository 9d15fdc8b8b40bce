//! `castle convert`: a castle as numbers, or as a drawing.

use std::path::PathBuf;

use castle::HeaderOrder;

use super::with_input;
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
    let order = if args.height_first { HeaderOrder::HeightFirst } else { HeaderOrder::WidthFirst };
    let (floor, has_header) = with_input(&args.file, options, console, |input, _| {
        Ok((input.only_castle()?, input.has_header()))
    })?;
    let is_judge_height_first =
        options.judge.unwrap_or_default().header_order() == HeaderOrder::HeightFirst;
    if matches!(args.to, Form::Numbers)
        && !has_header
        && is_judge_height_first
        && !args.height_first
    {
        return Err(Failure::usage(
            "--judge describes the input's header, and this input has none; to write the height \
             first, pass --height-first",
        ));
    }
    Ok(form::write(&mut console.out, &floor, args.to, order)?)
}
