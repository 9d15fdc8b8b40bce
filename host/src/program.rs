//! Runs someone's program on one input, within limits of time and output.
//!
//! Its standard streams are files. So no pipe can fill, break or be held open by a stray child.

use std::any::Any;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;
use wait_timeout::ChildExt;

/// The most that a program may write as its answer.
pub const MAX_OUTPUT: u64 = 64 << 10;
/// How much of the end of standard error is kept.
const ERROR_TAIL: u64 = 2 << 10;
/// How often a running program's output is measured.
const TICK: Duration = Duration::from_millis(5);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Program {
    argv: Vec<OsString>,
    /// Whether it reads `castle.in` and writes `castle.out`, and not its standard streams.
    uses_files: bool,
    time_limit: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Exited(ExitStatus),
    TooSlow,
    TooMuchOutput,
    /// By the user, with Ctrl-C.
    Interrupted,
}

pub struct Run {
    pub ending: Ending,
    /// `None` if it wrote no `castle.out`.
    pub output: Option<Vec<u8>>,
    /// The end of its standard error.
    pub errors: Vec<u8>,
}

impl Program {
    /// Makes Ctrl-C end the current run rather than this process, so that cleanup still happens.
    pub fn new(argv: &[OsString], uses_files: bool, time_limit: Duration) -> io::Result<Self> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed))
            .map_err(io::Error::other)?;
        let argv = argv
            .iter()
            .map(|arg| if uses_files { as_seen_from_anywhere(arg) } else { arg.clone() });
        Ok(Self { argv: argv.collect(), uses_files, time_limit })
    }

    pub fn run(&self, input: &[u8]) -> io::Result<Run> {
        let scratch = TempDir::with_prefix("castle-")?;
        let [input_path, output_path, errors_path] =
            ["castle.in", "castle.out", "stderr"].map(|name| scratch.path().join(name));
        std::fs::write(&input_path, input)?;
        let errors = File::options().append(true).create(true).open(&errors_path)?;

        let mut command = Command::new(&self.argv[0]);
        command.args(&self.argv[1..]).stderr(errors.try_clone()?);
        if self.uses_files {
            command.current_dir(&scratch).stdin(Stdio::null()).stdout(errors);
        } else {
            command.stdin(File::open(&input_path)?).stdout(File::create(&output_path)?);
        }

        let (mut group, started) = (Group::spawn(command)?, Instant::now());
        let mut errors = Tail {
            file: File::options().read(true).write(true).open(&errors_path)?,
            kept: Vec::new(),
        };
        let ending = loop {
            let status = group.leader().wait_timeout(TICK)?;
            errors.trim()?;
            match status {
                _ if INTERRUPTED.load(Ordering::Relaxed) => break Ending::Interrupted,
                _ if output_path.metadata().is_ok_and(|file| file.len() > MAX_OUTPUT) => {
                    break Ending::TooMuchOutput;
                }
                Some(status) => break Ending::Exited(status),
                None if started.elapsed() > self.time_limit => break Ending::TooSlow,
                None => {}
            }
        };
        drop(group);

        let mut output = None;
        if output_path.is_file() {
            File::open(&output_path)?.take(MAX_OUTPUT).read_to_end(output.insert(Vec::new()))?;
        }
        Ok(Run { ending, output, errors: errors.end()? })
    }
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

/// A process and its descendants. Dropping it ends them.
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

/// A file that a program appends to, of which only the end matters.
struct Tail {
    file: File,
    /// The end of what has been cut off.
    kept: Vec<u8>,
}

impl Tail {
    /// Keeps endless messages from filling the disk.
    fn trim(&mut self) -> io::Result<()> {
        if self.file.metadata()?.len() > 1 << 20 {
            self.kept = self.end()?;
            self.file.set_len(0)?;
        }
        Ok(())
    }

    fn end(&mut self) -> io::Result<Vec<u8>> {
        let start = self.file.metadata()?.len().saturating_sub(ERROR_TAIL);
        let mut end = if start == 0 { std::mem::take(&mut self.kept) } else { Vec::new() };
        self.file.seek(SeekFrom::Start(start))?;
        (&self.file).take(ERROR_TAIL).read_to_end(&mut end)?;
        Ok(end)
    }
}
