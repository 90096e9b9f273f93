// The firmware as a program for this computer. boards/native/settings.h explains each setting.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { buildTarget } from "../../../scripts/cmake.mjs";
import { ROOT } from "../../../scripts/run.mjs";
import { Device } from "../../src/index.js";
import { openProcess } from "../../src/node.js";

const CONFIGURE = [
  "cmake",
  `-S${join(ROOT, "device-sim/firmware/boards/native")}`,
  "-DCMAKE_C_COMPILER=gcc",
  "-DCMAKE_BUILD_TYPE=None",
  "-DCMAKE_C_FLAGS=-O2 -Werror",
  "-DCMAKE_EXE_LINKER_FLAGS=-static-libasan -static-libubsan",
  "-DNATIVE_SANITIZERS=ON",
];

const programs = {};
export function nativeProgram(curve = "fp256bn") {
  const stem = join(ROOT, "device-sim/build/native");
  const configure = [...CONFIGURE, `-DFIRMWARE_CURVE=${curve}`];
  programs[curve] ??= buildTarget(stem, configure, "firmware").then((at) => join(at, "firmware"));
  return programs[curve];
}

const folder = mkdtempSync(join(tmpdir(), "anonattest-native-"));
afterAll(() => rmSync(folder, { recursive: true, force: true }));
let boards = 0;

/** `{ sectorBytes: 1024 }` as `{ BOARD_SECTOR_BYTES: "1024" }`. */
function environmentOf(settings) {
  const entries = Object.entries(settings).map(([name, value]) => [
    `BOARD_${name.replace(/[A-Z]/g, "_$&").toUpperCase()}`,
    String(value),
  ]);
  return { ASAN_OPTIONS: "detect_leaks=0", ...Object.fromEntries(entries) };
}

/** A board whose flash lasts from one boot to the next. The setting `curve` chooses its firmware. */
export class NativeBoard {
  /** All that it has sent on its UART. */
  sent = [];

  constructor(settings = {}) {
    const flash = join(folder, `${boards++}.flash`);
    this.settings = { flashBytes: 256 * 1024, sectorBytes: 4096, seed: 1, ...settings, flash };
  }

  /** Boots it, with `settings` for this boot alone. */
  async link(settings = {}) {
    const { curve, ...rest } = { ...this.settings, ...settings };
    const link = await openProcess(await nativeProgram(curve), [], { env: environmentOf(rest) });
    const receive = async (patienceMs) => {
      this.sent.push(await link.receive(patienceMs));
      return this.sent.at(-1);
    };
    return { ...link, receive };
  }

  /** Boots it, gives `action` its Device and its link, and switches it off. */
  async run(action, settings = {}) {
    const link = await this.link(settings);
    try {
      return await action(new Device(link), link);
    } finally {
      await link.close();
    }
  }

  /** Boots it with all its input waiting, and returns how the program ended and what it wrote. */
  async feed(input, settings = {}) {
    const { curve, ...rest } = { ...this.settings, ...settings };
    const env = environmentOf(rest);
    return spawnSync(await nativeProgram(curve), { env, input, maxBuffer: 1 << 26 });
  }

  /** The flash, then the model's own counts. */
  snapshot() {
    return readFileSync(this.settings.flash);
  }

  restore(snapshot) {
    writeFileSync(this.settings.flash, snapshot);
  }

  /** Another board with the same flash. */
  clone() {
    const copy = new NativeBoard(this.settings);
    copy.restore(this.snapshot());
    return copy;
  }

  flash() {
    return this.snapshot().subarray(0, this.settings.flashBytes);
  }

  /** Changes the flash behind the firmware's back, also while it runs. */
  tamper(change) {
    const flash = this.flash();
    change(flash);
    writeFileSync(this.settings.flash, flash, { flag: "r+" });
  }

  /** How often each sector has been erased. */
  erases() {
    const counts = Uint8Array.from(this.snapshot().subarray(-this.#eraseCountBytes));
    return [...new Uint32Array(counts.buffer)];
  }

  /** The snapshot without those counts: all that bears on the next boot. */
  cells() {
    return this.snapshot().subarray(0, -this.#eraseCountBytes);
  }

  get #eraseCountBytes() {
    return 4 * (this.settings.flashBytes / this.settings.sectorBytes);
  }
}
