import { describe, expect, test } from "vitest";
import { bootChecksum } from "../../src/simulator/boot-rom.ts";
import { createSimulator, createSimulatorInWorker } from "../../src/simulator/index.ts";
import * as p from "./programs.ts";

/** Runs up to the first wait, and starts the counters there. */
async function booted(code, options?) {
  const simulator = await p.simulate(code, options);
  expect(await simulator.receive(p.PATIENCE)).toHaveLength(0);
  await simulator.resetCounters();
  return simulator;
}

const countDown = (turns) => [p.constant(2, turns), p.repeatWhile("ne", p.subs(2, 1))];

describe("counters", () => {
  test("cycles, instructions and stack are those of the program", async () => {
    // Each part with its instructions and cycles. A load from the UART takes 4, and a branch 1 or 2.
    const parts = [
      [p.RECEIVE, 3 + 8, 4 + 1 + 1 + 7 + 4],
      [p.push(0b111), 1, 4],
      [[p.subSp(400), p.muls(2, 2), p.addSp(400)], 3, 3],
      [p.pop(0b111), 1, 4],
      // It takes several slices of the run.
      [countDown(1e6), 7 + 2e6, 7 + 3e6 - 1],
      [[], 7, 7], // the address for the last wait
    ];
    const simulator = await booted(parts.map(([code]) => code));
    await simulator.send(Uint8Array.of(0));
    await simulator.receive(p.PATIENCE);
    expect(await simulator.readCounters()).toMatchObject({
      instructions: parts.reduce((sum, part) => sum + part[1], 0),
      cycles: parts.reduce((sum, part) => sum + part[2], 0),
      stackBytes: 412,
    });
  });

  test("the stack's mark starts again from its present depth", async () => {
    const simulator = await booted([p.subSp(500), p.addSp(480), p.RECEIVE, p.push(0b1)]);
    await simulator.send(Uint8Array.of(0));
    await simulator.receive(p.PATIENCE);
    expect((await simulator.readCounters()).stackBytes).toBe(24);
  });

  test("waiting counts for nothing, however the input is cut up", async () => {
    const echo = Array(3).fill([p.RECEIVE, p.adds(1, 1), p.SEND]);
    const run = async (chunks) => {
      const simulator = await booted(echo);
      const output = [];
      for (const chunk of chunks) {
        await simulator.send(Uint8Array.from(chunk));
        output.push(...(await simulator.receive(Infinity)));
      }
      return [output, await simulator.readCounters()];
    };
    const atOnce = await run([[1, 2, 3]]);
    expect(atOnce[0]).toEqual([2, 3, 4]);
    expect(await run([[], [1], [], [], [2], [3], []])).toEqual(atOnce);
  });
});

describe("a long run", () => {
  test("ends with the device's patience, and can go on", async () => {
    const simulator = await p.simulate([countDown(1e6), p.SEND]);
    expect(await simulator.receive(10)).toHaveLength(0);
    expect((await simulator.readCounters()).cycles / 125_000).toBeCloseTo(10, 3);
    expect(await simulator.receive(20)).toHaveLength(1);
  });

  test.each([
    ["close", "closed"],
    ["restart", "power-lost"],
  ])("lets a timer %s the simulator", async (method, code) => {
    const simulator = await p.simulate(p.FOREVER);
    setTimeout(() => simulator[method]());
    await expect(simulator.receive(Infinity)).rejects.toMatchObject({ code });
  });

  test("hands over output that never ends", async () => {
    const simulator = await p.simulate(p.repeatWhile("ne", p.SEND));
    expect((await simulator.receive(Infinity)).length).toBeGreaterThan(0);
  });
});

test("a power cut comes at its cycle, once, and RAM is lost", async () => {
  const word = 0x2000_0100;
  const code = [p.load(word), p.SEND, p.store(word, 1), countDown(1000), p.load(word), p.SEND];
  const simulator = await p.simulate(code);
  await simulator.inject({ kind: "power-cut", afterCycles: 2500 });
  expect([...(await simulator.receive(p.PATIENCE))]).toEqual([0xa5]);
  await expect(simulator.receive(p.PATIENCE)).rejects.toMatchObject({ code: "power-lost" });
  expect([2500, 2501]).toContain((await simulator.readCounters()).cycles);
  await simulator.restart();
  expect([...(await simulator.receive(p.PATIENCE))]).toEqual([0xa5, 1]);
});

