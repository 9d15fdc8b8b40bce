//! The shared loop with a fake UART, which can lose and damage bytes as QEMU's cannot.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::convert::Infallible;

use castle::Plan;
use castle::protocol::Server;
use castle_firmware::{Board, Firmware, Inbox, Then};
use castle_tests::SAMPLE;
use embedded_hal::digital::{self, OutputPin};
use embedded_hal_nb::nb;
use embedded_hal_nb::serial::{ErrorKind, ErrorType, Read, Write};

const SAMPLE_REPLY: &str = "5\r\n9\r\n16\r\n4 1 E\r\n# ok AECE\r\n";

/// What a UART has at one moment: bytes and errors, in the order that it reports them.
type Burst = VecDeque<Result<u8, ErrorKind>>;

fn bytes(text: &str) -> Burst {
    text.bytes().map(Ok).collect()
}

#[derive(Default)]
struct Fake {
    /// The next burst arrives when the board sleeps.
    bursts: RefCell<VecDeque<Burst>>,
    received: RefCell<Burst>,
    listening: Cell<bool>,
    masked: Cell<usize>,
    sent: RefCell<String>,
    led: RefCell<Vec<bool>>,
    fed: Cell<usize>,
    done: Cell<bool>,
}

impl ErrorType for &Fake {
    type Error = ErrorKind;
}

impl Read for &Fake {
    fn read(&mut self) -> nb::Result<u8, ErrorKind> {
        Ok(self.received.borrow_mut().pop_front().ok_or(nb::Error::WouldBlock)??)
    }
}

impl Write for &Fake {
    fn write(&mut self, byte: u8) -> nb::Result<(), ErrorKind> {
        self.sent.borrow_mut().push(byte.into());
        Ok(())
    }

    fn flush(&mut self) -> nb::Result<(), ErrorKind> {
        Ok(())
    }
}

impl digital::ErrorType for &Fake {
    type Error = Infallible;
}

impl OutputPin for &Fake {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.led.borrow_mut().push(false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.led.borrow_mut().push(true);
        Ok(())
    }
}

impl Board for &Fake {
    const NAME: &'static str = "fake";

    fn listen(&mut self) {
        self.listening.set(true);
    }

    fn sleep(&mut self) {
        if self.received.borrow().is_empty() {
            let next = self.bursts.borrow_mut().pop_front();
            self.done.set(next.is_none());
            self.received.replace(next.unwrap_or_default());
        }
    }

    fn feed_watchdog(&mut self) {
        self.fed.set(self.fed.get() + 1);
    }
}

/// Serves the bursts, and returns the fake with the replies after the first banner.
fn serve(bursts: impl Into<VecDeque<Burst>>) -> (Fake, String) {
    let (fake, inbox) =
        (Fake { bursts: RefCell::new(bursts.into()), ..Fake::default() }, Inbox::new());
    let server = &mut Server::new(Plan::new());
    Firmware { board: &fake, tx: &fake, led: &fake, inbox: &inbox, server }.serve_while(|| {
        // The interrupt handler.
        while fake.listening.get() && !fake.received.borrow().is_empty() {
            if inbox.take_from(&mut &fake) == Then::Mask {
                fake.listening.set(false);
                fake.masked.set(fake.masked.get() + 1);
            }
        }
        !fake.done.get()
    });
    let sent = fake.sent.take();
    let (banner, replies) = sent.split_once('\n').unwrap();
    assert!(banner.ends_with(" fake 50x50\r"));
    (fake, replies.into())
}

#[test]
fn a_full_inbox_masks_the_interrupt_and_loses_nothing() {
    let (fake, replies) = serve([bytes(&SAMPLE.repeat(10))]);
    assert_eq!(replies, SAMPLE_REPLY.repeat(10));
    assert!(fake.masked.get() > 0 && fake.fed.get() >= 10 * SAMPLE.len());
}

#[test]
fn a_line_error_is_reported_inside_a_castle_and_ignored_outside() {
    for kind in [ErrorKind::Overrun, ErrorKind::FrameFormat, ErrorKind::Parity, ErrorKind::Noise] {
        for cut in 0..=SAMPLE.len() {
            let (before, after) = SAMPLE.split_at(cut);
            let (_, replies) = serve([bytes(before), [Err(kind)].into(), bytes(after)]);
            if before.is_empty() || after.is_empty() {
                assert_eq!(replies, SAMPLE_REPLY);
            } else {
                assert!(
                    replies.starts_with("error: bytes lost") && replies.lines().count() == 1,
                    "{replies}"
                );
            }
        }
    }
}

#[test]
fn an_overrun_is_marked_behind_the_bytes_that_the_uart_still_holds() {
    // The flag shows first, but the gap comes after the castle's last bytes, which are not trusted.
    let mut held = bytes("15\n");
    held.push_front(Err(ErrorKind::Overrun));
    let (_, replies) = serve([bytes("1 1 "), held, bytes("!"), bytes(SAMPLE)]);
    assert!(
        replies.starts_with("error: bytes lost") && replies.ends_with(SAMPLE_REPLY),
        "{replies}"
    );

    let mut held = bytes("2 ");
    held.push_front(Err(ErrorKind::Overrun));
    assert_eq!(serve([held, bytes(SAMPLE)]).1, SAMPLE_REPLY);
}

#[test]
fn the_led_flashes_for_a_castle_and_stays_on_after_an_error() {
    let changes = |text: &str| {
        let mut states = serve([bytes(text)]).0.led.take();
        states.dedup();
        states
    };
    assert_eq!(changes(&format!("\n{SAMPLE}\n")), [false, true, false]);
    assert_eq!(changes(&format!("20 20\n{}\n", "15 ".repeat(400))), [true, false, true, false]);
    assert_eq!(changes(&format!("?{}", SAMPLE.repeat(20))), [true]);
    assert_eq!(changes("?!"), [true, false]);
}
