//! What the `HiFive1` does after a fault.

use castle_tests::board::HIFIVE1;
use castle_tests::emulator::Emulator;
use castle_tests::wait::poll;

use crate::microbit::{GDB, derail};

/// QEMU has no watchdog, so this sees only the order of the writes to it.
#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn a_fault_feeds_the_watchdog_before_it_enables_it() {
    let args = [&GDB[..], &["-d", "unimp", "-D", "log"]].concat();
    let mut qemu = Emulator::boot(&HIFIVE1, &HIFIVE1.build(), &args);
    let _debugger = derail(&mut qemu, 0x6000_0000);
    let (key, feed, enable) = ("value 0x0051f15e", "value 0x0d09f00d", "value 0x00001100");
    let log =
        poll(|| std::fs::read_to_string(qemu.file("log")).ok().filter(|log| log.contains(enable)));
    let log = log.unwrap();
    let writes: Vec<_> = log.lines().rev().take(4).collect();
    assert!(
        writes.iter().zip([enable, key, feed, key]).all(|(line, value)| line.contains(value)),
        "{log}"
    );
}
