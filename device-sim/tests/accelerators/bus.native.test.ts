// What a probe on the bus between each driver and its model would see.

import { beforeAll, describe, expect, test } from "vitest";
import { buildImage } from "../../scripts/images.mjs";
import { Device } from "../../src/index.ts";
import { ENGINE, PKA } from "../../src/simulator/accelerators/registers.ts";
import { checkOptions } from "../../src/simulator/options.ts";
import { startSimulator } from "../../src/simulator/simulator.ts";
import { ACCELERATOR_FAULT, BUILDS, flashAfter, nonce, terms } from "./firmware.ts";

const POLLS = 16_384;

let flash: Uint8Array;
beforeAll(async () => {
  flash = await flashAfter((device) => device.provision(terms));
});

/** Asks for a join request. `answer` may change what a read gives. */
async function probe(build, { noiseSeed = 1, fault, answer = (_, value) => value }) {
  const image = await buildImage(build.accelerator);
  const setup = checkOptions({ ...build, image, flash, noiseSeed });
  const accesses = [];
  function fit(chip) {
    const model = setup.fit(chip);
    return {
      windows: model.windows,
      read(address) {
        accesses.push({ cycle: chip.now(), address });
        return answer(address, model.read(address));
      },
      write(address, value) {
        accesses.push({ cycle: chip.now(), address, value });
        model.write(address, value);
      },
    };
  }
  const simulator = startSimulator({ ...setup, fit });
  if (fault) await simulator.inject(fault);
  const device = new Device(simulator);
  const outcome = await device.requestJoin(nonce).catch((error) => error);
  await device.close();
  return { outcome, accesses };
}

describe.each([
  {
    name: "engine",
    status: ENGINE.BASE + ENGINE.STATUS,
    abort: { address: ENGINE.BASE + ENGINE.CONTROL, value: ENGINE.CONTROL_ABORT },
  },
  {
    name: "PKA with radix 2^288",
    status: PKA.BASE + PKA.SR,
    abort: { address: PKA.BASE + PKA.CR, value: 0 },
  },
])("the driver of the $name", ({ name, status, abort }) => {
  const build = BUILDS[name];

  test("makes the same accesses at the same cycles for different secrets", async () => {
    const first = await probe(build, { noiseSeed: 1 });
    const second = await probe(build, { noiseSeed: 2 });
    expect(first.outcome.request).not.toEqual(second.outcome.request);
    const timeline = ({ accesses }) =>
      accesses.map(({ cycle, address }) => `${cycle - accesses[0].cycle} ${address}`);
    const [expected, actual] = [timeline(first), timeline(second)];
    expect(expected.length).toBeGreaterThan(10_000);
    expect(actual.length).toBe(expected.length);
    expect(actual.findIndex((access, i) => access !== expected[i])).toBe(-1);
  });

  test("stops polling a hung operation, and aborts it at once", async () => {
    const { outcome, accesses } = await probe(build, {
      fault: { kind: "hung-engine", atOperation: 2 },
    });
    expect(outcome.result).toBe(ACCELERATOR_FAULT);
    const isPoll = ({ address, value }) => address === status && value === undefined;
    const last = accesses.findLastIndex(isPoll);
    expect(last - accesses.slice(0, last).findLastIndex((access) => !isPoll(access))).toBe(POLLS);
    const soon = accesses.slice(last).filter(({ cycle }) => cycle < accesses[last].cycle + 50);
    expect(soon).toContainEqual(expect.objectContaining(abort));
  });

  test("starts nothing on hardware that reads as zeros", async () => {
    const { outcome, accesses } = await probe(build, { answer: () => 0 });
    expect(outcome.result).toBe(ACCELERATOR_FAULT);
    expect(accesses.filter(({ address }) => address === status)).toEqual([]);
  });
});
