//! What the micro:bit does besides answering: its LED, its sleep, its watchdog and its faults.

use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::net::UnixStream;

use castle_tests::board::{Image, MICROBIT, Runner};
use castle_tests::command::shell;
use castle_tests::emulator::Emulator;
use castle_tests::wait::poll;
use castle_tests::{SAMPLE, root};
use serde_json::json;

use crate::every_board::read_rtt;

pub const GDB: [&str; 2] = ["-gdb", "unix:gdb,server=on,wait=off"];

/// Makes the processor jump to an address where there is no memory, as a wild pointer would.
pub fn derail(qemu: &mut Emulator, address: u32) -> UnixStream {
    let mut debugger = UnixStream::connect(qemu.file("gdb")).unwrap();
    let packet = format!("c{address:x}");
    let checksum = packet.bytes().fold(0, u8::wrapping_add);
    // Connecting stops the processor, which the stub reports in a packet.
    debugger.set_read_timeout(Some(castle_tests::wait::TIMEOUT)).unwrap();
    debugger.read_exact(&mut [0]).unwrap();
    write!(debugger, "+${packet}#{checksum:02x}").unwrap();
    // The stub acknowledges with a plus sign. The processor may be asleep, and a byte wakes it.
    BufReader::new(&debugger).skip_until(b'+').unwrap();
    qemu.send(" ");
    debugger
}

#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn a_hard_fault_is_logged_and_resets_the_board() {
    let image = MICROBIT.build();
    let mut qemu = Emulator::boot(&MICROBIT, &image, &GDB);
    let _debugger = derail(&mut qemu, 0x3000_0000);
    qemu.expect_banner(&MICROBIT);
    assert!(qemu.ask(SAMPLE).ends_with("AECE\r\n"));

    // Start-up clears the log, so this time the reset only stops the board.
    let mut qemu = Emulator::boot(
        &MICROBIT,
        &image,
        &[&GDB[..], &["-no-reboot", "-no-shutdown", "-icount", "shift=0"]].concat(),
    );
    let _debugger = derail(&mut qemu, 0x3000_0000);
    poll(|| (qemu.monitor("query-status", &json!({}))["status"] == "shutdown").then_some(()))
        .unwrap();
    assert_eq!(read_rtt(&mut qemu, &image), "INFO  ready\nERROR hard fault at 0x30000000\n");
    // The delay's loop has two instructions, and takes four cycles of 16 MHz.
    let instructions = qemu.monitor("query-replay", &json!({}))["icount"].as_u64().unwrap();
    assert!(instructions >= 800_000, "the reset came within 100 ms: {instructions}");
}

#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn the_stack_lies_below_the_statics_which_take_no_flash() {
    let image = MICROBIT.build();
    assert!(image.symbol("_stack_start") <= image.symbol("__sdata").min(image.symbol("__sbss")));
    assert!(
        image.symbol("__edata") - image.symbol("__sdata") < 100,
        "only RTT's header has a first value"
    );
}

/// QEMU has no watchdog, so this sees only that the firmware sets one up and feeds it.
#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn the_watchdog_is_started_and_fed() {
    let mut qemu = Emulator::boot(&MICROBIT, &MICROBIT.build(), &["-d", "unimp", "-D", "log"]);
    qemu.ask(SAMPLE);
    let log = std::fs::read_to_string(qemu.file("log")).unwrap();
    let writes =
        |offset, value| log.matches(&format!("offset 0x{offset:08x}, value 0x{value:08x}")).count();
    let (start, reload_value, config, reload) = (0x1_0000, 0x1_0504, 0x1_050C, 0x1_0600);
    assert_eq!([writes(config, 0), writes(reload_value, 32_768), writes(start, 1)], [1; 3]);
    assert!(writes(reload, 0x6E52_4635) >= SAMPLE.len());
}

#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn the_led_shows_the_state_and_the_idle_chip_sleeps() {
    const GPIO_OUT: u64 = 0x5000_0504;
    let image = MICROBIT.build();
    let mut qemu = Emulator::boot(&MICROBIT, &image, &[]);
    for (text, lit) in [("1 1", true), (" 15\n", false), ("?", true), ("!", false)] {
        qemu.send(text);
        poll(|| ((qemu.word(GPIO_OUT) >> 13 & 1 == 1) == lit).then_some(())).expect(text);
    }
    let after_wfi = |qemu: &mut Emulator| {
        let registers =
            qemu.monitor("human-monitor-command", &json!({"command-line": "info registers"}));
        let counter =
            u64::from_str_radix(&registers.as_str()?.split_once("R15=")?.1[..8], 16).ok()?;
        (qemu.memory(counter - 2, 2) == [0x30, 0xBF]).then_some(())
    };
    poll(|| after_wfi(&mut qemu)).expect("the chip sleeps");
}

#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn the_hex_file_boots() {
    let (image, folder) = (MICROBIT.build(), tempfile::TempDir::new().unwrap());
    let hex = folder.path().join("castle.hex");
    shell(
        &format!("arm-none-eabi-objcopy -O ihex '{}' '{}'", image.path.display(), hex.display()),
        root(),
    )
    .quiet();
    let (stack, loader) = (MICROBIT.stack(&image), format!("loader,file={}", hex.display()));
    let image = Image { path: loader.into(), ..image };
    let mut qemu = Emulator::start(
        Runner::Qemu(&["qemu-system-arm", "-M", "microbit", "-device"]),
        &image,
        stack,
        &[],
    );
    qemu.expect_banner(&MICROBIT);
    assert!(qemu.ask(SAMPLE).ends_with("AECE\r\n"));
}

#[test]
#[ignore = "needs QEMU: tests/run runs it"]
fn the_smallest_firmware_answers_and_is_the_one_in_the_manual() {
    let image = MICROBIT.build_example("smallest");
    let mut qemu = Emulator::start(MICROBIT.runner, &image, MICROBIT.stack(&image), &[]);
    assert!(qemu.line().ends_with(" smallest 50x50\r\n"));
    assert!(qemu.ask("2 1 14 15\n2 1 15 15\n").starts_with("error: cell (1, 1) open border"));
    qemu.send("!");
    assert!(qemu.line().starts_with("# castle "), "there is no second error");
    assert!(qemu.ask("2 1 15 15\n").starts_with("2\r\n1\r\n2\r\n1 1 E\r\n"));
    assert!(qemu.ask(SAMPLE).ends_with("AECE\r\n"));
    assert!(
        image.flash <= 6144 && image.find_any(&["core::fmt"]).is_none(),
        "{} bytes",
        image.flash
    );

    let read = |path| std::fs::read_to_string(root().join(path)).unwrap();
    let source = read("firmware/microbit/examples/smallest.rs");
    let (start, end) = (source.find("#[cortex_m_rt").unwrap(), source.find("\n#[panic").unwrap());
    assert!(read("docs/firmware.md").contains(&source[start..end]));
}
