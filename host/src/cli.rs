//! The command line's grammar, and the dispatch. Each command's arguments are in its own file.

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_mangen::Man;

use crate::commands::{check, convert, draw, generate, rooms, solve, stress, suite};
use crate::input;
use crate::report::console::Console;
use crate::report::diagnostic::printable;
use crate::report::failure::Failure;

const EXAMPLES: &str = "\
Examples:
  castle castle.in                      Solve a contest file
  castle --judge poj castle.in          Read and answer as POJ does
  castle --port /dev/ttyACM0 castle.in  Let a board solve it (on Windows: COM3)
  castle gen 16 16 | castle draw        Make a castle and look at it
  castle check castle.in mine.out       Learn why an answer is wrong
  castle stress -- ./mine               Find a castle that your program fails on

Exit status:
  0 done, 1 invalid input or a wrong answer, 2 wrong usage,
  3 a file, board or program could not be read, written or reached,
  130 `stress` was interrupted";

/// Solves The Castle (IOI 1994): rooms, largest room, and the best wall to remove
///
/// A castle is its width, its height, and one number for each cell: the sum of its walls, 1 west,
/// 2 north, 4 east and 8 south. A drawing made of +---+ and | works too. The answer is the
/// number of rooms, the largest room, the largest room after removing one wall, and that wall.
#[derive(Parser)]
#[command(name = "castle", bin_name = "castle", version, after_help = EXAMPLES, subcommand_precedence_over_arg = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
    #[command(flatten)]
    options: input::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Solve every castle in the input (the default command)
    Solve(solve::Args),
    /// Show the rooms, their sizes and the wall to remove
    Draw(draw::Args),
    /// List each room's size, bounding box and neighbours
    Rooms(rooms::Args),
    /// Rewrite a castle as numbers or as a drawing
    Convert(convert::Args),
    /// Generate a castle
    Gen(generate::Args),
    /// Check an answer, and say what is wrong with it
    Check(check::Args),
    /// Run your own program on many castles, and show the first that it fails on
    Stress(stress::Args),
    /// Write a judge's tests, as pairs of input and answer
    Suite(suite::Args),
    /// Print a shell's completion script
    Completions {
        /// The shell that will use the script
        shell: clap_complete::Shell,
    },
    /// Print the man pages
    Man,
}

/// The grammar, in which each command's help describes only what the global flags do for it. The
/// flags that it does not use still parse.
fn grammar() -> clap::Command {
    let cli = Cli::command();
    let globals: Vec<_> = cli.get_arguments().filter(|arg| arg.is_global_set()).cloned().collect();
    cli.mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        // A command's own copy of a flag takes the place of the global one.
        command.args(globals.iter().filter_map(|flag| own_copy(flag, &name)))
    })
}

/// A copy of a global flag, if its help must be different for this command.
fn own_copy(flag: &clap::Arg, command: &str) -> Option<clap::Arg> {
    let with_help = |help| Some(flag.clone().help(help).long_help(None));
    match (command, flag.get_id().as_str()) {
        ("gen", "judge") => with_help("Use a judge's header order [default: usaco]"),
        ("stress" | "suite", "judge") => {
            with_help("Use a judge's header and answer lines [default: usaco]")
        }
        ("gen" | "stress" | "suite" | "completions" | "man", _) => Some(flag.clone().hide(true)),
        _ => None,
    }
}

/// The arguments, with wildcards expanded on Windows, where the shell does not do that.
fn arguments() -> Vec<OsString> {
    // `stress` reads no files, and must pass its program's arguments on unchanged.
    #[cfg(windows)]
    if !grammar().try_get_matches().is_ok_and(|found| found.subcommand_name() == Some("stress")) {
        return wild::args_os().collect();
    }
    std::env::args_os().collect()
}

pub fn main() -> ExitCode {
    let mut console = Console::standard();
    let arguments = arguments();
    let matches = grammar().try_get_matches_from(&arguments);
    let result = match matches.and_then(|found| Cli::from_arg_matches(&found)) {
        Ok(cli) => run(cli, &mut console),
        Err(error) if error.use_stderr() => {
            // clap's errors quote arguments with their control characters, so the error that is
            // shown comes from parsing printable copies.
            let args = arguments.iter().map(|arg| printable(&arg.to_string_lossy()));
            Err(match grammar().try_get_matches_from(args) {
                Err(shown) if shown.use_stderr() => Failure::Grammar(shown),
                _ => Failure::usage(error.kind()),
            })
        }
        Err(help) => help.print().map_err(Failure::Output),
    };
    ExitCode::from(console.conclude(result))
}

fn run(Cli { command, solve, options }: Cli, console: &mut Console) -> Result<(), Failure> {
    match command {
        None => solve::run(&solve, options, console),
        // clap's `args_conflicts_with_subcommands` would forbid `castle --judge poj draw` too.
        Some(_) if solve != solve::Args::default() => Err(Failure::usage(
            "files and options must come after the subcommand; --solver and --port are only for `solve`",
        )),
        Some(Command::Solve(args)) => solve::run(&args, options, console),
        Some(Command::Draw(args)) => draw::run(&args, options, console),
        Some(Command::Rooms(args)) => rooms::run(&args, options, console),
        Some(Command::Convert(args)) => convert::run(&args, options, console),
        Some(Command::Gen(args)) => generate::run(&args, options, console),
        Some(Command::Check(args)) => check::run(&args, options, console),
        Some(Command::Stress(args)) => stress::run(&args, options, console),
        Some(Command::Suite(args)) => suite::run(&args, options, console),
        Some(Command::Completions { shell }) => {
            // The generator panics if it cannot write, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar(), "castle", &mut script);
            Ok(console.out.write_all(&script)?)
        }
        Some(Command::Man) => Ok(write_man_pages(&mut console.out)?),
    }
}

/// Writes the main page, and then the page that it refers to for each command.
fn write_man_pages(out: &mut dyn Write) -> io::Result<()> {
    let mut cli = grammar().disable_help_subcommand(true);
    cli.build();
    let mut pages = [&cli].into_iter().chain(cli.get_subcommands());
    pages.try_for_each(|command| {
        // clap_mangen's own synopsis leaves out the options' values, and the `--` of `stress`.
        let usage = command.clone().render_usage().to_string().replace("Usage:", "");
        Man::new(command.clone().override_usage(usage)).render(out)
    })
}
