// Builds firmware with CMake.

import { join } from "node:path";
import { buildTarget } from "../../scripts/cmake.mjs";
import { ROOT } from "../../scripts/run.mjs";

const SOURCE = join(ROOT, "device-sim/firmware");
const BUILD = join(ROOT, "device-sim/build");

/**
 * Brings an image up to date and returns the path of its ELF file, beside which lie its map and the
 * board's other formats. `options` are CMake's variables.
 */
export async function buildFirmware(board, { options = {}, target = "firmware" } = {}) {
  const definitions = Object.entries({ ...options, BOARD: board })
    .map(([name, value]) => `-D${name}=${value}`)
    .sort();
  const configure = ["cmake", ...definitions, "-S", SOURCE];
  return join(await buildTarget(join(BUILD, "cmake", board), configure, target), `${target}.elf`);
}
