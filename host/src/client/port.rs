//! A real serial port, and what to tell the user when it fails.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::time::{Duration, Instant};

use serial2::SerialPort;

use super::{ClientError, SerialLine, TRIES};
use crate::report::diagnostic::Diagnostic;
use crate::report::failure::Failure;

/// A start bit, eight data bits and a stop bit.
const BITS_PER_BYTE: u32 = 10;

pub struct Port {
    serial: SerialPort,
    name: String,
    baud: u32,
    timeout: Duration,
    opened: Instant,
}

impl Port {
    pub fn open(path: &Path, baud: u32, timeout: Duration) -> Result<Self, Failure> {
        let name = path.to_string_lossy().into_owned();
        match open_locked(path, baud) {
            Ok(serial) => {
                // Unix raises both lines when it opens a port, but Windows does not. Some USB bridges
                // send nothing without DTR. On an Espressif board, DTR alone holds the boot pin low, and
                // RTS alone resets the chip, so DTR comes first. Errors are ignored: a pty has neither.
                let _ = serial.set_dtr(true);
                let _ = serial.set_rts(true);
                // Windows' `usbser.sys` sends RTS to the device only when DTR is written.
                let _ = serial.set_dtr(true);
                let _ = serial.discard_buffers();
                Ok(Self { serial, name, baud, timeout, opened: Instant::now() })
            }
            Err(error) => {
                let message = Diagnostic::new(format_args!("cannot open {name}: {error}"));
                Err(Failure::Unreachable(message.help(remedy(error.kind()))))
            }
        }
    }

    pub fn explain(&self, error: ClientError) -> Failure {
        let Self { name, baud, timeout, .. } = self;
        let (message, help) = match error {
            ClientError::TooLarge { castle, board } => {
                let message = format!(
                    "the castle is {castle}, but the board on {name} takes at most {board}"
                );
                let error = Diagnostic::new(message).help("leave out --port to solve it here");
                return Failure::Invalid(error);
            }
            ClientError::Io(error) => {
                (format!("lost the board on {name}: {error}"), "check the cable".into())
            }
            ClientError::NoBanner => (
                format!("the board on {name} does not answer"),
                format!("check that it runs the castle firmware, at {baud} baud, or reset it"),
            ),
            ClientError::TooSlow => (
                format!("the board on {name} sent no complete reply within {timeout:?}"),
                "if it is slow, as an emulator can be, raise --timeout; otherwise check the cable"
                    .into(),
            ),
            ClientError::Restarts => (
                format!("the board on {name} restarts instead of answering"),
                "check its power supply, and its log for a fault or a watchdog reset".into(),
            ),
            ClientError::Damaged(how) => (
                format!("{TRIES} exchanges with {name} in a row were damaged; in the last, {how}"),
                "check the cable, and close other programs that use the port".into(),
            ),
        };
        Failure::Unreachable(Diagnostic::new(message).help(help))
    }
}

impl Drop for Port {
    fn drop(&mut self) {
        // Closing a port waits up to 30 s for bytes that the board has not taken.
        let _ = self.serial.discard_output_buffer();
        // Windows may clear DTR before RTS, which resets an Espressif board. Unix clears both at once,
        // or neither after `stty -hupcl`.
        if cfg!(windows) {
            let _ = self.serial.set_rts(false);
            let _ = self.serial.set_dtr(false);
        }
    }
}

/// Takes the lock that picocom and pyserial honour, before it changes any of the port's settings.
#[cfg(unix)]
fn open_locked(path: &Path, baud: u32) -> io::Result<SerialPort> {
    let serial = SerialPort::open(path, serial2::KeepSettings)?;
    rustix::fs::flock(&serial, rustix::fs::FlockOperation::NonBlockingLockExclusive)?;
    let mut settings = serial.get_configuration()?;
    serial2::IntoSettings::apply_to_settings(baud, &mut settings)?;
    serial.set_configuration(&settings)?;
    Ok(serial)
}

/// Windows opens a port for one program only. `KeepSettings` would fail there, for a USB board that
/// reports a baud rate of 0.
#[cfg(not(unix))]
fn open_locked(path: &Path, baud: u32) -> io::Result<SerialPort> {
    SerialPort::open(path, baud)
}

fn remedy(kind: ErrorKind) -> String {
    match kind {
        ErrorKind::NotFound => {
            let ports = SerialPort::available_ports().unwrap_or_default();
            let ports: Vec<_> = ports.iter().map(|port| port.to_string_lossy()).collect();
            let found = if ports.is_empty() { "none".into() } else { ports.join(", ") };
            format!("plug the board in, and check the port's name; ports found: {found}")
        }
        ErrorKind::PermissionDenied if cfg!(unix) => {
            "join the group that owns the port (on Debian, `sudo usermod -aG dialout $USER`), and \
             log in again"
                .into()
        }
        // On Windows, a port that is in use gives `PermissionDenied`.
        ErrorKind::ResourceBusy | ErrorKind::WouldBlock | ErrorKind::PermissionDenied => {
            "another program is using the port; close that program".into()
        }
        _ => "--port needs a serial device, such as /dev/ttyACM0, COM3 or /dev/cu.usbmodem1101, \
              and a --baud that the device supports"
            .into(),
    }
}

impl SerialLine for Port {
    fn now(&self) -> Duration {
        self.opened.elapsed()
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<Duration> {
        // Waiting for the port to drain could block for ever, so the sending time is computed.
        let bits = u32::try_from(bytes.len()).unwrap_or(u32::MAX).saturating_mul(BITS_PER_BYTE);
        let on_wire = Duration::from_secs(bits.into()) / self.baud;
        let started = self.now();
        self.serial.set_write_timeout(on_wire.saturating_add(self.timeout))?;
        self.serial.write_all(bytes)?;
        Ok(self.now().max(started + on_wire))
    }

    fn receive(&mut self, deadline: Duration) -> io::Result<Option<u8>> {
        let mut byte = [0];
        while let Some(wait) = deadline.checked_sub(self.now()) {
            self.serial.set_read_timeout(wait.max(Duration::from_millis(1)))?;
            match self.serial.read(&mut byte) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(_) => return Ok(Some(byte[0])),
                Err(error)
                    if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                Err(error) => return Err(error),
            }
        }
        Ok(None)
    }
}
