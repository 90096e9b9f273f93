// Start-up, faults, the counters and the flash files, with programs/exerciser.c under QEMU.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../tests/support/processes.ts";
import { buildFirmware } from "../../scripts/firmware.mjs";
import { QEMU_BOARDS, qemuCommand } from "../../scripts/qemu.mjs";
import { newFlashFile } from "../support/boards.ts";

describe.each(Object.values(QEMU_BOARDS))("%s", async (board) => {
  const elf = await buildFirmware(board, { target: "exerciser" });

  async function exercise(check, flash, afterAsking = () => {}) {
    const [program, ...args] = qemuCommand(board, elf, { flash });
    const qemu = spawn(program, args, { timeout: 120_000 });
    qemu.stdout.once("data", () => {
      qemu.stdin.write(check);
      afterAsking();
    });
    const sent = [];
    let stderr = "";
    qemu.stdout.on("data", (bytes) => sent.push(...bytes));
    qemu.stderr.on("data", (text) => (stderr += text));
    const [exit] = await once(qemu, "close");
    return { exit, reply: sent.slice(1), stderr };
  }

  test.each([
    ["memcpy, memset and memcmp work at every size and alignment", "m", 0],
    ["the ticks count instructions exactly", "t", 0],
    ["variables and code are copied to RAM", "v", 0],
    ["the unused stack is wiped", "w", 0],
    ["there is no flash without a file", "n", 0],
    ["the result of main() is the exit code", "?", 1],
    ["a stack overflow is a fault, which wipes RAM", "o", 70],
  ])("%s", async (_, check, exit) => {
    expect(await exercise(check)).toMatchObject({ exit });
  });

  test("no output is lost while the host is too busy to read it", async () => {
    const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 300);
    const reply = Array.from({ length: 5000 }, (_, i) => i % 256);
    expect(await exercise("s", undefined, stall)).toMatchObject({ exit: 0, reply });
  });

  test("flash only clears bits, and lasts from one run to the next", async () => {
    const flash = newFlashFile("a name, with a comma");
    expect(await exercise("c", flash)).toMatchObject({ exit: 0, reply: [0xfe] });
    expect(await exercise("c", flash)).toMatchObject({ exit: 0, reply: [0xfc] });
    expect(readFileSync(flash).filter((byte) => byte !== 0xff)).toEqual(Buffer.of(0xfc));
    expect(await exercise("e", flash)).toMatchObject({ exit: 0 });
    expect(readFileSync(flash).every((byte) => byte === 0xff)).toBe(true);
  });

  test("a missing or foreign flash file is refused, and left alone", async () => {
    const flash = join(scratchFolder(), "notes.txt");
    const refusal = (why) => ({ exit: 66, stderr: expect.stringContaining(why) });
    expect(await exercise("c", flash)).toMatchObject(refusal("cannot open the flash file"));
    writeFileSync(flash, "precious");
    expect(await exercise("c", flash)).toMatchObject(refusal("not of this board's size"));
    expect(readFileSync(flash, "utf8")).toBe("precious");
  });
});

test("an image that leaves too little stack does not link", async () => {
  await expect(buildFirmware("microbit", { target: "crowded" })).rejects.toThrow(
    "too little RAM is left for the stack",
  );
});
