import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { STORAGE_BYTES } from "../../src/simulator/index.ts";
import * as pico from "../../src/simulator/pico.ts";
import * as p from "./programs.ts";

const write = (change) => [p.WRITE_ENABLE, change, p.AWAIT_FLASH];
const filled = (byte) => new Uint8Array(STORAGE_BYTES).fill(byte);
const valuesIn = (bytes) => [...new Set(bytes)];

test("a program only clears bits, an erase sets one sector, and both are counted", async () => {
  const code = [
    p.LEAVE_XIP,
    write(p.program(p.STORAGE + 254, 0x0f, 0xff)),
    write(p.erase(p.STORAGE + 4096)),
    write(p.erase(p.STORAGE + 4096)),
    write(p.erase(p.STORAGE + 3 * 4096)),
    [p.ENTER_XIP, p.FLUSH_CACHE, p.constant(0, p.FLASH + p.STORAGE + 254), p.LDRB, p.SEND],
  ];
  const latencies = { flash: { programPage: 7000 } };
  const simulator = await p.simulate(code, { flash: filled(0x3c), latencies });
  expect([...(await simulator.receive(p.PATIENCE))]).toEqual([0x0c]);

  const expected = filled(0x3c).fill(0x0c, 254, 255);
  expected.fill(0xff, 4096, 2 * 4096).fill(0xff, 3 * 4096, 4 * 4096);
  expect(Buffer.compare(await simulator.readFlash(), expected)).toBe(0);

  const { flash, cycles } = await simulator.readCounters();
  const busyCycles = 7000 + 3 * 45 * 125_000;
  expect(flash).toEqual({ programs: 1, erases: 3, worstSectorErases: 2, busyCycles });
  expect(cycles - busyCycles).toBeGreaterThan(0);
  expect(cycles - busyCycles).toBeLessThan(20_000);
});

describe("a power cut tears only the bits that were changing", () => {
  const code = [
    p.LEAVE_XIP,
    write(p.program(p.STORAGE + 4096, ...Array(16).fill(0x33))),
    write(p.erase(p.STORAGE)),
  ];
  async function flashAfter(cut) {
    let saved: Uint8Array;
    const saveFlash = (flash) => {
      saved = flash;
    };
    const simulator = await p.simulate(code, { flash: filled(0x3f), saveFlash });
    await simulator.inject({ kind: "power-cut", ...cut });
    await expect(simulator.receive(p.PATIENCE)).rejects.toMatchObject({ code: "power-lost" });
    return [saved.subarray(0, 4096), saved.subarray(4096, 4112), saved.subarray(4112)].map((part) =>
      valuesIn(part).sort((a, b) => a - b),
    );
  }

  test("in a program", async () => {
    const torn = [0x33, 0x37, 0x3b, 0x3f];
    expect(await flashAfter({ atFlashOperation: 1 })).toEqual([[0x3f], torn, [0x3f]]);
  });

  test.each([{ atFlashOperation: 2 }, { afterCycles: 1_000_000 }])(
    "in an erase: %j",
    async (cut) => {
      expect(await flashAfter(cut)).toEqual([[0x3f, 0x7f, 0xbf, 0xff], [0x33], [0x3f]]);
    },
  );
});

describe("saving", () => {
  const code = [p.LEAVE_XIP, write(p.program(p.STORAGE, 0x12)), p.SEND, p.RECEIVE, p.SEND];

  test("ends before a later byte is delivered, and happens only after a change", async () => {
    const events = [];
    const simulator = await p.simulate(code, {
      async saveFlash(flash) {
        await setImmediate();
        events.push(`saved ${flash[0]} of ${flash.length}`);
      },
    });
    const receive = async () => events.push(`received ${(await simulator.receive(10)).length}`);
    await Promise.all([receive(), receive()]);
    await simulator.send(Uint8Array.of(0));
    await receive();
    await simulator.close();
    expect(events).toEqual(["saved 18 of 262144", "received 1", "received 0", "received 1"]);
  });

  test("that fails withholds the byte, cuts the power, and is tried again", async () => {
    const saved = [];
    const saveFlash = (flash) => {
      if (saved.push(flash[0]) === 1) throw new Error("the disk is full");
    };
    const simulator = await p.simulate(code, { saveFlash });
    await expect(simulator.receive(10)).rejects.toThrow("the disk is full");
    await expect(simulator.receive(10)).rejects.toMatchObject({ code: "power-lost" });
    expect(saved).toEqual([0x12, 0x12]);
  });
});

test("the firmware and the simulator agree on the layout of flash", () => {
  const source = (name) =>
    readFileSync(new URL(`../../firmware/boards/pico/${name}`, import.meta.url), "utf8");
  expect(source("memory.ld")).toContain(
    `STORAGE : ORIGIN = 0x10000000 + ${pico.STORAGE_OFFSET / 1024}K, LENGTH = ${STORAGE_BYTES / 1024}K`,
  );
  expect(source("flash.h")).toContain(
    `FLASH_SECTOR_SIZE = ${pico.SECTOR_BYTES}, FLASH_PAGE_SIZE = ${pico.PAGE_BYTES}`,
  );
});
