// Runs a Pico's image in rp2040js, with UART0 on standard input and output at the true line rate, or
// USB serial if `--usb` follows the image. `--log` prints the defmt log on standard error.
// It ends once the input has ended and the chip sleeps.
//
// If CASTLE_CONTROL names a socket, it takes the requests that tests/src/emulator.rs describes.

import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { setImmediate, setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { Simulator } from "rp2040js";
import { BYTE_NS, correct } from "./corrections.js";
import { startLog } from "./log.js";
import { holdUsbInReset, plugInUsb } from "./usb.js";

const FLASH = 0x10000000;
const VECTORS = FLASH + 0x100;
const WATCHDOG = 0x40058000;
const GPIO_OUT_SET = 0x14;
const GPIO_OUT_CLEAR = 0x18;
const CYCLE_NS = 8;
const SLICE_NS = 1e7;
// A chip that is awake for under 5% of a slice is only serving a timer.
const IDLE_CYCLES = SLICE_NS / CYCLE_NS / 20;
const PAINT = 0xa5;

const options = { usb: { type: "boolean" }, log: { type: "boolean" } };
const { values: flags, positionals: [image] } = parseArgs({ options, allowPositionals: true });
const log = flags.log ? startLog(image) : undefined;
const input = { bytes: [], next: 0, hasEnded: false };
const load = { waiting: 0, backlog: 0, awake: 0 };
const led = { lastSet: undefined, longestGap: 0 };
const output = [];
const usbHost = { receive: (bytes) => output.push(...bytes), delay: 0 };
let board = boot();

function flash(chip) {
  const elf = readFileSync(image);
  for (let index = 0; index < elf.readUInt16LE(44); index++) {
    const field = (offset) => elf.readUInt32LE(elf.readUInt32LE(28) + 32 * index + offset);
    const [type, offset, address, size] = [0, 4, 12, 16].map(field);
    if (type === 1 && size > 0) chip.flash.set(elf.subarray(offset, offset + size), address - FLASH);
  }
}

// rp2040js has no boot ROM, so this starts from the vector table as the second stage would.
function boot() {
  const { rp2040: chip, clock } = new Simulator();
  const board = { chip, clock, isAsleep: false, hasSlept: false };
  correct(chip);
  flash(chip);
  chip.sram.fill(PAINT);
  Object.assign(chip.core, { VTOR: VECTORS, SP: chip.readUint32(VECTORS), PC: chip.readUint32(VECTORS + 4) & ~1 });
  const watchdog = chip.peripherals[WATCHDOG >>> 12];
  watchdog.onWatchdogTrigger = () => {
    watchdog.alarm.enable = false;
    reset();
  };
  // The firmware sets its LED once after each byte, and the Embassy example once in each tick.
  const writeSio = chip.sio.writeUint32.bind(chip.sio);
  chip.sio.writeUint32 = (offset, value) => {
    if ([GPIO_OUT_SET, GPIO_OUT_CLEAR].includes(offset)) noteLedSet(clock.nanos);
    writeSio(offset, value);
  };

  const feed = flags.usb ? plugInUsb(chip, clock, usbHost, { hasInput, takeInput }) : wireUpUart(chip);
  const alarm = clock.createAlarm(() => {
    if (board.hasSlept) {
      feed();
      log?.drain(chip);
    }
    alarm.schedule(BYTE_NS);
  });
  alarm.schedule(BYTE_NS);
  return board;
}

function reset() {
  board = boot();
}

function noteLedSet(now) {
  if (load.waiting > 0) load.waiting--;
  led.longestGap = Math.max(led.longestGap, now - (led.lastSet ?? now));
  led.lastSet = now;
}

function takeInput() {
  load.backlog = Math.max(load.backlog, ++load.waiting);
  return input.bytes[input.next++];
}

function hasInput() {
  return input.next < input.bytes.length;
}

function wireUpUart(chip) {
  chip.uart[0].onByte = (byte) => output.push(byte);
  return () => hasInput() && chip.uart[0].feedByte(takeInput());
}

// Runs ten milliseconds of the chip's time, and returns whether it was idle for nearly all of it.
function runSlice() {
  const running = board;
  const { chip: { core }, clock } = running;
  const [end, awakeBefore, hadInput] = [clock.nanos + SLICE_NS, load.awake, hasInput()];
  while (clock.nanos < end && board === running) {
    // rp2040js would take an interrupt that ends a sleep even if it is masked, so this script models sleep itself.
    if (running.isAsleep && !(core.pendingInterrupts & core.enabledInterrupts || core.pendingSystick)) {
      clock.tick(clock.nanosToNextAlarm);
      continue;
    }
    const cycles = core.executeInstruction();
    [running.isAsleep, core.waiting] = [core.waiting, false];
    running.hasSlept ||= running.isAsleep;
    load.awake += cycles;
    clock.tick(cycles * CYCLE_NS);
  }
  return load.awake - awakeBefore < IDLE_CYCLES && !hadInput && output.length === 0;
}

const requests = {
  read: (address, size) => Array.from({ length: size }, (_, index) => board.chip.readUint8(address + index)).join(" "),
  reset,
  jump(address) {
    [board.chip.core.PC, board.isAsleep] = [address, false];
  },
  watch() {
    Object.assign(load, { waiting: 0, backlog: 0, awake: 0 });
  },
  uart(byte) {
    board.chip.uart[0].feedByte(byte);
  },
  slow(milliseconds) {
    usbHost.delay = milliseconds * 1e6;
  },
  hub() {
    holdUsbInReset(board.chip);
  },
  gap: () => Math.ceil(Math.max(led.longestGap, board.clock.nanos - led.lastSet) / 1000),
  load: () => `${load.backlog} ${load.awake}`,
};

if (process.env.CASTLE_CONTROL) {
  const control = connect(process.env.CASTLE_CONTROL).on("close", () => process.exit());
  createInterface(control).on("line", (line) => {
    const [verb, ...numbers] = line.split(" ");
    control.write(`${requests[verb](...numbers.map(Number)) ?? ""}\n`);
  });
}
process.stdin.on("data", (bytes) => Object.assign(input, { bytes: [...input.bytes.slice(input.next), ...bytes], next: 0 }));
process.stdin.on("end", () => (input.hasEnded = true));

for (;;) {
  const isIdle = runSlice();
  if (output.length > 0) process.stdout.write(Uint8Array.from(output.splice(0)));
  if (isIdle && input.hasEnded) break;
  await (isIdle ? setTimeout(10) : setImmediate());
}
log?.end();
