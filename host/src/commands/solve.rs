//! `castle [solve] [FILE]...`: answers every castle, here or on a board.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use castle::{Answer, Size};

use super::{parse_seconds, with_input};
use crate::client::{Client, Port, REPLY_TIMEOUT};
use crate::input::{Castle, Input, Options};
use crate::model::limits::CONTEST;
use crate::output::json::{self, Record};
use crate::report::console::Console;
use crate::report::failure::Failure;

#[derive(Default, PartialEq, Eq, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Args {
    /// Files with one or more castles each; with no file, or with -, read standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one line of JSON for each castle
    #[arg(long)]
    json: bool,
    /// The algorithm [default: flood up to 50x50, sweep above]
    #[arg(long, conflicts_with = "port")]
    solver: Option<Algorithm>,
    /// Let the board on this serial port solve each castle, such as /dev/ttyACM0 on Linux, COM3 on
    /// Windows or /dev/cu.usbmodem1101 on macOS
    #[arg(long, value_name = "DEV")]
    port: Option<PathBuf>,
    /// The port's speed [default: 115200]
    #[arg(long, value_name = "N", requires = "port", value_parser = clap::value_parser!(u32).range(1..))]
    baud: Option<u32>,
    /// How long to wait for the board's reply [default: 2]
    #[arg(long, value_name = "SECONDS", requires = "port", value_parser = parse_seconds)]
    timeout: Option<Duration>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Algorithm {
    /// Stores the castle and fills its rooms; up to 250x250
    Flood,
    /// Solves rows as they arrive; up to 100,000 wide and 4,000,000,000 cells
    Sweep,
}

pub fn run(args: &Args, options: Options, console: &mut Console) -> Result<(), Failure> {
    let (baud, timeout) = (args.baud.unwrap_or(115_200), args.timeout.unwrap_or(REPLY_TIMEOUT));
    let mut client = match &args.port {
        Some(path) => Some(Client::new(Port::open(path, baud, timeout)?, timeout)),
        None => None,
    };

    let standard_input = [PathBuf::from("-")];
    for file in if args.files.is_empty() { &standard_input[..] } else { &args.files } {
        with_input(file, options, console, |input, console| {
            while let Some((size, answer)) = solve_next(input, args, &mut client, console)? {
                if args.json {
                    json::write(&mut console.out, &Record::new(size, &answer))?;
                } else {
                    let text = options.judge.unwrap_or_default().text(&answer);
                    console.out.write_all(text.as_bytes())?;
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

fn solve_next(
    input: &mut Input,
    args: &Args,
    client: &mut Option<Client<Port>>,
    console: &mut Console,
) -> Result<Option<(Size, Answer)>, Failure> {
    let may_stream = client.is_none() && args.solver != Some(Algorithm::Flood);
    let castle = input.next(may_stream)?;
    console.show(input.take_remarks());
    let floor = match castle {
        None => return Ok(None),
        Some(Castle::Streamed(size, answer)) => return Ok(Some((size, answer))),
        Some(Castle::Stored(floor)) => floor,
    };
    let is_small = CONTEST.check(floor.size()).is_ok();
    let answer = if let Some(client) = client {
        console.before_waiting()()?;
        client.solve(&floor).map_err(|error| client.line().explain(error))?
    } else if args.solver.map_or(is_small, |solver| solver == Algorithm::Flood) {
        floor.flood(|map| map.answer())?
    } else {
        floor.sweep()?
    };
    Ok(Some((floor.size(), answer)))
}
