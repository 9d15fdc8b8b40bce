//! The host's end of the serial protocol.

mod port;

use std::io;
use std::time::Duration;

use castle::protocol::{Checksum, RESTART};
use castle::{Answer, Limit, Size};

pub use self::port::Port;
use crate::model::floor::Floor;
use crate::model::judge::parse_wall;

/// The first attempt and three retries.
pub const TRIES: usize = 4;
/// An Uno's bootloader takes up to two seconds, and a silent board must be reported within ten.
const BANNER_TIMEOUT: Duration = Duration::from_secs(5);
const RESTART_INTERVAL: Duration = Duration::from_millis(250);
/// The default of `--timeout`.
pub const REPLY_TIMEOUT: Duration = Duration::from_secs(2);
/// A longer line is noise, so only its end is kept.
const MAX_LINE: usize = 256;

/// A serial line and its clock, so that tests can supply both.
pub trait SerialLine {
    /// The time since some fixed moment.
    fn now(&self) -> Duration;
    /// Sends bytes, and returns the time at which the last one has left.
    fn send(&mut self, bytes: &[u8]) -> io::Result<Duration>;
    /// The next byte, or `None` once the clock has reached `deadline`.
    fn receive(&mut self, deadline: Duration) -> io::Result<Option<u8>>;
}

#[derive(Debug)]
pub enum ClientError {
    Io(io::Error),
    NoBanner,
    TooLarge {
        castle: Size,
        board: Limit,
    },
    /// Every attempt was damaged. This describes the last.
    Damaged(String),
    /// The board has sent a banner, but then no complete reply in time.
    TooSlow,
    /// The board has sent a banner that nobody asked for, in place of its reply.
    Restarts,
}

impl From<io::Error> for ClientError {
    fn from(error: io::Error) -> Self {
        // A write times out if the board is too slow to take the castle.
        if error.kind() == io::ErrorKind::TimedOut { Self::TooSlow } else { Self::Io(error) }
    }
}

pub struct Client<L> {
    line: L,
    /// How long a reply may take, after the castle's last byte has left.
    timeout: Duration,
    /// The board's limit, while the board is known to be waiting for a castle.
    ready: Option<Limit>,
    /// How many more banners the latest handshake has asked for. Any further one shows a restart.
    banners_due: isize,
    partial: Vec<u8>,
}

impl<L: SerialLine> Client<L> {
    pub fn new(line: L, timeout: Duration) -> Self {
        Self { line, timeout, ready: None, banners_due: 0, partial: Vec::new() }
    }

    pub fn line(&self) -> &L {
        &self.line
    }

    pub fn solve(&mut self, floor: &Floor) -> Result<Answer, ClientError> {
        let (mut last_error, mut too_small) = (ClientError::NoBanner, None);
        for _ in 0..TRIES {
            if self.ready.is_none() {
                self.ready = self.handshake()?;
            }
            let Some(board) = self.ready.take() else {
                // A slow board sends no banner while it is still busy with the last attempt. One extra
                // banner does not show a restart, since the board may have just been plugged in.
                let is_slow = matches!(last_error, ClientError::TooSlow | ClientError::Restarts);
                return Err(if is_slow { ClientError::TooSlow } else { ClientError::NoBanner });
            };
            if board.check(floor.size()).is_err() {
                // A banner has no checksum, so a limit is trusted only when two banners agree.
                if too_small.replace(board) == Some(board) {
                    return Err(ClientError::TooLarge { castle: floor.size(), board });
                }
                last_error = ClientError::Damaged("the board's banners differ".into());
                continue;
            }
            match self.exchange(floor)? {
                Ok(answer) => {
                    self.ready = Some(board);
                    return Ok(answer);
                }
                Err(_) if self.banners_due < 0 => last_error = ClientError::Restarts,
                Err(error) => last_error = error,
            }
        }
        Err(last_error)
    }

    /// Restarts the board, and returns the limit in its banner, or `None` if it sends no banner.
    fn handshake(&mut self) -> io::Result<Option<Limit>> {
        let give_up = self.line.now() + BANNER_TIMEOUT;
        self.banners_due = 0;
        while self.line.now() < give_up {
            self.banners_due += 1;
            let deadline = self.line.send(&[RESTART])? + RESTART_INTERVAL;
            while let Some(line) = self.read_line(deadline)? {
                if let Some(limit) = parse_banner(&line) {
                    self.banners_due -= 1;
                    return Ok(Some(limit));
                }
            }
        }
        Ok(None)
    }

    /// Sends the castle once. The inner error is one that a retry may cure.
    fn exchange(&mut self, floor: &Floor) -> io::Result<Result<Answer, ClientError>> {
        let deadline = self.line.send(request(floor).as_bytes())?.saturating_add(self.timeout);

        let mut lines: [String; 4] = Default::default();
        while let Some(line) = self.read_line(deadline)? {
            if line.starts_with("error:") {
                let how = format!("the board said `{}`", line.trim_end());
                return Ok(Err(ClientError::Damaged(how)));
            } else if line.starts_with("# ok") {
                let mut checksum = Checksum::of_size(floor.size());
                checksum.add_cells(floor.cells());
                lines.concat().bytes().for_each(|byte| checksum.add(byte));
                let is_intact = line == format!("# ok {:04X}\r\n", checksum.value());
                let answer = parse_answer(&lines).filter(|_| is_intact);
                return Ok(
                    answer.ok_or_else(|| ClientError::Damaged("the checksum is wrong".into()))
                );
            } else if parse_banner(&line).is_some() {
                self.banners_due -= 1;
            } else {
                lines.rotate_left(1);
                lines[3] = line;
            }
        }
        Ok(Err(ClientError::TooSlow))
    }

    /// The next line, with its line end.
    fn read_line(&mut self, deadline: Duration) -> io::Result<Option<String>> {
        while let Some(byte) = self.line.receive(deadline)? {
            if self.partial.len() == MAX_LINE {
                self.partial.remove(0);
            }
            self.partial.push(byte);
            if byte == b'\n' {
                let line = std::mem::take(&mut self.partial);
                return Ok(Some(String::from_utf8_lossy(&line).into_owned()));
            }
        }
        Ok(None)
    }
}

/// A bootloader's output, or a reply cut short by a reset, may precede the banner. The board's name may
/// have spaces in it.
fn parse_banner(line: &str) -> Option<Limit> {
    let (_, banner) = line.rsplit_once("# castle ")?;
    let (width, height) = banner.split_ascii_whitespace().skip(2).last()?.split_once('x')?;
    Some(Limit(Size::new(width.parse().ok()?, height.parse().ok()?)))
}

fn parse_answer(lines: &[String; 4]) -> Option<Answer> {
    let [rooms, largest, merged, wall] = lines.each_ref().map(|line| line.trim_end());
    let words: Vec<&str> = wall.split(' ').collect();
    Some(Answer {
        rooms: rooms.parse().ok()?,
        largest: largest.parse().ok()?,
        merged: merged.parse().ok()?,
        wall: if wall == "none" { None } else { Some(parse_wall(&words)?) },
    })
}

/// A castle as the protocol takes it: width first, and one row per line.
fn request(floor: &Floor) -> String {
    let line = |numbers: Vec<String>| numbers.join(" ") + "\n";
    let header = [floor.size().width, floor.size().height].map(|side| side.to_string()).into();
    let rows = floor.rows().map(|row| row.iter().map(|cell| cell.bits().to_string()).collect());
    [header].into_iter().chain(rows).map(line).collect()
}
