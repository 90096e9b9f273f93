// The real firmware in the simulator, built afresh for each accelerator.

import { expect, onTestFinished } from "vitest";
import { ca, group, key, vector } from "../../../tests/support/vectors.ts";
// Under Vitest the bundle simulates nearly twice as fast as the sources.
import { createSimulator, Device } from "../../dist/esm/index.js";
import { buildImage } from "../../scripts/images.mjs";
import { ANSWERS } from "../../src/protocol/constants.ts";
import { FrameDecoder } from "../../src/protocol/frames.ts";
import { NativeBoard } from "../support/native.ts";
import { isWiped } from "./bench.ts";

const OFFSET_BYTES = 4;

/** Polling takes many simulated instructions, so a test that counts no cycles shortens it. */
const latencies = { engine: { multiply: 10, add: 1, busWord: 0 }, pka: { multiply: 10 } };

export const BUILDS = {
  software: { accelerator: "none" },
  engine: { accelerator: "engine", latencies },
  "PKA with radix 2^256": { accelerator: "pka", latencies, pkaRadixBits: 256 },
  "PKA with radix 2^288": { accelerator: "pka", latencies, pkaRadixBits: 288 },
};

export const ACCELERATOR_FAULT = 0x907;

export const nonce = new Uint8Array(32).fill(7);
export const sigRl = vector("sha256/sigrl-1.bin");
export const terms = { ca, group, basenames: "any", seed: Uint8Array.from(Array(32).keys()) };
export const factoryKey = { key, precomputation: vector("sha256/member-precomp.bin") };

/** The flash of a device after `prepare`, which runs natively to save time. */
export async function flashAfter(prepare) {
  const board = new NativeBoard();
  await board.run(prepare);
  return Uint8Array.from(board.flash());
}

export async function boot(build, flash) {
  const image = await buildImage(build.accelerator);
  const simulator = await createSimulator({ ...build, image, flash, noiseSeed: 1 });
  const decoder = new FrameDecoder();
  let outputBytes = 0;
  async function receive(patienceMs) {
    const bytes = await simulator.receive(patienceMs);
    for (const { type, payload } of decoder.push(bytes)) {
      if (type === ANSWERS.output) outputBytes += payload.length - OFFSET_BYTES;
    }
    return bytes;
  }
  const device = new Device({ ...simulator, receive });
  onTestFinished(() => device.close());
  await device.identify();

  /** Gives a command's value or error, and what it did. It must leave no operand behind. */
  async function run(command) {
    await simulator.resetCounters();
    outputBytes = 0;
    const outcome = await command(device).catch((error) => error);
    if (build.accelerator !== "none") {
      expect(isWiped(await simulator.readAcceleratorMemory())).toBe(true);
    }
    return { outcome, outputBytes, ...(await simulator.readCounters()) };
  }
  return { simulator, device, run };
}
