//! A serial line in memory, with a clock of its own, between the client and the core's server.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use castle::Plan;
use castle::protocol::{Reply, Server};
use castle_cli::client::{Client, REPLY_TIMEOUT, SerialLine};

const BYTE_TIME: Duration = Duration::from_micros(87);
/// A client that is still running after this long counts as hung.
const PATIENCE: Duration = Duration::from_mins(1);

/// Which way a byte travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// From the client.
    ToBoard,
    /// To the client.
    FromBoard,
}

/// What becomes of a byte.
#[derive(Clone, Copy, Debug)]
pub enum Fate {
    /// It arrives as this byte.
    Becomes(u8),
    /// It does not arrive.
    Dropped,
    /// It arrives twice.
    Doubled,
    /// The board resets in its place.
    Reset,
}

impl Fate {
    /// The bytes that arrive in place of `byte`.
    pub fn apply(fate: Option<Self>, byte: u8) -> impl Iterator<Item = u8> {
        match fate {
            None => std::iter::repeat_n(byte, 1),
            Some(Self::Becomes(other)) => std::iter::repeat_n(other, 1),
            Some(Self::Doubled) => std::iter::repeat_n(byte, 2),
            Some(Self::Dropped | Self::Reset) => std::iter::repeat_n(byte, 0),
        }
    }
}

/// The line. `damage` is asked about each byte, by its way and its number on that way.
pub struct Wire<D> {
    server: Server<Plan>,
    damage: D,
    now: Duration,
    arriving: VecDeque<u8>,
    /// The bytes sent so far, by [`Way`].
    pub sent: [usize; 2],
}

impl<D: FnMut(Way, usize) -> Option<Fate>> Wire<D> {
    /// A client on a line to a board that has been running for a while.
    pub fn client(damage: D) -> Client<Self> {
        let (server, arriving) = (Server::new(Plan::new()), VecDeque::new());
        let wire = Self { server, damage, now: Duration::ZERO, arriving, sent: [0; 2] };
        Client::new(wire, REPLY_TIMEOUT)
    }

    fn fate(&mut self, way: Way) -> Option<Fate> {
        self.sent[way as usize] += 1;
        (self.damage)(way, self.sent[way as usize] - 1)
    }

    fn reply(&mut self, reply: Reply) {
        let mut text = Vec::new();
        reply.write("memory", |byte| text.push(byte));
        for byte in text {
            let fate = self.fate(Way::FromBoard);
            if let Some(Fate::Reset) = fate {
                return self.reset();
            }
            self.arriving.extend(Fate::apply(fate, byte));
        }
    }

    fn reset(&mut self) {
        self.server = Server::new(Plan::new());
        self.arriving.extend(b"\0bootloader\xFF");
        self.server.restart().write("memory", |byte| self.arriving.push_back(byte));
    }
}

impl<D: FnMut(Way, usize) -> Option<Fate>> SerialLine for Wire<D> {
    fn now(&self) -> Duration {
        assert!(self.now < PATIENCE, "the client hangs");
        self.now
    }

    fn send(&mut self, bytes: &[u8]) -> io::Result<Duration> {
        for &byte in bytes {
            self.now += BYTE_TIME;
            let fate = self.fate(Way::ToBoard);
            if let Some(Fate::Reset) = fate {
                self.reset();
            }
            for byte in Fate::apply(fate, byte) {
                if let Some(reply) = self.server.receive(byte) {
                    self.reply(reply);
                }
            }
        }
        Ok(self.now())
    }

    fn receive(&mut self, deadline: Duration) -> io::Result<Option<u8>> {
        let byte = if self.now < deadline { self.arriving.pop_front() } else { None };
        self.now = if byte.is_some() { self.now + BYTE_TIME } else { self.now.max(deadline) };
        Ok(byte)
    }
}
