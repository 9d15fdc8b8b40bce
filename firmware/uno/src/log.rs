//! defmt's frames go to a ring in RAM, for a debugger to read. `defmt-rtt` needs 32-bit atomics.

use avr_device::interrupt::{self, IrqFlag};

#[repr(C)]
struct Ring {
    /// The index for the next byte, which is also the index of the oldest byte.
    next: u8,
    bytes: [u8; 64],
}

// SAFETY: nothing else has this name.
#[unsafe(no_mangle)]
#[used]
static mut DEFMT_RING: Ring = Ring { next: 0, bytes: [0; 64] };
static mut ENCODER: defmt::Encoder = defmt::Encoder::new();
static mut INTERRUPTS: Option<IrqFlag> = None;

/// Calls `encode` with the encoder, and with a function that writes to the ring.
///
/// # Safety
///
/// Interrupts must be off, and `encode` must not log.
unsafe fn with_encoder(encode: impl FnOnce(&mut defmt::Encoder, fn(&[u8]))) {
    fn write(bytes: &[u8]) {
        // SAFETY: only `encode` calls this, so nothing else is running.
        let ring = unsafe { (&raw mut DEFMT_RING).as_mut_unchecked() };
        for &byte in bytes {
            ring.bytes[usize::from(ring.next % 64)] = byte;
            ring.next = ring.next.wrapping_add(1) % 64;
        }
    }
    // SAFETY: the caller rules out every other use.
    encode(unsafe { (&raw mut ENCODER).as_mut_unchecked() }, write);
}

#[defmt::global_logger]
struct Logger;

// SAFETY: interrupts are off from `acquire` to `release`, and no `Format` in this firmware logs, so
// one frame at a time has the statics to itself.
unsafe impl defmt::Logger for Logger {
    fn acquire() {
        let interrupts = interrupt::disable_save();
        // SAFETY: interrupts are off.
        unsafe {
            INTERRUPTS = Some(interrupts);
            with_encoder(|encoder, write| encoder.start_frame(write));
        }
    }

    unsafe fn write(bytes: &[u8]) {
        // SAFETY: defmt calls this between `acquire` and `release`.
        unsafe { with_encoder(|encoder, write| encoder.write(bytes, write)) }
    }

    unsafe fn flush() {}

    unsafe fn release() {
        // SAFETY: defmt calls this once after `acquire`, which saved the flag that is restored.
        unsafe {
            with_encoder(|encoder, write| encoder.end_frame(write));
            if let Some(interrupts) = (&raw mut INTERRUPTS).replace(None) {
                interrupt::restore(interrupts);
            }
        }
    }
}
