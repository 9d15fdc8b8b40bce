// Corrects rp2040js where it differs from the chip in a way that the firmware would notice.

const RESETS = 0x4000c000;
const ALL_PERIPHERALS = 0x1ffffff;
const HARD_FAULT = 3;
const [UART_DATA, UART_FLAGS, UART_DMA_CONTROL] = [0x00, 0x18, 0x48];
const TRANSMIT_INTERRUPT = 1 << 5;
const TRANSMIT_FULL = 1 << 5;
const FIFO_BYTES = 32;
export const BYTE_NS = 86806;

export function correct(chip) {
  correctCore(chip);
  correctUart(chip, chip.uart[0]);
  // The model starts with every peripheral out of reset.
  chip.writeUint32(RESETS, ALL_PERIPHERALS);
}

function correctCore(chip) {
  const { core } = chip;
  // The model leaves a vector's Thumb bit in the PC, which breaks the handler's jump tables.
  const enterException = core.exceptionEntry.bind(core);
  core.exceptionEntry = (number) => {
    enterException(number);
    core.PC &= ~1;
  };
  // The model stops at `udf`, which is how the firmware panics.
  chip.onBreak = () => core.exceptionEntry(HARD_FAULT);
  // The model only logs `sev`, so Embassy's executor would sleep through its own wake-up.
  const info = (_, message) => (core.eventRegistered ||= message === "SEV");
  chip.logger = { debug() {}, info, warn() {}, error() {} };
}

function correctUart(chip, uart) {
  // The model sends in no time. On the chip, the transmit FIFO empties at the line's rate.
  let sentAt = 0;
  const isFull = () => sentAt - chip.clock.nanos > (FIFO_BYTES - 1) * BYTE_NS;
  const read = uart.readUint32.bind(uart);
  uart.readUint32 = (offset) => {
    // The model lacks this register, and Embassy's interrupt handler would assume that DMA is on.
    if (offset === UART_DMA_CONTROL) return 0;
    return read(offset) | (offset === UART_FLAGS && isFull() ? TRANSMIT_FULL : 0);
  };

  // The model raises the transmit interrupt all the time. The chip raises it as the FIFO runs empty.
  uart.checkInterrupts = () => chip.setInterrupt(uart.irq, (uart.interruptStatus & uart.interruptMask) !== 0);
  const ranEmpty = chip.clock.createAlarm(() => {
    uart.interruptStatus |= TRANSMIT_INTERRUPT;
    uart.checkInterrupts();
  });
  const write = uart.writeUint32.bind(uart);
  uart.writeUint32 = (offset, value) => {
    write(offset, value);
    if (offset !== UART_DATA) return;
    sentAt = Math.max(sentAt, chip.clock.nanos) + BYTE_NS;
    ranEmpty.schedule(sentAt - chip.clock.nanos);
  };
}
