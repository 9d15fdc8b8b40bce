//! Both ends of the line: the server on any bytes, and the client under any damage.
#![no_main]

use castle::protocol::{Reply, Server};
use castle::{Plan, Sweep};
use castle_cli::input::Options;
use castle_tests::input::floor;
use castle_tests::wire::{Fate, Way, Wire};
use castle_tests::{SAMPLE, SAMPLE_ANSWER};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (mut flood, mut sweep) = (Server::<_>::new(Plan::new()), Server::<_>::new(Sweep::new()));
    let mut last = None;
    for &byte in data.iter().chain(b"!").chain(SAMPLE.as_bytes()) {
        last = flood.receive(byte);
        assert_eq!(last, sweep.receive(byte));
        if let Some(reply) = last {
            reply.write("fuzz", |byte| assert!(byte.is_ascii()));
        }
    }
    assert!(
        matches!(last, Some(Reply::Solved(answer, _)) if format!("{answer}\n") == SAMPLE_ANSWER)
    );

    // A fuzzer can forge a 16-bit checksum, which a bad line does once in 65,536 times. So with
    // more than a few changes the client need only end.
    let changes = data.chunks_exact(3);
    let damage = |way, index| {
        let is_here = |change: &&[u8]| {
            usize::from(change[0]) == index && (change[1] & 1 == 0) == (way == Way::ToBoard)
        };
        changes.clone().find(is_here).map(|change| match change[1] / 2 % 8 {
            0 => Fate::Dropped,
            1 => Fate::Doubled,
            2 => Fate::Reset,
            _ => Fate::Becomes(change[2]),
        })
    };
    let castle = floor(SAMPLE.as_bytes(), Options::default()).expect("it is valid");
    let answer = Wire::client(damage).solve(&castle).ok().map(|answer| format!("{answer}\n"));
    match changes.len() {
        0 | 1 => assert_eq!(answer.as_deref(), Some(SAMPLE_ANSWER)),
        2 => assert!(answer.is_none_or(|answer| answer == SAMPLE_ANSWER)),
        _ => {}
    }
});
