import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { scratchFolder, succeed } from "../../../tests/support/processes.ts";
import { buildFirmware } from "../../scripts/firmware.mjs";
import { qemuCommand } from "../../scripts/qemu.mjs";
import { Device } from "../../src/index.ts";
import { openProcess } from "../../src/node.ts";

/** What compiles a driver against tests/boards/models, from the repository's root. */
export const MODEL_FLAGS = [
  ...["-std=gnu11", "-DFIRMWARE_REGISTER_MODEL", '-DVECTORS=""'],
  ...["app", "runtime", "boards"].map((folder) => `-Idevice-sim/firmware/${folder}`),
  ...["-Icore/include", "-Icore/tests/harness"],
];

/** The flash of a new device under QEMU. */
export function newFlashFile(name = "flash.bin") {
  const path = join(scratchFolder(), name);
  writeFileSync(path, "", { mode: 0o600 });
  return path;
}

/** `extra` are more arguments for QEMU. */
export async function startQemu(board, elf, { flash, extra = [] }) {
  const [program, ...args] = qemuCommand(board, elf, { flash });
  return new Device(await openProcess(program, [...args, ...extra]));
}

async function closingAfter(device, use) {
  try {
    return await use(device);
  } finally {
    await device.close();
  }
}

/** Runs the device for as long as `use` takes. */
export const withQemu = async (board, elf, options, use) =>
  closingAfter(await startQemu(board, elf, options), use);

/**
 * Runs a new device with gauge.c and pipes.c of tests/boards/programs, so that bytes travel fast,
 * and fails if any command needs more stack than the link reserves. Returns the most, as `stack`.
 */
export async function withGauges(board, use, { target = "gauged", options = {} } = {}) {
  const elf = await buildFirmware(board, { target, options });
  const log = join(scratchFolder(), "depths");
  const qemu = qemuCommand(board, elf, { flash: newFlashFile() });
  const withoutUart = qemu.map((word) => (word === "stdio" ? "null" : word));
  const link = await openProcess("sh", ["-c", 'exec "$@" 2>"$0"', log, ...withoutUart]);
  const result = await closingAfter(new Device(link), use);
  const stack = Math.max(
    ...readFileSync(log, "utf8")
      .match(/^0x\w+/gm)
      .map(Number),
  );
  expect(stack).toBeLessThanOrEqual(symbolsOf(elf).get("stack_needed"));
  return { ...result, stack };
}

/** The symbols of an ELF file, and their values. */
export function symbolsOf(elf) {
  const lines = succeed("readelf", ["--syms", "--wide", elf]).matchAll(
    /^ *\d+: (\w{8}) .* (\S+)$/gm,
  );
  return new Map(Array.from(lines, ([, value, name]) => [name, Number.parseInt(value, 16)]));
}
