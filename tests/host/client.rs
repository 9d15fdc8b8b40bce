//! `--port`: the client against the core's server over a damaged line, and ports that fail.

use castle_cli::client::{ClientError, TRIES};
use castle_cli::input::Options;
use castle_cli::model::floor::Floor;
use castle_tests::command::castle;
use castle_tests::shapes::{BENCHMARK, any_grid, seeded};
use castle_tests::wire::{Fate, Way, Wire};
use castle_tests::{SAMPLE, SAMPLE_ANSWER, input, oracle};
use proptest::prelude::*;

fn floor(text: &str) -> Floor {
    input::floor(text.as_bytes(), Options::default()).unwrap()
}

fn solve_over(
    floor: &Floor,
    damage: impl FnMut(Way, usize) -> Option<Fate>,
) -> Result<String, ClientError> {
    Wire::client(damage).solve(floor).map(|answer| format!("{answer}\n"))
}

#[test]
fn no_single_damaged_byte_keeps_the_right_answer_away() {
    // A wide castle is refused if a damaged banner is believed.
    let wide = BENCHMARK[1].grid(50, 1, 0);
    for (text, right) in
        [(SAMPLE.into(), SAMPLE_ANSWER.into()), (wide.to_string(), oracle::answer(&wide))]
    {
        let (floor, mut clean) = (floor(&text), Wire::client(|_, _| None));
        clean.solve(&floor).unwrap();
        assert_eq!(clean.line().sent[Way::ToBoard as usize], 1 + text.len());

        for way in [Way::ToBoard, Way::FromBoard] {
            for index in 0..clean.line().sent[way as usize] {
                for fate in
                    (0..=255).map(Fate::Becomes).chain([Fate::Dropped, Fate::Doubled, Fate::Reset])
                {
                    let answer = solve_over(&floor, |at_way, at| {
                        (at_way == way && at == index).then_some(fate)
                    });
                    assert_eq!(
                        answer.as_ref().ok(),
                        Some(&right),
                        "{way:?} {index} {fate:?}: {answer:?}"
                    );
                }
            }
        }
    }
}

fn any_fate() -> impl Strategy<Value = Fate> {
    let likely_byte = prop::sample::select(&b"0123456789 \r\n#!"[..]);
    prop_oneof![
        3 => any::<u8>().prop_map(Fate::Becomes),
        4 => likely_byte.prop_map(Fate::Becomes),
        2 => Just(Fate::Dropped),
        2 => Just(Fate::Doubled),
        1 => Just(Fate::Reset),
    ]
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn bursts_of_noise_never_give_a_wrong_answer(
        grids in [any_grid(5), any_grid(5)],
        bursts in prop::collection::vec((any::<bool>(), 0..200_usize, prop::collection::vec(any_fate(), 1..12)), 1..8),
    ) {
        let mut client = Wire::client(|way, index: usize| {
            let on_way = bursts.iter().filter(|burst| burst.0 == (way == Way::ToBoard));
            on_way.filter_map(|(_, start, fates)| fates.get(index.checked_sub(*start)?)).copied().next()
        });
        for grid in grids {
            match client.solve(&floor(&grid.to_string())) {
                Ok(answer) => prop_assert_eq!(format!("{answer}\n"), oracle::answer(&grid)),
                Err(error) => prop_assert!(bursts.len() > 1, "{error:?}"),
            }
        }
    }
}

#[test]
fn the_client_gives_up_after_three_more_tries() {
    let (floor, exchange) = (floor(SAMPLE), 1 + SAMPLE.len());
    let spoil = |tries| {
        move |way, index| {
            (way == Way::ToBoard && index % exchange == 9 && index / exchange < tries)
                .then_some(Fate::Becomes(b'x'))
        }
    };
    assert_eq!(TRIES, 4);
    assert_eq!(solve_over(&floor, spoil(3)).unwrap(), SAMPLE_ANSWER);
    assert!(
        matches!(solve_over(&floor, spoil(4)), Err(ClientError::Damaged(how)) if how.contains("bad character"))
    );
}

#[test]
fn a_board_that_falls_silent_is_given_up_within_ten_seconds() {
    use castle_cli::client::SerialLine;
    for heard in [0, 40] {
        let mut client = Wire::client(|way, index| {
            (way == Way::FromBoard && index >= heard).then_some(Fate::Dropped)
        });
        let result = client.solve(&floor(&BENCHMARK[5].grid(50, 50, 0).to_string()));
        assert!(
            matches!(
                (heard, &result),
                (0, Err(ClientError::NoBanner)) | (40, Err(ClientError::TooSlow))
            ),
            "{result:?}"
        );
        assert!(client.line().now().as_secs() < 10);
    }
}

#[test]
fn a_board_that_resets_on_every_castle_is_said_to_restart() {
    let exchange = 1 + SAMPLE.len();
    for at in [9, exchange - 1] {
        let reset =
            |way, index| (way == Way::ToBoard && index % exchange == at).then_some(Fate::Reset);
        let result = solve_over(&floor(SAMPLE), reset);
        assert!(matches!(result, Err(ClientError::Restarts)), "{result:?}");
    }
}

