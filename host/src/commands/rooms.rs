//! `castle rooms`: each room's size, extent and neighbours.

use std::io::Write;
use std::path::PathBuf;

use super::only_castle;
use crate::input::Options;
use crate::model::survey::{Room, Survey};
use crate::output::json;
use crate::report::console::Console;
use crate::report::failure::Failure;

#[derive(clap::Args)]
pub struct Args {
    /// A file with one castle, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print the rooms, and each cell's room, as one line of JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    let survey = Survey::of(&only_castle(&args.file, options, console)?)?;
    if args.json {
        return Ok(json::write(&mut console.out, &survey)?);
    }
    writeln!(console.out, " room   size  top  left  bottom  right  neighbours")?;
    for Room { id, size, top, left, bottom, right, neighbours } in &survey.rooms {
        let neighbours: Vec<String> = neighbours.iter().map(usize::to_string).collect();
        let neighbours = if neighbours.is_empty() { "none".into() } else { neighbours.join(" ") };
        writeln!(
            console.out,
            "{id:5} {size:6} {top:4} {left:5} {bottom:7} {right:6}  {neighbours}"
        )?;
    }
    Ok(())
}
