import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratchFolder, succeed } from "../../../tests/support/processes.ts";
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

/** `extra` are more arguments for QEMU, and `log` is a file for its standard error. */
export async function startQemu(board, elf, { flash, extra = [], log }) {
  const redirect = log ? ["sh", "-c", 'exec "$@" 2>"$0"', log] : [];
  const [program, ...args] = [...redirect, ...qemuCommand(board, elf, { flash }), ...extra];
  return new Device(await openProcess(program, args));
}

/** Runs the device for as long as `use` takes. */
export async function withQemu(board, elf, options, use) {
  const device = await startQemu(board, elf, options);
  try {
    return await use(device);
  } finally {
    await device.close();
  }
}

/** The symbols of an ELF file, and their values. */
export function symbolsOf(elf) {
  const lines = succeed("readelf", ["--syms", "--wide", elf]).matchAll(
    /^ *\d+: (\w{8}) .* (\S+)$/gm,
  );
  return new Map(Array.from(lines, ([, value, name]) => [name, Number.parseInt(value, 16)]));
}
