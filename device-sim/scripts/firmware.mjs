// npm run firmware [-- BOARD...] builds the images for real boards into device-sim/build/firmware.

import { copyFileSync, mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { buildTarget } from "../../scripts/cmake.mjs";
import { ROOT, ScriptError, whenMain } from "../../scripts/run.mjs";
import { installSystemPackages } from "../../scripts/toolchain.mjs";
import { QEMU_BOARDS } from "./qemu.mjs";

const SOURCE = join(ROOT, "device-sim/firmware");
const BUILD = join(ROOT, "device-sim/build");

const ARM = "gcc-arm-none-eabi";
const RISCV = "gcc-riscv64-unknown-elf";

/** Each board's compiler, and the formats that it has beside ELF. */
const BOARDS = {
  pico: { compiler: ARM, formats: ["uf2"] },
  stm32f405: { compiler: ARM, formats: ["bin"] },
  nano33ble: { compiler: ARM, formats: ["bin"] },
  "hifive1-revb": { compiler: RISCV, formats: ["hex"] },
  netduinoplus2: { compiler: ARM, formats: [] },
  microbit: { compiler: ARM, formats: [] },
  sifive_e: { compiler: RISCV, formats: [] },
};

export const REAL_BOARDS = Object.keys(BOARDS).filter(
  (board) => !Object.values(QEMU_BOARDS).includes(board),
);

/**
 * Brings an image up to date and returns the path of its ELF file, beside which lie its map and the
 * board's other formats. `options` are CMake's variables.
 */
export async function buildFirmware(board, { options = {}, target = "firmware" } = {}) {
  const definitions = Object.entries({ ...options, BOARD: board })
    .map(([name, value]) => `-D${name}=${value}`)
    .sort();
  const configure = ["cmake", ...definitions, "-S", SOURCE];
  // The Pico's images are committed, so neither making nor checking them relies on a cache.
  const isCached = board !== "pico";
  const folder = await buildTarget(join(BUILD, "cmake", board), configure, target, { isCached });
  return join(folder, `${target}.elf`);
}

async function publish(board) {
  const elf = await buildFirmware(board).catch((error) => {
    throw new ScriptError(`the firmware for ${board} did not build\n${error.message}`);
  });
  mkdirSync(join(BUILD, "firmware"), { recursive: true });
  for (const format of ["elf", ...BOARDS[board].formats]) {
    const image = join(BUILD, "firmware", `${board}.${format}`);
    copyFileSync(elf.replace(/elf$/, format), image);
    console.log(relative(ROOT, image));
  }
}

await whenMain(import.meta.url, async () => {
  const named = process.argv.slice(2);
  const unknown = named.find((board) => !Object.hasOwn(BOARDS, board));
  if (unknown !== undefined) {
    const choices = Object.keys(BOARDS).join(", ");
    throw new ScriptError(`there is no board ${unknown}\nhint: choose from ${choices}`);
  }
  const boards = named.length > 0 ? named : REAL_BOARDS;
  installSystemPackages([...new Set(boards.map((board) => BOARDS[board].compiler))]);
  for (const board of boards) await publish(board);
});
