//! The blocking and the async server, on streams that split, fail and end.

use castle::protocol::{Reply, Server};
use castle::{Plan, Position, Sweep};
use castle_tests::SAMPLE;
use castle_tests::grid::Grid;
use embedded_io::ErrorKind;

use crate::protocol::{BANNER, SAMPLE_REPLY};
use crate::stream::{Stream, run};

type ServeNext = fn(&mut Server<Plan>, &mut Stream) -> Result<Option<Reply>, ErrorKind>;
/// The blocking call and the async one.
const SERVE_NEXT: [ServeNext; 2] = [
    |server, stream| server.serve_next(stream, "test"),
    |server, stream| run(server.serve_next_async(stream, "test")).0,
];

/// Serves a stream both ways, which must agree, and returns the result and each flushed reply.
fn serve(mut stream: Stream, board: &str) -> (Result<(), ErrorKind>, Vec<String>) {
    let fresh = stream.clone();
    let result = Server::<_>::new(Sweep::new()).serve(&mut stream, board);
    for is_slow in [false, true] {
        let (mut server, mut twin) =
            (Server::<_>::new(Plan::new()), Stream { is_slow, ..fresh.clone() });
        assert_eq!(run(server.serve_async(&mut twin, board)).0, result);
        assert_eq!((&twin.input, &twin.flushed), (&stream.input, &stream.flushed));
    }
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
fn the_longest_replies_get_through_a_stream_that_refuses_long_writes() {
    let closets = Grid::from_fn(50, 50, |_, _, _| true);
    let (result, replies) = serve(Stream::new(&format!("{closets}2 1 11 15 ")), "test");
    assert!(
        replies[1].starts_with("2500\r\n1\r\n2\r\n50 1 N\r\n# ok ")
            && replies[2].ends_with("send !\r\n")
    );
    assert_eq!(result, Ok(()));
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
fn a_failed_write_or_flush_is_returned_and_discards_the_rest_of_the_reply() {
    // The answer takes two writes and a flush. The async call also flushes before each write.
    for (serve_next, calls) in SERVE_NEXT.into_iter().zip([3, 5]) {
        for lifetime in 0..=calls {
            let (mut server, mut stream) =
                (Server::new(Plan::new()), Stream { lifetime, ..Stream::new(SAMPLE) });
            let error = serve_next(&mut server, &mut stream).err();
            assert_eq!(error, (lifetime < calls).then_some(ErrorKind::BrokenPipe));

            let mut stream = Stream::new("!");
            serve_next(&mut server, &mut stream).unwrap();
            assert_eq!(stream.flushed, [BANNER]);
        }
    }
    let broken = Stream { lifetime: 0, ..Stream::new(SAMPLE) };
    assert_eq!(serve(broken, "test"), (Err(ErrorKind::BrokenPipe), Vec::new()));
}

#[test]
fn the_256th_failed_read_in_a_row_is_returned() {
    let (noise, dead) = ("?".repeat(255), "?".repeat(256));
    for (before, replies) in [("", 1), (SAMPLE, 2), ("7 4 11", 2), ("0 ", 2)] {
        let (result, sent) = serve(Stream::new(&format!("{before}{dead}!")), "test");
        assert_eq!((result, sent.len()), (Err(ErrorKind::Other), replies), "{before}");

        let (result, sent) =
            serve(Stream::new(&format!("{before}{noise}!{noise}{SAMPLE}")), "test");
        assert_eq!(
            (result, &sent[replies..]),
            (Ok(()), &[BANNER, SAMPLE_REPLY].map(String::from)[..])
        );
    }
}

#[test]
fn a_server_can_be_used_again_after_its_stream_has_failed() {
    let text = format!("{}{SAMPLE}", "?".repeat(256 + 255));
    let (mut server, mut stream) = (Server::<_>::new(Plan::new()), Stream::new(&text));
    assert_eq!(server.serve_next(&mut stream, "test"), Err(ErrorKind::Other));
    assert!(matches!(server.serve_next(&mut stream, "test"), Ok(Some(Reply::Solved(..)))));
}

#[test]
fn serve_next_returns_each_reply_and_leaves_the_room_map() {
    for serve_next in SERVE_NEXT {
        let (mut server, mut stream) =
            (Server::new(Plan::new()), Stream::new(&format!("{SAMPLE}0 !")));
        let Ok(Some(Reply::Solved(answer, _))) = serve_next(&mut server, &mut stream) else {
            panic!("the sample is not answered");
        };
        assert_eq!(stream.flushed, [SAMPLE_REPLY], "it sends no banner of its own accord");
        let map = server.solver().room_map().unwrap();
        assert_eq!((map.answer(), answer.merged), (answer, 16));
        assert_eq!(map.room_at(Position::new(1, 1)).unwrap().size, 9);

        assert!(matches!(serve_next(&mut server, &mut stream), Ok(Some(Reply::Failed(_)))));
        assert!(matches!(serve_next(&mut server, &mut stream), Ok(Some(Reply::Banner(_)))));
        assert_eq!(serve_next(&mut server, &mut stream), Ok(None));
    }
}
