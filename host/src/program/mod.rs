//! Runs someone's program on one input, within limits of time and output.
//!
//! The castle and the answer are passed in files, because a pipe can fill up, break, or be held open
//! by a leftover child. Any other output goes to pipes, since endless messages would fill the disk.

mod cannot_start;
mod capture;
mod ending;
mod signals;

use std::any::Any;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;
use wait_timeout::ChildExt;

use self::capture::Capture;
pub use self::ending::Ending;
use self::ending::MAX_OUTPUT;
use self::signals::Interruption;
use crate::report::diagnostic::Diagnostic;
use crate::report::failure::Failure;

/// How often a running program's output is measured.
const TICK: Duration = Duration::from_millis(5);

/// With streams, a program runs in this part of the scratch folder, where it cannot open `castle.in` by name.
const SUBFOLDER: &str = "empty";

/// On Windows the program gets the console's Ctrl-C too, and may exit with this before we notice ours.
const ENDED_BY_CTRL_C: i32 = 0xC000_013A_u32.cast_signed();

pub struct Program {
    argv: Vec<OsString>,
    interruption: Interruption,
}

/// Where a program runs, and how it gets its input and gives its answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    /// In the user's folder, on its standard streams.
    Streams,
    /// In an empty scratch folder, on its standard streams.
    StreamsInScratch,
    /// In a scratch folder, with `castle.in` and `castle.out`.
    Files,
}

pub struct Run {
    pub ending: Ending,
    /// `None` if it wrote no `castle.out`.
    pub answer: Option<String>,
    /// Its standard output, if that is not its answer.
    pub printed: Option<Capture>,
    /// Its standard error.
    pub errors: Capture,
}

impl Program {
    /// From here on, Ctrl-C and similar signals end the current run and not this process, so that
    /// it can still clean up.
    pub fn new(argv: &[OsString]) -> Result<Self, Failure> {
        let interruption =
            Interruption::catch().map_err(|error| cannot("catch signals", &error))?;
        Ok(Self { argv: argv.into(), interruption })
    }

    pub fn is_interrupted(&self) -> bool {
        self.interruption.has_come()
    }

    pub fn run(
        &self,
        input: &[u8],
        setting: Setting,
        time_limit: Duration,
    ) -> Result<Run, Failure> {
        let no_scratch = |error| {
            cannot(&format!("use a scratch folder in {}", std::env::temp_dir().display()), &error)
        };
        let scratch = TempDir::with_prefix("castle-").map_err(no_scratch)?;
        let answer_path = scratch.path().join("castle.out");
        let (mut command, printed) =
            self.prepare(input, setting, scratch.path()).map_err(no_scratch)?;
        let (errors, pipe) = Capture::new().map_err(|error| cannot("open a pipe", &error))?;
        command.stderr(pipe);

        let group =
            Group::spawn(command).map_err(|error| cannot_start::explain(&self.argv[0], &error))?;
        let ending = self.watch(group, scratch.path(), time_limit)?;
        if let Ending::Exited(status) = ending {
            cannot_start::check_status(&self.argv[0], status)?;
        }
        let answer =
            read_answer(&answer_path).map_err(|error| cannot("read castle.out", &error))?;
        Ok(Run { ending, answer, printed, errors })
    }

    /// Returns the command, and its standard output if that is not its answer.
    fn prepare(
        &self,
        input: &[u8],
        setting: Setting,
        scratch: &Path,
    ) -> io::Result<(Command, Option<Capture>)> {
        std::fs::write(scratch.join("castle.in"), input)?;
        let moves = setting != Setting::Streams;
        let mut argv = self
            .argv
            .iter()
            .map(|arg| if moves { as_seen_from_anywhere(arg) } else { arg.clone() });
        let mut command = Command::new(argv.next().unwrap_or_default());
        command.args(argv);
        if moves && std::env::var_os("CLASSPATH").is_none() {
            // `java Main` names no file, and would look in the scratch folder.
            command.env("CLASSPATH", std::env::current_dir()?);
        }
        if setting == Setting::Files {
            let (printed, pipe) = Capture::new()?;
            command.current_dir(scratch).stdin(Stdio::null()).stdout(pipe);
            return Ok((command, Some(printed)));
        }
        if moves {
            std::fs::create_dir(scratch.join(SUBFOLDER))?;
            command.current_dir(scratch.join(SUBFOLDER));
        }
        command.stdin(File::open(scratch.join("castle.in"))?);
        command.stdout(File::create(scratch.join("castle.out"))?);
        Ok((command, None))
    }

    /// Waits for the program to end or to exceed a limit, and then ends all that it has started.
    fn watch(
        &self,
        mut group: Group,
        scratch: &Path,
        time_limit: Duration,
    ) -> Result<Ending, Failure> {
        // A program that is given streams may still write a castle.out in the folder where it runs.
        let outputs = [scratch.join("castle.out"), scratch.join(SUBFOLDER).join("castle.out")];
        let is_too_large =
            |path: &PathBuf| path.metadata().is_ok_and(|file| file.len() > MAX_OUTPUT);
        let started = Instant::now();
        loop {
            let status = group.leader().wait_timeout(TICK);
            match status.map_err(|error| cannot("wait for the program", &error))? {
                _ if self.is_interrupted() => return Err(Failure::Interrupted),
                Some(status) if status.code() == Some(ENDED_BY_CTRL_C) => {
                    return Err(Failure::Interrupted);
                }
                _ if outputs.iter().any(is_too_large) => {
                    return Ok(Ending::TooMuchOutput);
                }
                Some(status) => return Ok(Ending::Exited(status)),
                None if started.elapsed() > time_limit => {
                    return Ok(Ending::TooSlow(time_limit));
                }
                None => {}
            }
        }
    }
}

/// A failure that is not the program's.
fn cannot(action: &str, error: &io::Error) -> Failure {
    Failure::Unreachable(Diagnostic::new(format_args!("cannot {action}: {error}")))
}

/// This does not decode UTF-16 or remove a byte-order mark, since a judge compares bytes.
fn read_answer(path: &Path) -> io::Result<Option<String>> {
    if !path.is_file() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_OUTPUT).read_to_end(&mut bytes)?;
    Ok(Some(String::from_utf8_lossy(&bytes).into()))
}

/// Makes an argument such as `./mine` or `mine.py` absolute, since the program runs in another folder.
fn as_seen_from_anywhere(arg: &OsString) -> OsString {
    let (path, text) = (Path::new(arg), arg.to_string_lossy());
    let looks_like_path =
        text.contains(['.', '/', '\\']) && !["castle.in", "castle.out"].contains(&&*text);
    match std::path::absolute(path) {
        Ok(absolute) if looks_like_path && path.exists() => absolute.into(),
        _ => arg.clone(),
    }
}

/// A process and its descendants, except for any that start their own process group on Unix.
/// Dropping it ends them.
struct Group(Box<dyn ChildWrapper>);

impl Group {
    fn spawn(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command.spawn().map(Self)
    }

    fn leader(&mut self) -> &mut Child {
        let leader: &mut dyn Any = self.0.inner_mut();
        leader.downcast_mut().expect("a group wraps one child")
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Each of these fails only if there is nothing left to end.
        let _ = self.0.start_kill();
        let _ = self.leader().kill();
        let _ = self.0.wait();
    }
}