/// In packet mode, a pseudo-terminal tells its master when the other end discards its output.
#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's pseudo-terminals")]
fn unsent_bytes_are_discarded_so_that_closing_the_port_does_not_wait() {
    let script = r##"python3 - <<'END'
import fcntl, os, pty, struct, subprocess, termios
master, slave = pty.openpty()
fcntl.ioctl(master, termios.TIOCPKT, struct.pack("i", 1))
castle = subprocess.Popen(["castle", "--port", os.ttyname(slave), "--timeout", "0.1", "docs/castle.in"])
while os.read(master, 99)[1:] != b"\x03": pass
os.write(master, b"# castle 0 stuck 50x50\r\n")
print(castle.wait(), os.read(master, 99)[0] & termios.TIOCPKT_FLUSHWRITE > 0)
END"##;
    assert_eq!(castle_tests::command::shell(script, castle_tests::root()).out, "3 True\n");
}

#[test]
#[cfg_attr(windows, ignore = "needs /dev")]
fn a_missing_port_gets_its_remedy() {
    castle("--port /dev/no-such-port", SAMPLE).says(3, &["/dev/no-such-port", "plug the board in"]);
    castle("--port /dev/null", SAMPLE).says(3, &["needs a serial device"]);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs Linux's /dev/ptmx")]
fn a_silent_port_gets_its_remedy() {
    // This opens a new pseudo-terminal, whose other end nobody holds.
    castle("--port /dev/ptmx --baud 9600", SAMPLE).says(3, &["does not answer", "9600 baud"]);
}

#[test]
#[cfg(unix)]
fn a_forbidden_port_gets_its_remedy() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let folder = tempfile::TempDir::new().unwrap();
    let [program, port] = ["castle", "port"].map(|name| folder.path().join(name));
    // A copy made by another process cannot be held open by this one's other threads.
    let copy = r#"cp "$(command -v castle)" castle && touch port && chmod 0 port"#;
    castle_tests::command::shell(copy, folder.path()).quiet();
    std::fs::set_permissions(&folder, PermissionsExt::from_mode(0o755)).unwrap();

    let mut command = std::process::Command::new(program);
    command.arg("--port").arg(&port);
    if port.metadata().unwrap().uid() == 0 {
        // Root may open anything, so the program runs as nobody.
        command.uid(65_534);
    }
    castle_tests::command::Outcome::of(command, SAMPLE).says(3, &["dialout"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_port_that_another_program_has_locked_is_left_alone() {
    use std::os::fd::AsRawFd;

    let (_master, slave) = serial2::SerialPort::pair().unwrap();
    let port = std::fs::read_link(format!("/proc/self/fd/{}", slave.as_raw_fd())).unwrap();
    let script = format!("flock {0} castle --port {0} --baud 300 docs/castle.in", port.display());
    let run = castle_tests::command::shell(&script, castle_tests::root());
    run.says(3, &["another program is using the port"]);
    assert_ne!(slave.get_configuration().unwrap().get_baud_rate().unwrap(), 300);
}

/// Runs `castle --port` against a board that takes `delay` over each answer.
#[cfg(target_os = "linux")]
fn with_a_slow_board(delay: std::time::Duration, flags: &str) -> castle_tests::command::Outcome {
    use std::os::fd::AsRawFd;

    use castle::protocol::{Reply, Server};

    let (mut master, slave) = serial2::SerialPort::pair().unwrap();
    master.set_read_timeout(std::time::Duration::from_millis(10)).unwrap();
    let port = std::fs::read_link(format!("/proc/self/fd/{}", slave.as_raw_fd())).unwrap();
    let arguments = format!("--port {} {flags}", port.display());
    let command = std::thread::spawn(move || castle(&arguments, SAMPLE));

    let (mut server, mut byte) = (Server::<_>::new(castle::Plan::new()), [0]);
    while !command.is_finished() {
        if master.read(&mut byte).is_ok()
            && let Some(reply) = server.receive(byte[0])
        {
            if matches!(reply, Reply::Solved(..)) {
                std::thread::sleep(delay);
            }
            reply.write("a slow board", |byte| master.write_all(&[byte]).unwrap());
        }
    }
    command.join().unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn a_slow_board_needs_a_longer_timeout_and_the_error_says_so() {
    use std::time::Duration;

    with_a_slow_board(Duration::from_secs(1), "--timeout 0.05").says(3, &["50ms", "--timeout"]);
    for (seconds, flags) in [(3, "--timeout 60"), (0, "--timeout 1e19")] {
        assert_eq!(with_a_slow_board(Duration::from_secs(seconds), flags).quiet(), SAMPLE_ANSWER);
    }
    for arguments in ["--timeout 5", "--port none --timeout 0", "--port none --timeout soon"] {
        castle(arguments, SAMPLE).says(2, &["--timeout"]);
    }
}
