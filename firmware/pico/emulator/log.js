// Shows the defmt log: reads the RTT channel as a probe would, and lets defmt-print decode it.

import { spawn } from "node:child_process";

const SRAM = 0x20000000;
// The first channel's fields, from the start of the control block.
const [BUFFER, SIZE, WRITTEN, READ] = [28, 32, 36, 40];

// Returns `drain`, which takes a chip that has started up, and `end`.
export function startLog(image) {
  const decoder = spawn("defmt-print", ["-e", image, "--log-format", "{L} {s}"], { stdio: ["pipe", 2, 2] });
  decoder.on("error", () => {
    console.error("--log needs defmt-print: cargo install --locked defmt-print");
    process.exit(1);
  });
  let block;

  function drain(chip) {
    block ??= SRAM + Buffer.from(chip.sram.buffer).indexOf("SEGGER RTT");
    const [buffer, size, written, read] = [BUFFER, SIZE, WRITTEN, READ].map((field) => chip.readUint32(block + field));
    if (read === written) return;
    const length = (written + size - read) % size;
    decoder.stdin.write(Uint8Array.from({ length }, (_, index) => chip.readUint8(buffer + ((read + index) % size))));
    chip.writeUint32(block + READ, written);
  }
  return { drain, end: () => decoder.stdin.end() };
}
