//! The same tests for each board's real image, in its emulator.

use std::os::fd::AsRawFd;
use std::process::Command;
use std::time::{Duration, Instant};

use castle_cli::client::{Client, REPLY_TIMEOUT, SerialLine};
use castle_cli::input::Options;
use castle_firmware::Inbox;
use castle_tests::board::{Board, HIFIVE1, Image, MICROBIT, PICO, Runner, UNO};
use castle_tests::command::{Outcome, castle};
use castle_tests::emulator::Emulator;
use castle_tests::grid::Grid;
use castle_tests::shapes::{self, BENCHMARK, Case};
use castle_tests::wait::poll;
use castle_tests::wire::{Fate, Way};
use castle_tests::{SAMPLE, SAMPLE_ANSWER, input, load, oracle};
use serial2::SerialPort;

macro_rules! on_every_board {
    ($($test:ident: $reason:literal),*) => {$(
        mod $test {
            #[test]
            #[ignore = $reason]
            fn pico() {
                super::$test(&super::PICO, &super::PICO.build());
            }

            #[test]
            #[ignore = $reason]
            fn microbit() {
                super::$test(&super::MICROBIT, &super::MICROBIT.build());
            }

            #[test]
            #[ignore = $reason]
            fn hifive1() {
                super::$test(&super::HIFIVE1, &super::HIFIVE1.build());
            }

            #[test]
            #[ignore = $reason]
            fn uno() {
                super::$test(&super::UNO, &super::UNO.build());
            }
        }
    )*};
}

on_every_board!(
    answers_hard_castles: "needs an emulator: tests/run runs it",
    keeps_running: "needs an emulator: tests/run runs it",
    keeps_running_for_10000_castles: "takes minutes: `tests/run --long` runs it",
    loads_only_into_flash: "needs the target: tests/run runs it",
    logs_castles_and_errors: "needs an emulator: tests/run runs it",
    serves_the_castle_command: "needs an emulator: tests/run runs it",
    survives_a_damaged_line: "needs an emulator: tests/run runs it",
    stays_within_its_budgets: "needs an emulator: tests/run runs it"
);

#[track_caller]
pub fn expect_answer(emulator: &mut Emulator, grid: &Grid, line_end: &str) {
    let reply = emulator.ask(grid.to_string().replace('\n', line_end));
    let (lines, checksum) = reply.split_once("# ok ").expect(&reply);
    assert_eq!(
        (lines, checksum.len()),
        (oracle::answer(grid).replace('\n', "\r\n").as_str(), 6),
        "{grid:?}"
    );
}

fn answers_hard_castles(board: &Board, image: &Image) {
    let mut emulator = Emulator::boot(board, image, &[]);
    assert_eq!(
        emulator.ask(format!("\0Title\n{SAMPLE}")),
        "5\r\n9\r\n16\r\n4 1 E\r\n# ok AECE\r\n"
    );
    let grids = [(50, 50), (50, 1), (1, 50)].map(|(width, height)| shapes::hard(width, height, 3));
    for (grid, line_end) in grids.concat().iter().zip(["\n", "\r\n", "\r"].into_iter().cycle()) {
        expect_answer(&mut emulator, grid, line_end);
    }
}

fn keeps_running(board: &Board, image: &Image) {
    soak(board, image, 500);
}

fn keeps_running_for_10000_castles(board: &Board, image: &Image) {
    soak(board, image, 10_000);
}

