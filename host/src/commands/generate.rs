//! `castle gen`: writes a castle of one kind.

use castle::Size;

use super::judge_for_writing;
use crate::generate::kind::Kind;
use crate::input::Options;
use crate::model::floor::for_each_row;
use crate::model::limits::{STORED, STREAMED};
use crate::output::numbers::{write_header, write_row};
use crate::report::console::Console;
use crate::report::diagnostic::{Diagnostic, Remark, out_of_range};
use crate::report::failure::Failure;
use crate::report::progress::Progress;

#[derive(clap::Args)]
pub struct Args {
    /// The number of cells from west to east
    width: u32,
    /// The number of cells from north to south
    height: u32,
    /// The castle's shape
    #[arg(long, default_value = "random")]
    kind: Kind,
    /// With --kind random, the chance that each inner wall is present [default: 50]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(..=100))]
    walls: Option<u8>,
    /// The same arguments and seed produce the same castle everywhere
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    let order = judge_for_writing(options)?.header_order();
    let size = Size::new(args.width, args.height);
    let limit = if args.kind == Kind::Random { STREAMED } else { STORED };
    limit.check(size).map_err(|_| Failure::usage(out_of_range(limit)))?;
    if args.walls.is_some() && args.kind != Kind::Random {
        let warning =
            Diagnostic::new("--walls is ignored, because it only applies to --kind random");
        console.show([Remark::Warning(warning)]);
    }

    write_header(&mut console.out, size, order, ' ')?;
    let mut progress = Progress::new(size.cells(), "cells");
    Ok(for_each_row(size, args.kind.walls(size, args.walls.unwrap_or(50), args.seed), |row| {
        progress.advance(size.width.into());
        write_row(&mut console.out, row)
    })?)
}
