// The drivers for what no emulator models, compiled natively against the chips of models/.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "vitest";
import { ROOT } from "../../../scripts/run.mjs";
import { scratchFolder, succeed } from "../../../tests/support/processes.ts";
import { MODEL_FLAGS } from "../support/boards.ts";

const BOARDS = "device-sim/firmware/boards";
const SOURCES = {
  stm32f405: ["drivers/stm32_clock.c", "drivers/stm32_flash.c", "drivers/stm32_rng.c"],
  nano33ble: ["nano33ble/board.c", "drivers/nrf_flash.c", "drivers/nrf_rng.c"],
  "hifive1-revb": ["drivers/fe310_clock.c", "drivers/fe310_flash.c"],
};

/** What sections.ld would define. */
function addressesOf(board) {
  const map = readFileSync(join(ROOT, BOARDS, board, "memory.ld"), "utf8");
  const region = (name) => map.match(`${name} : ORIGIN = (\\w+), LENGTH = (\\w+)`).slice(1);
  return [
    `vector_table=${region("FLASH")[0]}`,
    `storage_start=${region("STORAGE")[0]}`,
    `storage_end=${region("STORAGE").join("+")}`,
  ];
}

describe.each(Object.keys(SOURCES))("%s", (board) => {
  const program = join(scratchFolder(), board);
  const args = [
    ...[...MODEL_FLAGS, "-O1", "-Wall", "-Wextra", "-Werror", "-fno-pie", "-no-pie", "-o", program],
    ...addressesOf(board).map((address) => `-Wl,--defsym=${address}`),
    ...SOURCES[board].map((file) => join(BOARDS, file)),
    ...["flash", board].map((name) => `device-sim/tests/boards/models/${name}.c`),
    "core/tests/harness/harness.c",
  ];
  succeed("gcc", args, { cwd: ROOT });

  test.each(succeed(program, ["--list"]).trim().split("\n"))("%s", (name) => {
    succeed(program, [name]);
  });
});
