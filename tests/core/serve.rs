//! `serve` and `serve_async`, on streams that split, fail and end.

use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use castle::Sweep;
use castle::protocol::Server;
use castle_tests::SAMPLE;
use embedded_io::{ErrorKind, ErrorType};

use crate::protocol::{BANNER, SAMPLE_REPLY};

/// A buffered UART: only what is flushed reaches the other end.
#[derive(Clone, Debug, PartialEq)]
struct Stream {
    /// `None` is a failed read. After the last one the stream has ended.
    input: VecDeque<Option<u8>>,
    /// The most that one write takes.
    chunk: usize,
    /// How many writes and flushes succeed.
    lifetime: usize,
    buffered: String,
    flushed: Vec<String>,
}

impl Stream {
    /// A `?` in the text is a failed read.
    fn new(text: &str) -> Self {
        let input = text.bytes().map(|byte| (byte != b'?').then_some(byte)).collect();
        let (buffered, flushed) = Default::default();
        Self { input, chunk: usize::MAX, lifetime: usize::MAX, buffered, flushed }
    }

    fn age(&mut self) -> Result<(), ErrorKind> {
        self.lifetime = self.lifetime.checked_sub(1).ok_or(ErrorKind::BrokenPipe)?;
        Ok(())
    }
}

impl ErrorType for Stream {
    type Error = ErrorKind;
}

impl embedded_io::Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        assert_eq!(self.buffered, "", "a reply is flushed before the next read");
        let Some(byte) = self.input.pop_front() else { return Ok(0) };
        buffer[0] = byte.ok_or(ErrorKind::Other)?;
        Ok(1)
    }
}

impl embedded_io::Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.age()?;
        let taken = &bytes[..bytes.len().min(self.chunk)];
        self.buffered += str::from_utf8(taken).unwrap();
        Ok(taken.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        self.age()?;
        self.flushed.push(std::mem::take(&mut self.buffered));
        Ok(())
    }
}

async fn yield_once() {
    let mut polls = [Poll::Pending, Poll::Ready(())].into_iter();
    poll_fn(|_| polls.next().unwrap()).await;
}

impl embedded_io_async::Read for Stream {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        yield_once().await;
        embedded_io::Read::read(self, buffer)
    }
}

impl embedded_io_async::Write for Stream {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        yield_once().await;
        embedded_io::Write::write(self, bytes)
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        yield_once().await;
        embedded_io::Write::flush(self)
    }
}

/// Serves a stream both ways, which must agree, and returns the result and each flushed reply.
fn serve(mut stream: Stream, board: &str) -> (Result<(), ErrorKind>, Vec<String>) {
    let (mut server, mut twin) = (Server::<Sweep>::default(), stream.clone());
    let result = server.serve(&mut stream, board);
    let async_result = {
        let mut task = pin!(server.serve_async(&mut twin, board));
        let mut context = Context::from_waker(Waker::noop());
        (0..10_000).map(|_| task.as_mut().poll(&mut context)).find(Poll::is_ready)
    };
    assert_eq!((async_result, &twin), (Some(Poll::Ready(result)), &stream));
    (result, stream.flushed)
}

#[test]
fn each_reply_is_whole_and_flushed_however_the_writes_split() {
    for chunk in [1, 2, 7, usize::MAX] {
        let stream = Stream { chunk, ..Stream::new(&format!("{SAMPLE}!{SAMPLE}")) };
        let (result, replies) = serve(stream, "test");
        assert_eq!(replies, [BANNER, SAMPLE_REPLY, BANNER, SAMPLE_REPLY]);
        assert_eq!(result, Ok(()));
    }
}

#[test]
fn a_name_of_any_length_is_sent_whole() {
    for name in (1..400).map(|len| "n".repeat(len)) {
        assert_eq!(serve(Stream::new(""), &name).1, [BANNER.replace("test", &name)]);
    }
}

#[test]
fn a_failed_read_is_an_error_inside_a_castle_and_ignored_outside() {
    assert_eq!(serve(Stream::new(&format!("??{SAMPLE}?")), "test").1, [BANNER, SAMPLE_REPLY]);
    for cut in 1..SAMPLE.len() {
        let (before, after) = SAMPLE.split_at(cut);
        let (_, replies) = serve(Stream::new(&format!("{before}?{after}!{SAMPLE}")), "test");
        assert!(replies[1].starts_with("error: bytes lost"), "{replies:?}");
        assert_eq!(replies[2..], [BANNER, SAMPLE_REPLY]);
    }
}

#[test]
fn a_stream_that_ends_inside_a_castle_gets_no_answer() {
    for cut in 0..SAMPLE.len() {
        assert_eq!(serve(Stream::new(&SAMPLE[..cut]), "test"), (Ok(()), vec![BANNER.into()]));
    }
    assert_eq!(serve(Stream { chunk: 0, ..Stream::new(SAMPLE) }, "test"), (Ok(()), Vec::new()));
}

#[test]
fn the_first_failed_write_or_flush_is_returned() {
    for lifetime in 0..4 {
        let (result, replies) = serve(Stream { lifetime, ..Stream::new(SAMPLE) }, "test");
        assert_eq!((result, replies.len()), (Err(ErrorKind::BrokenPipe), lifetime / 2));
    }
}
