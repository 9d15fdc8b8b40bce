//! An image running in QEMU, with its UART and its memory at hand. Every wait has a time limit, and
//! dropping the handle ends the emulator.

use std::io::{BufRead, BufReader, Write};
use std::ops::Range;
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::board::{Board, Image};

/// The longest wait for anything.
pub const TIMEOUT: Duration = Duration::from_secs(120);
const PAINT: u8 = 0xA5;

/// The running emulator.
pub struct Qemu {
    child: Child,
    monitor: BufReader<UnixStream>,
    to_uart: Sender<Vec<u8>>,
    from_uart: Receiver<String>,
    stack: Range<u64>,
    folder: TempDir,
}

impl Qemu {
    /// Boots a board's image, and waits for its banner.
    pub fn boot(board: &Board, image: &Image, args: &[&str]) -> Self {
        let mut qemu = Self::start(board.qemu, image, board.stack(image), args);
        qemu.expect_banner(board);
        qemu
    }

    /// Starts an image with its stack painted. Without `-serial` in `args`, this handle has the UART.
    pub fn start(command: &[&str], image: &Image, stack: Range<u64>, args: &[&str]) -> Self {
        let folder = TempDir::new().expect("there is a temporary folder");
        let paint = vec![PAINT; stack.clone().count()];
        std::fs::write(folder.path().join("paint"), paint).expect("the folder is writable");

        let mut qemu = Command::new(command[0]);
        qemu.args(&command[1..]).arg(&image.path).args(args).current_dir(&folder);
        qemu.args(["-display", "none", "-monitor", "none", "-qmp", "unix:qmp,server=on,wait=off"]);
        qemu.args(["-device", &format!("loader,file=paint,addr={},force-raw=on", stack.start)]);
        if !args.contains(&"-serial") {
            qemu.args(["-serial", "stdio"]);
        }
        let started =
            qemu.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child =
            started.unwrap_or_else(|error| panic!("{}: {error}; use tests/run", command[0]));

        // Threads do the UART's blocking I/O, so that a stuck board fails a test by a time limit.
        let (mut input, output) =
            (child.stdin.take().expect("piped"), child.stdout.take().expect("piped"));
        let ((to_uart, sent), (received, from_uart)) =
            (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        thread::spawn(move || sent.iter().try_for_each(|bytes| input.write_all(&bytes)));
        thread::spawn(move || {
            let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| {
                received.send(String::from_utf8_lossy(&line).into_owned() + "\n")
            })
        });

        let Some(socket) = poll(|| UnixStream::connect(folder.path().join("qmp")).ok()) else {
            let _ = child.kill();
            panic!("QEMU did not start: {:?}", child.wait_with_output());
        };
        socket.set_read_timeout(Some(TIMEOUT)).expect("the socket is open");
        let mut qemu =
            Self { child, monitor: BufReader::new(socket), to_uart, from_uart, stack, folder };
        qemu.command("qmp_capabilities", &json!({}));
        qemu
    }

    /// Sends bytes to the UART.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.to_uart.send(bytes.as_ref().into()).expect("QEMU is running");
    }

    /// The next line from the UART, with its line end.
    pub fn line(&mut self) -> String {
        self.from_uart.recv_timeout(TIMEOUT).expect("the board answers")
    }

    /// Checks that the next line is the banner.
    pub fn expect_banner(&mut self, board: &Board) {
        let version = env!("CARGO_PKG_VERSION");
        assert_eq!(self.line(), format!("# castle {version} {} 50x50\r\n", board.name));
    }

    /// Sends text, and gives the whole reply.
    pub fn ask(&mut self, text: impl AsRef<[u8]>) -> String {
        self.send(text);
        let mut reply = String::new();
        loop {
            let line = self.line();
            reply += &line;
            if line.starts_with(['#', 'e']) {
                return reply;
            }
        }
    }

    /// Runs a command of QEMU's monitor.
    pub fn command(&mut self, name: &str, arguments: &Value) -> Value {
        let request = json!({"execute": name, "arguments": arguments});
        writeln!(self.monitor.get_mut(), "{request}").expect("QEMU is running");
        loop {
            let mut line = String::new();
            self.monitor.read_line(&mut line).expect("QEMU answers");
            let mut message: Value = serde_json::from_str(&line).expect("QEMU speaks JSON");
            assert!(message.get("error").is_none(), "{request}: {message}");
            if let Some(result) = message.get_mut("return") {
                return result.take();
            }
        }
    }

    /// Reads the board's memory.
    pub fn memory(&mut self, address: u64, size: u64) -> Vec<u8> {
        self.command("memsave", &json!({"val": address, "size": size, "filename": "memory"}));
        std::fs::read(self.file("memory")).expect("QEMU wrote it")
    }

    /// Reads a 32-bit word.
    pub fn word(&mut self, address: u64) -> u32 {
        u32::from_le_bytes(self.memory(address, 4).try_into().expect("four bytes"))
    }

    /// The deepest that the stack has been, by the paint that is gone.
    pub fn peak_stack(&mut self) -> u64 {
        let size = self.stack.end - self.stack.start;
        let memory = self.memory(self.stack.start, size);
        let untouched = memory.iter().take_while(|&&byte| byte == PAINT).count() as u64;
        assert!(
            (1..size).contains(&untouched),
            "the stack overflowed, or was not where it was painted"
        );
        size - untouched
    }

    /// A file in QEMU's working folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// QEMU's log. It must be read, or the emulator stalls.
    pub fn take_log(&mut self) -> ChildStderr {
        self.child.stderr.take().expect("the log is taken once")
    }

    /// Ends QEMU in good order, so that its log is whole.
    pub fn quit(mut self) {
        // In one write, since QEMU closes the socket at the last brace.
        self.monitor.get_mut().write_all(br#"{"execute": "quit"}"#).expect("QEMU is running");
        poll(|| self.child.try_wait().ok().flatten()).expect("QEMU ends");
    }
}

impl Drop for Qemu {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Tries until there is a result, or the time is up.
pub fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    while started.elapsed() < TIMEOUT {
        if let Some(result) = attempt() {
            return Some(result);
        }
        thread::sleep(Duration::from_millis(5));
    }
    None
}