/// Good and bad castles in turn through one boot, with no growth of the stack after the first 100.
fn soak(board: &Board, image: &Image, castles: usize) {
    const FAULTS: [(&str, &str); 7] = [
        ("51 1 ", "size past 50x50"),
        ("0 ", "size 0"),
        ("2 1 15 16 ", "above 15"),
        ("2 1 11 15 ", "one-sided"),
        ("2 1 14 ", "open border"),
        ("1 1 15 1 ", "extra number"),
        ("2 1 15 x", "bad character"),
    ];
    let (mut emulator, mut early_peak) = (Emulator::boot(board, image, &[]), 0);
    for count in 0..castles {
        let (width, height) =
            if count % 100 == 1 { (50, 50) } else { (count % 13 + 1, count % 11 + 1) };
        let grid = BENCHMARK[count / 4 % BENCHMARK.len()].grid(width, height, count as u64);
        match count % 4 {
            0 => {
                let (text, cause) = FAULTS[count / 4 % FAULTS.len()];
                let reply = emulator.ask(text);
                assert!(reply.starts_with("error: ") && reply.contains(cause), "{reply}");
                emulator.send(format!("{grid}\x03"));
                emulator.expect_banner(board);
            }
            2 => {
                emulator.send(format!("{}!", &grid.to_string()[..5]));
                emulator.expect_banner(board);
                expect_answer(&mut emulator, &grid, "\n");
            }
            _ => expect_answer(&mut emulator, &grid, "\n"),
        }
        if count == 99 {
            early_peak = emulator.peak_stack();
        }
    }
    // An interrupt may happen to arrive when the stack is deepest, which adds one frame.
    let (peak, interrupt_frame) = (emulator.peak_stack(), board.interrupt_frame);
    assert!(peak <= early_peak + interrupt_frame, "the stack grew from {early_peak} to {peak}");
    assert!(image.static_ram + peak + interrupt_frame <= board.ram_budget);
}

fn loads_only_into_flash(board: &Board, image: &Image) {
    let loaded = image.loaded();
    assert_eq!(loaded.iter().map(|(_, bytes)| bytes.len() as u64).sum::<u64>(), image.flash);
    for (start, bytes) in loaded {
        let last = start + bytes.len() as u64 - 1;
        assert!(board.flash.contains(&start) && board.flash.contains(&last), "{start:#x}");
    }
}

/// Decodes the RTT log that a probe would find in QEMU. It must not have wrapped round.
pub fn read_rtt(qemu: &mut Emulator, image: &Image) -> String {
    let channel = image.symbol("_SEGGER_RTT") + 24;
    let [buffer, written] = [4, 12].map(|field| qemu.word(channel + field).into());
    let mut decoder = Command::new("defmt-print");
    decoder.arg("-e").arg(&image.path).args(["--log-format", "{L} {s}"]);
    Outcome::of(decoder, qemu.memory(buffer, written)).quiet()
}

fn logs_castles_and_errors(board: &Board, image: &Image) {
    let is_qemu = matches!(board.runner, Runner::Qemu(_));
    let mut emulator = Emulator::boot(board, image, if is_qemu { &[] } else { &["--log"] });
    // A harness shows the log as it happens, so there it may wrap round.
    let castles = if is_qemu { 1 } else { 30 };
    (0..castles).for_each(|_| drop(emulator.ask(SAMPLE)));
    emulator.ask("0 ");
    let wall = "Some(Wall { cell: Position { row: 4, column: 1 }, side: East })";
    let expected = [
        "INFO  ready\n",
        &format!("INFO  solved: Answer {{ rooms: 5, largest: 9, merged: 16, wall: {wall} }}\n")
            .repeat(castles),
        "WARN  refused: ReadError { place: Place { line: 1, column: 1 }, cause: ZeroDimension }\n",
    ];
    let log = poll(|| {
        let log = if is_qemu { read_rtt(&mut emulator, image) } else { emulator.errors() };
        (log.matches('\n').count() >= castles + 2).then_some(log)
    });
    assert_eq!(log, Some(expected.concat()), "{}", emulator.errors());
}

pub fn serves_the_castle_command(board: &Board, image: &Image) {
    let mut emulator = Emulator::start(board.runner, image, board.stack(image), &[]);
    let (mut master, slave) = SerialPort::pair().unwrap();
    let pty = std::fs::read_link(format!("/proc/self/fd/{}", slave.as_raw_fd())).unwrap();
    master.set_read_timeout(Duration::from_millis(2)).unwrap();

    // An emulator can be much slower than the line.
    let port = format!("--port {} --timeout 60", pty.display());
    let commands = std::thread::spawn(move || use_port(&port));
    while !commands.is_finished() {
        let mut bytes = [0; 4096];
        let count = master.read(&mut bytes).unwrap_or(0);
        emulator.send(&bytes[..count]);
        let reply: Vec<u8> = std::iter::from_fn(|| emulator.receive(Duration::ZERO)).collect();
        master.write_all(&reply).unwrap();
    }
    commands.join().unwrap();
}

