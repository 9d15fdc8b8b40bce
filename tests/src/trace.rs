//! What a castle costs on a board, from QEMU's log of every block of instructions that it runs.
//!
//! QEMU has no timing, so the backlog comes from a model of the line.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read};
use std::thread;

use crate::board::{Board, Image};
use crate::emulator::Emulator;
use crate::shapes::Case;

/// Ten bits at 115,200 baud, at 16 MHz.
const CYCLES_PER_BYTE: usize = 1388;
const CYCLES_PER_INSTRUCTION: usize = 2;

/// One castle's cost.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    /// Instructions in the protocol and the reader, which include storing the cells.
    pub reading: usize,
    /// Instructions in the solver.
    pub solving: usize,
    /// The most bytes that would wait in the receive queue at full line rate.
    pub backlog: usize,
}

/// The options that make QEMU list each block when it translates it, and log each run of one.
pub const OPTIONS: [&str; 2] = ["-d", "in_asm,exec,nochain"];

/// Instructions that ran one after another. A block ends at any jump, so it lies in one function.
#[derive(Clone, Copy)]
pub struct Block {
    /// The first one's address.
    pub address: u64,
    /// How many they are.
    pub instructions: usize,
}

/// Each block that ran.
pub fn blocks(log: impl Read) -> impl Iterator<Item = Block> {
    let mut lines = BufReader::with_capacity(1 << 16, log).lines().map_while(Result::ok).peekable();
    let (mut lengths, mut listed) = (HashMap::new(), 0);
    std::iter::from_fn(move || {
        loop {
            let line = lines.next()?;
            listed += usize::from(line.starts_with("0x"));
            if !line.starts_with("Trace") {
                continue;
            }
            let address = u64::from_str_radix(line.split('/').nth(1)?, 16).ok()?;
            // A block is listed right before its first run.
            if listed > 0 {
                lengths.insert(address, std::mem::take(&mut listed));
            }
            // An interrupt can stop a block after it is logged, and it is then logged again.
            if lines.peek().is_none_or(|next| !next.starts_with("Stopped")) {
                return Some(Block { address, instructions: lengths[&address] });
            }
        }
    })
}

/// Runs castles through one boot, checks the answers, and returns each one's cost and the peak stack.
pub fn measure(board: &Board, image: &Image, cases: &[Case]) -> (Vec<Cost>, u64) {
    let mut qemu = Emulator::start(board.runner, image, board.stack(image), &OPTIONS);
    let (log, jobs) = (qemu.take_log(), jobs(image));
    let counter = thread::spawn(move || count(blocks(log), &jobs));
    qemu.expect_banner(board);
    for case in cases {
        case.check(&qemu.ask(&case.text));
    }
    let stack = qemu.peak_stack();
    qemu.quit();

    let bytes = counter.join().expect("the log can be counted");
    let mut rest = &bytes[..];
    let costs = cases
        .iter()
        .map(|case| cost(rest.split_off(..case.text.len()).expect("each byte is seen")));
    let costs = costs.collect();
    assert!(rest.is_empty(), "each byte is seen once");
    (costs, stack)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Job {
    /// The first instruction of `Server::read`, which runs once for each byte.
    NextByte,
    Read,
    Solve,
    Interrupt,
    /// The serving loop, with its replies and its log.
    Serve,
    /// A routine such as `memset`, which counts for its caller.
    Helper,
}

fn jobs(image: &Image) -> HashMap<u64, Job> {
    let mut jobs = HashMap::new();
    for (name, addresses) in &image.symbols {
        let name = name.trim_start_matches('<');
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| name.starts_with(prefix));
        let is_finish = name.contains("Server") && name.ends_with("::answer");
        let job = if is_finish || starts(&["castle::flood", "castle::sweep", "castle::slot"]) {
            Job::Solve
        } else if starts(&["castle::protocol::reply", "castle_", "defmt", "_defmt", "main"]) {
            Job::Serve
        } else if starts(&["castle::"]) && !name.contains("Checksum") {
            Job::Read
        } else if starts(&[
            "core::",
            "castle::",
            "heapless",
            "compiler_builtins",
            "mem",
            "__aeabi",
            "__mul",
            "__udiv",
        ]) {
            Job::Helper
        } else {
            continue;
        };
        jobs.extend(addresses.clone().map(|address| (address, job)));
    }
    jobs.insert(image.next_byte(), Job::NextByte);
    jobs
}

/// The instructions from one byte's start to the next one's.
#[derive(Clone, Copy, Default)]
struct Byte {
    read: usize,
    solve: usize,
    interrupt: usize,
    serve: usize,
}

fn count(blocks: impl Iterator<Item = Block>, jobs: &HashMap<u64, Job>) -> Vec<Byte> {
    let (mut bytes, mut caller) = (Vec::new(), Job::Serve);
    for Block { address, instructions } in blocks {
        // Code that `jobs` does not classify is a vector, a trap entry or a handler.
        let job = match jobs.get(&address).copied().unwrap_or(Job::Interrupt) {
            Job::Helper => caller,
            Job::NextByte => {
                bytes.push(Byte::default());
                Job::Read
            }
            job => job,
        };
        caller = if job == Job::Interrupt { caller } else { job };
        if let Some(byte) = bytes.last_mut() {
            *match job {
                Job::Read => &mut byte.read,
                Job::Solve => &mut byte.solve,
                Job::Interrupt => &mut byte.interrupt,
                _ => &mut byte.serve,
            } += instructions;
        }
    }
    bytes
}

/// Replays a castle's bytes as they would arrive on a line that does not wait.
fn cost(bytes: &[Byte]) -> Cost {
    // QEMU's timing decides how often the loop idles and when interrupts come, so every byte is
    // charged the 10th percentile of the loop's cost, and the handler's mean cost.
    let mut turns: Vec<usize> = bytes.iter().map(|byte| byte.serve).collect();
    let turn = *turns.select_nth_unstable(bytes.len() / 10).1;
    let handler = bytes.iter().map(|byte| byte.interrupt).sum::<usize>().div_ceil(bytes.len());
    let period = CYCLES_PER_BYTE - CYCLES_PER_INSTRUCTION * handler;

    let (mut free_at, mut backlog) = (0, 0);
    for (index, byte) in bytes.iter().enumerate() {
        let start = free_at.max(index * period);
        backlog = backlog.max((start / period + 1).min(bytes.len()) - index);
        free_at = start + CYCLES_PER_INSTRUCTION * (turn + byte.read + byte.solve);
    }
    let total = |part: fn(&Byte) -> usize| bytes.iter().map(part).sum();
    Cost { reading: total(|byte| byte.read), solving: total(|byte| byte.solve), backlog }
}
