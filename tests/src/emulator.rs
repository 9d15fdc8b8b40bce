//! An image running in an emulator, with access to its UART and its memory. Every wait has a time
//! limit, and dropping the handle ends the emulator.
//!
//! QEMU is controlled through its monitor. The Uno's and the Pico's harnesses take these requests, a
//! line each, and reply with a line of numbers:
//!
//! | Request | Meaning |
//! |---|---|
//! | `read ADDRESS SIZE` | The bytes there |
//! | `reset` | Resets the chip |
//! | `jump ADDRESS` | Continues at that address |
//! | `watch` | Starts measuring. A byte waits until the loop sets the LED, which it does after each one |
//! | `load` | The most bytes that have waited, and the cycles for which the chip was awake |
//! | `uart BYTE` | On the Pico, sends a byte to the UART while the input goes to USB |
//! | `slow MILLISECONDS` | On the Pico, makes the USB host take this long to fetch each packet |
//! | `hub` | On the Pico, starts a USB bus reset that never ends |
//! | `gap` | On the Pico, the longest time for which the firmware has not set the LED, in microseconds |

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::os::unix::net::{UnixListener, UnixStream};
use std::path::PathBuf;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::board::{Board, Image, Runner};
use crate::wait::{TIMEOUT, poll};

/// What RAM holds at the start. The harnesses use it too.
const PAINT: u8 = 0xA5;

/// The running emulator.
pub struct Emulator {
    child: Child,
    is_qemu: bool,
    control: BufReader<UnixStream>,
    to_uart: Sender<Vec<u8>>,
    from_uart: Receiver<u8>,
    stack: Range<u64>,
    folder: TempDir,
}

impl Emulator {
    /// Boots a board's image, and waits for its banner.
    pub fn boot(board: &Board, image: &Image, args: &[&str]) -> Self {
        let mut emulator = Self::start(board.runner, image, board.stack(image), args);
        emulator.expect_banner(board);
        emulator
    }

    /// Starts an image with its stack painted.
    pub fn start(runner: Runner, image: &Image, stack: Range<u64>, args: &[&str]) -> Self {
        let folder = TempDir::new().expect("there is a temporary folder");
        let socket = folder.path().join("control");
        let listener = UnixListener::bind(&socket).expect("the folder is writable");
        let mut command = runner.command();
        command.arg(&image.path).args(args).current_dir(&folder).env("CASTLE_CONTROL", socket);
        let is_qemu = matches!(runner, Runner::Qemu(_));
        if is_qemu {
            let paint = vec![PAINT; stack.clone().count()];
            std::fs::write(folder.path().join("paint"), paint).expect("the folder is writable");
            command.args(["-display", "none", "-monitor", "none", "-qmp", "unix:control"]);
            command
                .args(["-device", &format!("loader,file=paint,addr={},force-raw=on", stack.start)]);
            command.args(["-serial", "stdio"]);
        }
        command.stderr(File::create(folder.path().join("errors")).expect("the folder is writable"));
        let started = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let mut child =
            started.unwrap_or_else(|error| panic!("{command:?}: {error}; use tests/run"));
        let (to_uart, from_uart) = connect_uart(&mut child);

        listener.set_nonblocking(true).expect("the socket is open");
        let Some((control, _)) = poll(|| listener.accept().ok()) else {
            let _ = child.kill();
            let (status, errors) =
                (child.wait(), std::fs::read_to_string(folder.path().join("errors")));
            panic!("the emulator did not start: {status:?}, {errors:?}");
        };
        control.set_read_timeout(Some(TIMEOUT)).expect("the socket is open");
        let control = BufReader::new(control);
        let mut emulator = Self { child, is_qemu, control, to_uart, from_uart, stack, folder };
        if is_qemu {
            emulator.monitor("qmp_capabilities", &json!({}));
        }
        emulator
    }

    /// Sends bytes to the UART.
    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.to_uart.send(bytes.as_ref().into()).expect("the emulator is running");
    }

    /// The next byte from the UART, if one comes in time.
    pub fn receive(&mut self, time: Duration) -> Option<u8> {
        self.from_uart.recv_timeout(time).ok()
    }

    /// The next line from the UART, with its line end.
    pub fn line(&mut self) -> String {
        let mut line = String::new();
        while !line.ends_with('\n') {
            line.push(self.receive(TIMEOUT).expect("the board answers").into());
        }
        line
    }

    /// Checks that the next line is the banner.
    pub fn expect_banner(&mut self, board: &Board) {
        let version = env!("CARGO_PKG_VERSION");
        assert_eq!(self.line(), format!("# castle {version} {} 50x50\r\n", board.name));
    }

    /// Sends text, and returns the whole reply.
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
    pub fn monitor(&mut self, name: &str, arguments: &Value) -> Value {
        let request = json!({"execute": name, "arguments": arguments});
        writeln!(self.control.get_mut(), "{request}").expect("QEMU is running");
        loop {
            let mut message: Value =
                serde_json::from_str(&self.control_line()).expect("it is JSON");
            assert!(message.get("error").is_none(), "{request}: {message}");
            if let Some(result) = message.get_mut("return") {
                return result.take();
            }
        }
    }

    /// Makes a request of a harness.
    pub fn request(&mut self, request: &str) -> Vec<usize> {
        let line = format!("{request}\n");
        self.control.get_mut().write_all(line.as_bytes()).expect("the harness is running");
        let number = |word: &str| word.parse().expect("the harness replies with numbers");
        self.control_line().split_whitespace().map(number).collect()
    }

    fn control_line(&mut self) -> String {
        let mut line = String::new();
        self.control.read_line(&mut line).expect("the emulator answers");
        assert!(!line.is_empty(), "the emulator has ended");
        line
    }

    /// Resets the chip.
    pub fn reset(&mut self) {
        if self.is_qemu {
            self.monitor("system_reset", &json!({}));
        } else {
            self.request("reset");
        }
    }

    /// Reads the board's memory.
    pub fn memory(&mut self, address: u64, size: u64) -> Vec<u8> {
        if self.is_qemu {
            self.monitor("memsave", &json!({"val": address, "size": size, "filename": "memory"}));
            return std::fs::read(self.file("memory")).expect("QEMU wrote it");
        }
        let bytes = self.request(&format!("read {address} {size}"));
        bytes.into_iter().map(|byte| byte.try_into().expect("it is a byte")).collect()
    }

    /// Reads a 32-bit word.
    pub fn word(&mut self, address: u64) -> u32 {
        u32::from_le_bytes(self.memory(address, 4).try_into().expect("four bytes"))
    }

    /// The peak stack use, found by looking at how much of the paint has been overwritten.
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

    /// What the emulator has printed on standard error so far.
    pub fn errors(&self) -> String {
        std::fs::read_to_string(self.file("errors")).expect("it is text")
    }

    /// A file in the emulator's working folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Threads do the UART's blocking I/O, so that a stuck board fails a test by a time limit.
fn connect_uart(child: &mut Child) -> (Sender<Vec<u8>>, Receiver<u8>) {
    let (mut input, output) =
        (child.stdin.take().expect("piped"), child.stdout.take().expect("piped"));
    let ((to_uart, sent), (received, from_uart)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
    thread::spawn(move || sent.iter().try_for_each(|bytes| input.write_all(&bytes)));
    thread::spawn(move || {
        BufReader::new(output)
            .bytes()
            .map_while(Result::ok)
            .try_for_each(|byte| received.send(byte))
    });
    (to_uart, from_uart)
}
