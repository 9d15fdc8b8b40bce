//! What only the async server does: it yields, and its future can be dropped.

use castle::protocol::{Reply, Server, Status};
use castle::{Answer, Limit, Plan, Sink, Size, SolveError, Solver, Walls};
use castle_tests::shapes::{self, any_grid, seeded};
use castle_tests::{SAMPLE, oracle};
use proptest::prelude::*;

use crate::protocol::{BANNER, SAMPLE_REPLY};
use crate::stream::{Stream, poll_at_most, run};

#[test]
fn it_yields_while_it_reads_and_floods_even_if_the_stream_never_does() {
    let text = shapes::slowest()[0].to_string();
    let (mut server, mut stream) = (Server::<_>::new(Plan::new()), Stream::new(&text));
    let mut has_paused_in_the_flood = false;
    while stream.flushed.is_empty() {
        let unread = stream.input.len();
        poll_at_most(1, server.serve_next_async(&mut stream, "test"));
        assert!(unread - stream.input.len() <= 32, "the manual promises a yield after 32 reads");
        has_paused_in_the_flood |= unread == 0 && server.solver().room_map().is_none();
    }
    assert!(has_paused_in_the_flood);
}

#[test]
fn it_yields_in_a_loop_on_a_stream_that_has_failed_or_ended() {
    let failed_reads = Stream::new(&"?".repeat(1000));
    for mut stream in [failed_reads, Stream::new(""), Stream { lifetime: 0, ..Stream::new("") }] {
        let (mut server, mut calls) = (Server::<_>::new(Plan::new()), 0);
        poll_at_most(10, async {
            while calls < 1000 {
                let _ = server.serve_async(&mut stream, "test").await;
                calls += 1;
            }
        });
        assert!(calls < 1000, "other tasks never got a turn");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    /// As in a `select` with a timer.
    #[test]
    fn a_future_that_is_dropped_again_and_again_loses_nothing(
        grids in [any_grid(20), any_grid(20)],
        lifetimes in prop::collection::vec(2..40_usize, 1..5),
        (chunk, is_slow) in (1..20_usize, any::<bool>()),
    ) {
        let text = format!("{}0 !{}", grids[0], grids[1]);
        let (mut server, mut stream) = (Server::<_>::new(Plan::new()), Stream { chunk, is_slow, ..Stream::new(&text) });
        let mut replies = Vec::new();
        for &polls in lifetimes.iter().cycle().take(100_000) {
            match poll_at_most(polls, server.serve_next_async(&mut stream, "test")) {
                Some((Ok(Some(reply)), _)) => replies.push(reply),
                Some(_) => break,
                None => {}
            }
        }
        let [Reply::Solved(first, _), Reply::Failed(_), Reply::Banner(_), Reply::Solved(second, _)] =
            replies[..]
        else {
            panic!("{replies:?}");
        };
        prop_assert_eq!([first, second].map(|answer| format!("{answer}\n")), grids.map(|grid| oracle::answer(&grid)));
        let mut whole = Stream::new(&text);
        Server::<_>::new(Plan::new()).serve(&mut whole, "test").unwrap();
        prop_assert_eq!(&stream.flushed[..], &whole.flushed[1..]);
    }
}

#[test]
fn a_future_may_be_dropped_at_every_await() {
    let slow = |text| Stream { is_slow: true, chunk: 5, ..Stream::new(text) };
    let (reply, polls) =
        run(Server::<_>::new(Plan::new()).serve_next_async(&mut slow(SAMPLE), "test"));
    for dropped_after in 0..polls {
        let (mut server, mut stream) = (Server::<_>::new(Plan::new()), slow(SAMPLE));
        assert_eq!(poll_at_most(dropped_after, server.serve_next_async(&mut stream, "test")), None);
        assert_eq!(run(server.serve_next_async(&mut stream, "test")).0, reply);
        assert_eq!(run(server.serve_next_async(&mut stream, "test")).0, Ok(None));
        assert_eq!(stream.flushed, [SAMPLE_REPLY]);
    }
}

#[test]
fn a_queued_banner_is_sent_once_and_before_anything_is_read() {
    let (mut server, mut stream) = (Server::<_>::new(Plan::new()), Stream::new(SAMPLE));
    assert!(b"2 1 ".iter().all(|&byte| server.receive(byte).is_none()));
    server.queue_banner();
    assert_eq!(server.status(), Status::Reading);
    let reply = run(server.serve_next_async(&mut stream, "test")).0;
    assert_eq!((reply, stream.input.len()), (Ok(Some(Reply::Banner(Plan::LIMIT))), SAMPLE.len()));
    run(server.serve_next_async(&mut stream, "test")).0.unwrap();
    assert_eq!(stream.flushed, [BANNER, SAMPLE_REPLY]);
}

#[test]
fn the_solver_cannot_be_changed_between_the_steps_of_a_flood() {
    let (mut server, mut stream) = (Server::<_>::new(Plan::new()), Stream::new(SAMPLE));
    while poll_at_most(1, server.serve_next_async(&mut stream, "test")).is_none() {
        assert_eq!(server.solver_mut().is_some(), stream.input.len() == SAMPLE.len());
    }
    assert_eq!(server.solver_mut().unwrap().room_map().unwrap().answer().rooms, 5);
}

#[test]
fn a_restart_discards_a_reply_that_is_under_way() {
    let (mut server, mut stream) = (Server::<_>::new(Plan::new()), Stream::new(SAMPLE));
    while stream.buffered.is_empty() {
        assert_eq!(poll_at_most(1, server.serve_next_async(&mut stream, "test")), None);
    }
    server.restart();
    let mut stream = Stream::new("!");
    run(server.serve_next_async(&mut stream, "test")).0.unwrap();
    assert_eq!(stream.flushed, [BANNER]);
}

#[test]
fn the_other_calls_cancel_what_a_dropped_future_has_left() {
    for is_restart in [false, true] {
        let (mut server, mut stream) = (Server::<_>::new(Plan::new()), Stream::new(SAMPLE));
        while !stream.input.is_empty() {
            assert_eq!(poll_at_most(1, server.serve_next_async(&mut stream, "test")), None);
        }
        let rest = if is_restart {
            server.restart();
            SAMPLE
        } else {
            assert!(b"7 4\n".iter().all(|&byte| server.receive(byte).is_none()));
            &SAMPLE[4..]
        };
        let mut stream = Stream::new(rest);
        run(server.serve_next_async(&mut stream, "test")).0.unwrap();
        assert_eq!((stream.input.len(), stream.flushed), (0, vec![SAMPLE_REPLY.into()]));
    }
}

#[test]
fn any_byte_that_is_received_discards_a_reply_that_is_under_way() {
    // These get an answer, a banner and an error.
    let texts = [SAMPLE, "!", "1 1 14 "];
    for (text, byte) in (0..=u8::MAX).flat_map(|byte| texts.map(|text| (text, byte))) {
        let (mut server, mut stream) = (Server::<_>::new(Plan::new()), Stream::new(text));
        while stream.buffered.is_empty() {
            assert_eq!(poll_at_most(1, server.serve_next_async(&mut stream, "test")), None);
        }
        server.receive(byte);
        let mut stream = Stream::new("");
        assert_eq!(run(server.serve_next_async(&mut stream, "test")).0, Ok(None), "{byte}");
        assert!(stream.flushed.is_empty(), "{byte} after {text}");
    }
}

/// A solver that has only the required methods, and can finish each castle only once.
struct UsersSolver(Plan);

impl Sink for UsersSolver {
    fn start(&mut self, size: Size) -> Result<(), SolveError> {
        self.0.start(size)
    }

    fn push_row(&mut self, row: &[Walls]) -> Result<(), SolveError> {
        self.0.push_row(row)
    }
}

impl Solver for UsersSolver {
    const LIMIT: Limit = Plan::LIMIT;

    fn finish(&mut self) -> Result<Answer, SolveError> {
        std::mem::take(&mut self.0).finish()
    }
}

#[test]
fn a_users_own_solver_is_finished_in_one_call() {
    let (mut server, mut stream) =
        (Server::<_>::new(UsersSolver(Plan::new())), Stream::new(SAMPLE));
    run(server.serve_async(&mut stream, "test")).0.unwrap();
    assert_eq!(stream.flushed, [BANNER, SAMPLE_REPLY]);
}
