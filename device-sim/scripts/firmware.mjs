// npm run firmware [-- [--curve NAME] BOARD...] builds the images for real boards into
// device-sim/build/firmware.

import { copyFileSync, mkdirSync } from "node:fs";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { buildTarget } from "../../scripts/cmake.mjs";
import { ROOT, ScriptError, whenMain } from "../../scripts/run.mjs";
import { installSystemPackages } from "../../scripts/toolchain.mjs";
import { QEMU_BOARDS } from "./qemu.mjs";

const SOURCE = join(ROOT, "device-sim/firmware");
const BUILD = join(ROOT, "device-sim/build");

const ARM = "gcc-arm-none-eabi";
const RISCV = "gcc-riscv64-unknown-elf";

/** The CMake options of each curve. */
export const CURVE_OPTIONS = { fp256bn: {}, "bls12-381": { FIRMWARE_CURVE: "bls12-381" } };

/** Each board's compiler, the formats that it has beside ELF, and whether its RAM is 16 KiB. */
const BOARDS = {
  pico: { compiler: ARM, formats: ["uf2"] },
  stm32f405: { compiler: ARM, formats: ["bin"] },
  nano33ble: { compiler: ARM, formats: ["bin"] },
  "hifive1-revb": { compiler: RISCV, formats: ["hex"], isSmall: true },
  netduinoplus2: { compiler: ARM, formats: [] },
  microbit: { compiler: ARM, formats: [], isSmall: true },
  sifive_e: { compiler: RISCV, formats: [], isSmall: true },
};

export const REAL_BOARDS = Object.keys(BOARDS).filter(
  (board) => !Object.values(QEMU_BOARDS).includes(board),
);

/**
 * Brings an image up to date and returns the path of its ELF file, beside which lie its map and the
 * board's other formats. `options` are CMake's variables.
 */
export async function buildFirmware(board, { options = {}, target = "firmware", isCached } = {}) {
  const definitions = Object.entries({ ...options, BOARD: board })
    .map(([name, value]) => `-D${name}=${value}`)
    .sort();
  const configure = ["cmake", ...definitions, "-S", SOURCE];
  const folder = await buildTarget(join(BUILD, "cmake", board), configure, target, { isCached });
  return join(folder, `${target}.elf`);
}

async function publish(board, curve) {
  const elf = await buildFirmware(board, { options: CURVE_OPTIONS[curve] }).catch((error) => {
    throw new ScriptError(`the firmware for ${board} did not build\n${error.message}`);
  });
  mkdirSync(join(BUILD, "firmware"), { recursive: true });
  const name = curve === "fp256bn" ? board : `${board}-${curve}`;
  for (const format of ["elf", ...BOARDS[board].formats]) {
    const image = join(BUILD, "firmware", `${name}.${format}`);
    copyFileSync(elf.replace(/elf$/, format), image);
    console.log(relative(ROOT, image));
  }
}

function checkChoice(kind, name, choices) {
  if (Object.hasOwn(choices, name)) return;
  const hint = `choose from ${Object.keys(choices).join(", ")}`;
  throw new ScriptError(`there is no ${kind} ${name}\nhint: ${hint}`);
}

function readArguments() {
  try {
    const options = { curve: { type: "string", default: "fp256bn" } };
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    return { curve: values.curve.toLowerCase(), named: positionals };
  } catch (error) {
    throw new ScriptError(`${error.message}\nhint: npm run firmware -- [--curve NAME] [BOARD...]`);
  }
}

await whenMain(import.meta.url, async () => {
  const { curve, named } = readArguments();
  checkChoice("curve", curve, CURVE_OPTIONS);
  for (const board of named) checkChoice("board", board, BOARDS);
  const fits = (board) => curve === "fp256bn" || !BOARDS[board].isSmall;
  const tooSmall = named.find((board) => !fits(board));
  if (tooSmall) {
    const cause = `EPID on BLS12-381 needs 24 KiB of RAM, and ${tooSmall} has 16 KiB`;
    const choices = Object.keys(BOARDS).filter(fits).join(", ");
    const hint = `choose from ${choices}, or build only ECC-DAA as docs/firmware.md says`;
    throw new ScriptError(`${cause}\nhint: ${hint}`);
  }
  const boards = named.length > 0 ? named : REAL_BOARDS.filter(fits);
  installSystemPackages([...new Set(boards.map((board) => BOARDS[board].compiler))]);
  for (const board of boards) await publish(board, curve);
});