describe("noise", () => {
  const sample = [p.movs(2, 128), p.repeatWhile("ne", p.load(0x4006_001c), p.SEND, p.subs(2, 1))];
  const bitsOf = async (simulator) => (await simulator.receive(p.PATIENCE)).join("");
  const bitsFrom = async (noiseSeed) => bitsOf(await p.simulate(sample, { noiseSeed }));

  test("repeats only for the same seed", async () => {
    expect(await bitsFrom(1)).toBe(await bitsFrom(1));
    expect(await bitsFrom(1)).not.toBe(await bitsFrom(2));
    expect(await bitsFrom(undefined)).not.toBe(await bitsFrom(undefined));
  });

  test("stays stuck through a restart, until it is repaired", async () => {
    const simulator = await p.simulate(sample);
    await simulator.inject({ kind: "stuck-entropy" });
    await simulator.restart();
    expect(await bitsOf(simulator)).toBe("1".repeat(128));
    await simulator.repair();
    await simulator.restart();
    expect(await bitsOf(simulator)).toContain("0");
  });
});

describe("bad input is refused", () => {
  const damaged = p.imageOf();
  damaged[100] ^= 1;

  test("the boot checksum has its standard check value", () => {
    expect(bootChecksum(Buffer.from("123456789"))).toBe(0x0376e6e7);
  });

  test.each([
    [{ image: damaged }, "checksum"],
    [{ image: new Uint8Array(100) }, "has 100 bytes"],
    [{ image: new Uint8Array(2 ** 21) }, "has 2097152 bytes"],
    [{ image: "pico.bin" }, "must be a Uint8Array"],
    [{ accelerator: "gpu" }, "choose from none, engine, pka"],
    [{ flash: new Uint8Array(4096) }, "give all 262144"],
    [{ saveFlash: "flash.bin" }, "must be a function"],
    [{ noiseSeed: 1.5 }, "noiseSeed is 1.5"],
    [{ pkaRadixBits: 32 }, "choose from 256, 288"],
    [{ latencies: { cpu: {} } }, "choose from engine, pka, flash"],
    [{ latencies: { engine: { mul: 1 } } }, "choose from multiply"],
    [{ latencies: { engine: { multiply: -1 } } }, "latencies.engine.multiply is -1"],
    [{ latencies: { flash: { eraseSector: 0 } } }, "latencies.flash.eraseSector is 0"],
  ])("option %#: $1", async (options, words) => {
    await expect(createSimulator(options)).rejects.toMatchObject({
      code: "bad-input",
      message: expect.stringContaining(words),
    });
  });

  test.each([
    ["inject", { kind: "fire" }, "choose from power-cut"],
    ["inject", undefined, "choose from power-cut"],
    ["inject", { kind: "power-cut" }, "either afterCycles or atFlashOperation"],
    ["inject", { kind: "power-cut", afterCycles: Number.NaN }, "afterCycles is NaN"],
    ["inject", { kind: "power-cut", atFlashOperation: 0 }, "atFlashOperation is 0"],
    ["inject", { kind: "hung-engine" }, "needs an accelerator"],
    ["send", "text", "must be a Uint8Array"],
    ["receive", undefined, "patienceMs"],
  ])("%s(%j)", async (method, argument, words) => {
    await expect((await p.simulate([]))[method](argument)).rejects.toThrow(words);
  });

  test("a closed simulator can only be closed again", async () => {
    const simulator = await p.simulate([]);
    await simulator.close();
    await simulator.close();
    await expect(simulator.restart()).rejects.toMatchObject({ code: "closed" });
    await expect(simulator.receive(0)).rejects.toMatchObject({ code: "closed" });
  });

  test("Node has no web workers", async () => {
    await expect(createSimulatorInWorker()).rejects.toThrow("use createSimulator");
  });
});
