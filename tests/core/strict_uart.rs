//! The async server on a UART that does no more than embassy-stm32 0.6's buffered one, and on an
//! executor that has no tick.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::future::poll_fn;
use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use castle::Plan;
use castle::protocol::{Reply, Server, Status};
use castle_tests::SAMPLE;
use embedded_io_async::{ErrorKind, ErrorType, Read, Write};

use crate::protocol::{BANNER, SAMPLE_REPLY};
use crate::stream::{Woken, poll_at_most};

struct Uart(RefCell<Driver>);

#[derive(Default)]
struct Driver {
    received: VecDeque<u8>,
    transmit_buffer: VecDeque<u8>,
    capacity: usize,
    /// Every poll of `write` sets this, and only the end of a transmission clears it.
    is_transmitting: bool,
    flush_waker: Option<Waker>,
    on_the_wire: String,
}

impl Uart {
    fn new(capacity: usize, received: &str) -> Self {
        let received = received.bytes().collect();
        Self(RefCell::new(Driver { received, capacity, ..Driver::default() }))
    }

    /// The transmit interrupt, which sends one byte. Returns `false` if there is none to send.
    fn interrupt(&self) -> bool {
        let driver = &mut *self.0.borrow_mut();
        let Some(byte) = driver.transmit_buffer.pop_front() else { return false };
        driver.on_the_wire.push(byte.into());
        if driver.transmit_buffer.is_empty() {
            driver.is_transmitting = false;
            if let Some(waker) = driver.flush_waker.take() {
                waker.wake();
            }
        }
        true
    }

    /// Polls a future whenever it is woken. Returns `None` if the chip would then sleep for ever.
    fn run<T>(&self, future: impl Future<Output = T>) -> Option<T> {
        let (mut future, woken) = (pin!(future), Arc::new(Woken::default()));
        let waker = Arc::clone(&woken).into();
        loop {
            if let Poll::Ready(output) = future.as_mut().poll(&mut Context::from_waker(&waker)) {
                return Some(output);
            }
            while !woken.take() {
                if !self.interrupt() {
                    return None;
                }
            }
        }
    }

    fn sent(&self) -> String {
        self.0.borrow().on_the_wire.clone()
    }
}

impl ErrorType for &Uart {
    type Error = ErrorKind;
}

impl Read for &Uart {
    async fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let byte = || self.0.borrow_mut().received.pop_front().map_or(Poll::Pending, Poll::Ready);
        buffer[0] = poll_fn(|_| byte()).await;
        Ok(1)
    }
}

impl Write for &Uart {
    async fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        poll_fn(|_| {
            let driver = &mut *self.0.borrow_mut();
            driver.is_transmitting = true;
            if bytes.len() > driver.capacity {
                return Poll::Ready(Err(ErrorKind::InvalidInput));
            }
            if bytes.len() > driver.capacity - driver.transmit_buffer.len() {
                // The real driver registers no waker here.
                return Poll::Pending;
            }
            driver.transmit_buffer.extend(bytes);
            Poll::Ready(Ok(bytes.len()))
        })
        .await
    }

    async fn flush(&mut self) -> Result<(), ErrorKind> {
        poll_fn(|context| {
            let driver = &mut *self.0.borrow_mut();
            if driver.is_transmitting {
                driver.flush_waker = Some(context.waker().clone());
                return Poll::Pending;
            }
            Poll::Ready(Ok(()))
        })
        .await
    }
}

/// Polls a future once, as a `select` does that is won by its other branch.
fn poll_and_drop(future: impl Future) -> bool {
    pin!(future).poll(&mut Context::from_waker(Waker::noop())).is_ready()
}

#[test]
fn every_reply_is_sent_with_a_transmit_buffer_of_16_bytes_or_more() {
    for capacity in 16..80 {
        let uart = Uart::new(capacity, &format!("{SAMPLE}2 1 11 15 !"));
        let result = uart.run(Server::<_>::new(Plan::new()).serve_async(&mut &uart, "test"));
        let error = "error: cell (1, 2) one-sided wall at line 1 column 8; send !\r\n";
        assert_eq!((result, uart.sent()), (None, [BANNER, SAMPLE_REPLY, error, BANNER].concat()));
    }
}

#[test]
fn a_reply_goes_on_after_its_future_was_dropped_with_the_buffer_in_any_state() {
    for (drops, interrupts) in (0..60).flat_map(|drops| (0..=16).map(move |count| (drops, count))) {
        let (mut server, uart) = (Server::<_>::new(Plan::new()), Uart::new(16, SAMPLE));
        for _ in 0..drops {
            poll_and_drop(server.serve_next_async(&mut &uart, "test"));
        }
        (0..interrupts).for_each(|_| _ = uart.interrupt());
        let reply = uart.run(server.serve_next_async(&mut &uart, "test"));
        assert!(matches!(reply, Some(Ok(Some(Reply::Solved(..))))), "{drops} {interrupts}");
        assert_eq!(uart.sent(), SAMPLE_REPLY);
    }
}

#[test]
fn a_reply_waits_for_what_is_in_the_buffer_already() {
    let uart = Uart::new(16, "");
    poll_at_most(1, (&uart).write(b"booting\r\n")).unwrap().0.unwrap();
    uart.run(Server::<_>::new(Plan::new()).serve_async(&mut &uart, "test"));
    assert_eq!(uart.sent(), format!("booting\r\n{BANNER}"));
}

#[test]
fn a_loop_that_sleeps_unless_the_status_is_reading_strands_no_reply() {
    for (text, reply_end, last_status) in [
        (SAMPLE, SAMPLE_REPLY, Status::Idle),
        ("!", BANNER, Status::Idle),
        ("2 1 11 15 ", "send !\r\n", Status::Failed),
    ] {
        let (mut server, uart) = (Server::<_>::new(Plan::new()), Uart::new(16, text));
        while !poll_and_drop(server.serve_next_async(&mut &uart, "test")) {
            uart.interrupt();
            if uart.0.borrow().received.is_empty() {
                assert_eq!(server.status(), Status::Reading, "after {:?}", uart.sent());
            }
        }
        assert!(uart.sent().ends_with(reply_end));
        assert_eq!(server.status(), last_status);
    }
}
