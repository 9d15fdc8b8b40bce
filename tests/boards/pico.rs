//! What the Pico has besides the UART: USB, its LED, its bootloader and its `.uf2` file.

use std::collections::BTreeMap;
use std::time::Duration;

use castle_tests::board::PICO;
use castle_tests::command::shell;
use castle_tests::emulator::Emulator;
use castle_tests::wait::poll;
use castle_tests::{SAMPLE, oracle, root, shapes};

const SAMPLE_REPLY: &str = "5\r\n9\r\n16\r\n4 1 E\r\n# ok AECE\r\n";

/// A Pico whose USB host takes 20 ms to fetch a packet, so that the write buffer fills.
fn with_a_slow_host() -> Emulator {
    let image = PICO.build();
    let mut usb = Emulator::start(PICO.runner, &image, PICO.stack(&image), &["--usb"]);
    usb.request("slow 20");
    usb
}

#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn usb_carries_castles_faster_than_they_are_solved_and_loses_nothing() {
    let (image, [grid, ..]) = (PICO.build(), shapes::slowest());
    let mut usb = Emulator::start(PICO.runner, &image, PICO.stack(&image), &["--usb"]);
    usb.send(format!("!{grid}{}", SAMPLE.repeat(50)));
    usb.expect_banner(&PICO);
    assert!(usb.ask("").replace('\r', "").starts_with(&oracle::answer(&grid)));
    for _ in 0..50 {
        assert_eq!(usb.ask(""), SAMPLE_REPLY);
    }
}

#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn a_slow_usb_host_loses_no_reply_even_with_nuls_on_the_uart() {
    let mut usb = with_a_slow_host();
    usb.send(SAMPLE.repeat(50));
    for _ in 0..50 {
        assert_eq!(usb.ask(""), SAMPLE_REPLY);
        usb.request("uart 0");
    }
}

#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn a_byte_on_the_uart_chooses_it_but_splits_no_reply() {
    const BANNERS: usize = 100;
    let mut usb = with_a_slow_host();
    usb.send("!".repeat(BANNERS));
    usb.expect_banner(&PICO);
    usb.request("uart 32");
    // Nothing on USB follows the last banner, so wait until the chip is idle.
    poll(|| {
        usb.request("watch");
        std::thread::sleep(Duration::from_millis(200));
        (1..1000).contains(&usb.request("load")[1]).then_some(())
    })
    .unwrap();

    usb.send(SAMPLE);
    let replies: Vec<_> =
        (0..BANNERS).map(|_| usb.ask("")).take_while(|reply| reply != SAMPLE_REPLY).collect();
    assert!(replies.iter().all(|reply| reply.ends_with(" pico 50x50\r\n")), "{replies:?}");
    assert!(replies.len() < BANNERS - 1, "the rest go to the UART");
}

#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn the_led_shows_the_state_and_a_fault_is_logged_before_the_reset() {
    const GPIO_OUT: u64 = 0xD000_0010;
    let image = PICO.build();
    let mut pico = Emulator::boot(&PICO, &image, &["--log"]);
    for (text, lit) in [("1 1", true), ("!", false)] {
        pico.send(text);
        poll(|| ((pico.word(GPIO_OUT) >> 25 & 1 == 1) == lit).then_some(())).expect(text);
    }
    pico.expect_banner(&PICO);
    pico.request(&format!("jump {}", image.symbol("core::panicking::panic_fmt")));
    poll(|| pico.errors().contains("ERROR hard fault").then_some(())).unwrap();
    pico.expect_banner(&PICO);
}

/// The emulated chip is a B1, which needs the workaround for erratum E5.
#[test]
#[ignore = "needs rp2040js: tests/run runs it"]
fn the_uart_is_served_while_a_hub_holds_usb_in_reset() {
    const RESETS: u64 = 0x4000_C000;
    const SYSINFO_AND_TIMER: u32 = 1 << 19 | 1 << 21;
    const USB_STATUS: u64 = 0x5011_0050;
    const BUS_RESET: u32 = 1 << 19;
    let mut pico = Emulator::boot(&PICO, &PICO.build(), &[]);
    assert_eq!(pico.word(RESETS) & SYSINFO_AND_TIMER, 0, "the workaround needs these");

    pico.request("hub");
    poll(|| (pico.word(USB_STATUS) & BUS_RESET != 0).then_some(())).unwrap();
    assert_eq!(pico.ask(SAMPLE), SAMPLE_REPLY);
    assert_ne!(pico.word(USB_STATUS) & BUS_RESET, 0, "the bus is still in reset");
}

/// The emulator skips the second-stage bootloader, so this checks it as the boot ROM does.
#[test]
#[ignore = "needs elf2uf2-rs: tests/run runs it"]
fn the_uf2_file_holds_the_image_and_a_bootloader_that_the_rom_accepts() {
    let (image, folder) = (PICO.build(), root().join("firmware/pico"));
    shell("cargo uf2", &folder).says(0, &[]);
    let mut flash = BTreeMap::new();
    for block in std::fs::read(folder.join("castle.uf2")).unwrap().chunks(512) {
        let field = |at: usize| u32::from_le_bytes(block[at..][..4].try_into().unwrap());
        assert_eq!((&block[..4], field(16), field(28)), (&b"UF2\n"[..], 256, 0xE48B_FF56));
        flash.extend((u64::from(field(12))..).zip(block[32..][..256].iter().copied()));
    }
    for (start, bytes) in image.loaded() {
        assert!((start..).zip(bytes).all(|(address, byte)| flash[&address] == byte));
    }
    let boot2: Vec<u8> = (PICO.flash.start..).take(256).map(|address| flash[&address]).collect();
    let checksum = crc::Crc::<u32>::new(&crc::CRC_32_MPEG_2).checksum(&boot2[..252]);
    assert_eq!(checksum.to_le_bytes(), boot2[252..]);
    assert_eq!(image.symbol("__vector_table"), PICO.flash.start + 256);
}
