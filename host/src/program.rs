//! Runs someone's program on one input, within limits of time and output.
//!
//! Its input and output are files, which cannot fill, break or be held open by a stray child as a
//! pipe can. Standard error is a pipe, since endless messages would fill the disk.

use std::any::Any;
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;
use wait_timeout::ChildExt;

/// The most that a program may write as its answer.
pub const MAX_OUTPUT: u64 = 64 << 10;
/// How much of the end of standard error is kept.
const ERROR_TAIL: usize = 2 << 10;
/// How long to wait for the end of standard error, which a stray child may hold open.
const ERROR_WAIT: Duration = Duration::from_secs(1);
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
    /// Its standard error.
    pub errors: Tail,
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
        let [input_path, output_path] =
            ["castle.in", "castle.out"].map(|name| scratch.path().join(name));
        std::fs::write(&input_path, input)?;
        let (reader, writer) = io::pipe()?;
        let errors = Tail::of(reader)?;

        let mut command = Command::new(&self.argv[0]);
        command.args(&self.argv[1..]).stderr(writer.try_clone()?);
        if self.uses_files {
            command.current_dir(&scratch).stdin(Stdio::null()).stdout(writer);
        } else {
            command.stdin(File::open(&input_path)?).stdout(File::create(&output_path)?);
        }

        let (mut group, started) = (Group::spawn(command)?, Instant::now());
        let ending = loop {
            match group.leader().wait_timeout(TICK)? {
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
        Ok(Run { ending, output, errors })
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

/// The last bytes that have come through a pipe, which a thread drains.
pub struct Tail {
    kept: Arc<Mutex<Vec<u8>>>,
    closed: mpsc::Receiver<()>,
}

impl Tail {
    fn of(mut pipe: PipeReader) -> io::Result<Self> {
        let (kept, (on_close, closed)) = (Arc::new(Mutex::new(Vec::new())), mpsc::channel());
        let tail = Self { kept: Arc::clone(&kept), closed };
        std::thread::Builder::new().spawn(move || {
            let mut chunk = [0; 1 << 14];
            while let Ok(len @ 1..) = pipe.read(&mut chunk) {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend(&chunk[..len]);
                let excess = kept.len().saturating_sub(ERROR_TAIL);
                kept.drain(..excess);
            }
            on_close.send(())
        })?;
        Ok(tail)
    }

    /// Waits for the pipe to close, and returns its last bytes.
    pub fn end(&self) -> Vec<u8> {
        let _ = self.closed.recv_timeout(ERROR_WAIT);
        self.kept.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}
