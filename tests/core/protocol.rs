//! The board's end of the serial protocol.

use castle::protocol::{Checksum, Reply, Server, Status};
use castle::{Answer, Plan, Side, Solver, Sweep, Wall};
use castle_tests::shapes::{any_grid, seeded};
use castle_tests::{SAMPLE, oracle};
use proptest::prelude::*;

pub const SAMPLE_REPLY: &str = "5\r\n9\r\n16\r\n4 1 E\r\n# ok AECE\r\n";
pub const BANNER: &str = concat!("# castle ", env!("CARGO_PKG_VERSION"), " test 50x50\r\n");

fn replies(solver: impl Solver, text: &str) -> String {
    let (mut server, mut sent) = (Server::<_>::new(solver), Vec::new());
    for reply in text.bytes().filter_map(|byte| server.receive(byte)) {
        reply.write("test", |byte| sent.push(byte));
    }
    String::from_utf8(sent).unwrap()
}

#[test]
fn a_restart_drops_the_castle_at_any_point() {
    for cut in 0..SAMPLE.len() {
        for restart in ["!", "\x03"] {
            let text = [&SAMPLE[..cut], restart, SAMPLE].concat();
            assert_eq!(replies(Plan::new(), &text), [BANNER, SAMPLE_REPLY].concat());
        }
    }
}

#[test]
fn an_error_is_one_line_and_then_silence_until_a_restart() {
    for (text, error) in [
        ("2 x", "bad character at line 1 column 3"),
        ("0 ", "size 0 at line 1 column 1"),
        ("51 1 ", "size past 50x50 at line 1 column 1"),
        ("2 1\r\n15 16 ", "cell (1, 2) above 15 at line 2 column 4"),
        ("2 1 14 ", "cell (1, 1) open border at line 1 column 5"),
        ("2 1 11 15 ", "cell (1, 2) one-sided wall at line 1 column 8"),
        ("1 1 15 15 ", "extra number at line 1 column 8"),
        ("1\0", "bytes lost at line 1 column 2"),
        ("1 1 15 # \0", "bytes lost at line 1 column 10"),
    ] {
        let text = [&SAMPLE.replace('\n', "\r\n"), text, SAMPLE, "!", SAMPLE].concat();
        let expected = format!("{SAMPLE_REPLY}error: {error}; send !\r\n{BANNER}{SAMPLE_REPLY}");
        assert_eq!(replies(Plan::new(), &text), expected);
    }
}

#[test]
fn line_errors_between_castles_are_ignored() {
    let text = format!("\0\0{SAMPLE}\0Title \0 1\n# \0\n \0{SAMPLE}");
    assert_eq!(replies(Plan::new(), &text), SAMPLE_REPLY.repeat(2));
}

#[test]
fn the_status_follows_the_castle() {
    use Status::{Failed, Idle, Reading};
    let mut server = Server::<Plan>::new(Plan::new());
    let statuses = b" 1 1 15\n1?\n!".map(|byte| {
        server.receive(byte);
        server.status()
    });
    assert_eq!(
        statuses,
        [
            Idle, Reading, Reading, Reading, Reading, Reading, Reading, Idle, Reading, Failed,
            Failed, Idle
        ]
    );
}

#[test]
fn a_received_map_can_be_changed_but_not_while_a_castle_is_being_read() {
    let mut server = Server::<Plan>::new(Plan::new());
    for byte in "2 1 11 14".bytes() {
        server.receive(byte);
        assert!(server.solver_mut().is_none());
    }
    assert!(matches!(server.receive(b'\n'), Some(Reply::Solved(Answer { rooms: 1, .. }, _))));

    let plan = server.solver_mut().unwrap();
    plan.add_wall(Wall::new(1, 1, Side::East)).unwrap();
    plan.flood().unwrap();
    // An error before the next header leaves the map alone.
    assert!(matches!(server.receive(b'?'), Some(Reply::Failed(_))));
    assert_eq!(server.solver_mut().unwrap().room_map().unwrap().answer().rooms, 2);

    let mut sent = Vec::new();
    for reply in format!("!{SAMPLE}").bytes().filter_map(|byte| server.receive(byte)) {
        reply.write("test", |byte| sent.push(byte));
    }
    assert_eq!(sent, [BANNER, SAMPLE_REPLY].concat().as_bytes());
}

#[test]
fn replies_spell_any_number_and_need_room() {
    let wall = Some(Wall::new(1_000_000_000, 90_909, Side::North));
    let reply =
        Reply::Solved(Answer { rooms: 0, largest: 10, merged: u32::MAX, wall }, Checksum::new());
    let mut text = Vec::new();
    reply.write("", |byte| text.push(byte));
    assert!(text.starts_with(b"0\r\n10\r\n4294967295\r\n1000000000 90909 N\r\n# ok "));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_reply_is_the_answer_and_its_crc(grid in any_grid(20)) {
        let lines = oracle::answer(&grid).replace('\n', "\r\n");
        let size = [grid.width(), grid.height()].map(|side| u8::try_from(side).unwrap());
        let covered = [&size[..], &grid.0.concat(), lines.as_bytes()].concat();
        let crc = crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740).checksum(&covered);
        let expected = format!("{lines}# ok {crc:04X}\r\n");
        prop_assert_eq!(&replies(Plan::new(), &grid.to_string()), &expected);
        prop_assert_eq!(&replies(Sweep::new(), &grid.to_string()), &expected);
    }
}
