//! `castle draw`: the rooms, their sizes and the wall to remove, as a picture.

use std::io::{self, Write};
use std::path::PathBuf;

use super::only_castle;
use crate::input::Options;
use crate::output::draw::{Layout, picture, terminal};
use crate::report::console::Console;
use crate::report::failure::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// A file with one castle, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print an SVG picture
    #[arg(long)]
    svg: bool,
    /// Show only the walls and the row and column numbers, with no colours, as for a worksheet
    #[arg(long)]
    no_answer: bool,
    /// When to colour the rooms; auto means on a terminal unless NO_COLOR is set, and always in an SVG
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    color: clap::ColorChoice,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    let mut layout = Layout::of(only_castle(&args.file, options, console)?)?;
    if args.no_answer {
        layout.hide_answer();
    }
    let coloured = match args.color {
        // The colours would show the rooms.
        _ if args.no_answer => false,
        clap::ColorChoice::Always => true,
        clap::ColorChoice::Never => false,
        clap::ColorChoice::Auto => {
            args.svg || anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
        }
    };
    if args.svg {
        writeln!(console.out, "{}", picture::render(&layout, coloured))?;
    } else {
        console.out.write_all(terminal::render(&layout, coloured).as_bytes())?;
    }
    Ok(())
}