fn use_port(port: &str) {
    let large = BENCHMARK[1].grid(50, 50, 0);
    let answers = castle(port, format!("{SAMPLE}{large}1 1 15")).quiet();
    assert_eq!(answers, [SAMPLE_ANSWER, &oracle::answer(&large), "1\n1\n1\nnone\n"].concat());
    let mended = castle(&format!("{port} --baud 115200 --lenient --judge poj"), "1 2 0 1")
        .says(0, &["mended"]);
    assert_eq!(mended.out, "2\n1\n");
    castle(port, BENCHMARK[1].grid(51, 2, 0).to_string()).says(1, &["51x2", "50x50"]);
}

/// An emulator's UART, with one byte damaged.
struct BadLine<'a> {
    emulator: &'a mut Emulator,
    started: Instant,
    damage: (Way, usize, Fate),
    passed: [usize; 2],
    arrived: Vec<u8>,
}

impl BadLine<'_> {
    fn pass(&mut self, way: Way, byte: u8) -> Vec<u8> {
        let (at_way, at, fate) = self.damage;
        let fate = (way == at_way && self.passed[way as usize] == at).then_some(fate);
        self.passed[way as usize] += 1;
        if let Some(Fate::Reset) = fate {
            self.emulator.reset();
        }
        Fate::apply(fate, byte).collect()
    }
}

impl SerialLine for BadLine<'_> {
    fn now(&self) -> Duration {
        self.started.elapsed()
    }

    fn send(&mut self, bytes: &[u8]) -> std::io::Result<Duration> {
        for &byte in bytes {
            let passed = self.pass(Way::ToBoard, byte);
            self.emulator.send(passed);
        }
        Ok(self.now())
    }

    fn receive(&mut self, deadline: Duration) -> std::io::Result<Option<u8>> {
        while self.arrived.is_empty() && self.now() < deadline {
            if let Some(byte) = self.emulator.receive(Duration::from_millis(20)) {
                self.arrived = self.pass(Way::FromBoard, byte);
            }
        }
        Ok(self.arrived.pop())
    }
}

fn survives_a_damaged_line(board: &Board, image: &Image) {
    let mut emulator = Emulator::start(board.runner, image, board.stack(image), &[]);
    let floor = input::floor(SAMPLE.as_bytes(), Options::default()).unwrap();

    let fates = [Fate::Becomes(b'7'), Fate::Dropped, Fate::Doubled, Fate::Becomes(0)];
    let places =
        [(Way::ToBoard, 1), (Way::ToBoard, 30), (Way::FromBoard, 25), (Way::FromBoard, 40)];
    let damages = places.into_iter().flat_map(|(way, at)| fates.map(|fate| (way, at, fate)));
    for damage in damages.chain([(Way::ToBoard, 30, Fate::Reset)]) {
        let line = BadLine {
            emulator: &mut emulator,
            started: Instant::now(),
            damage,
            passed: [0; 2],
            arrived: Vec::new(),
        };
        let mut client = Client::new(line, REPLY_TIMEOUT);
        let answer = client.solve(&floor).map(|answer| format!("{answer}\n"));
        assert_eq!(answer.as_deref().ok(), Some(SAMPLE_ANSWER), "{damage:?}: {answer:?}");
        assert!(client.line().passed[damage.0 as usize] > damage.1, "the damage was done");
    }
}

fn stays_within_its_budgets(board: &Board, image: &Image) {
    let cases = shapes::for_boards();
    let (loads, stack) = load::measure(board, image, &cases);
    for (Case { name, .. }, load::Load { backlog, .. }) in cases.iter().zip(loads) {
        assert!((1..=Inbox::CAPACITY / 2).contains(&backlog), "{name}: a backlog of {backlog}");
    }
    assert!(image.flash <= board.flash_budget, "{} bytes of flash", image.flash);
    let statics = image.static_ram;
    assert!(statics + stack <= board.ram_budget, "{statics} + {stack} bytes of RAM");
}
