// The committed images, with the SDK as issuer and verifier.

import { createSimulator, Device } from "@anonattest/device-sim";
import { beforeAll, describe, expect, test } from "vitest";
import { message } from "../../../tests/support/vectors.ts";
import { expectSigns, issuer, sigRlOf, strangers, TERMS } from "../app/fixtures.ts";

/** No cycles of the engine are counted here, and polling it takes many instructions. */
const latencies = { engine: { multiply: 10, add: 1, busWord: 0 } };

async function start(options) {
  const defaults = { accelerator: "engine", latencies, noiseSeed: 1 };
  const simulator = await createSimulator({ ...defaults, ...options });
  return { simulator, device: new Device(simulator) };
}

const sigRl = sigRlOf(1, strangers(1));
/** One device joins in software. Other members start from what it has saved. */
let joined: Awaited<ReturnType<typeof start>>;
let flash: Uint8Array;

beforeAll(async () => {
  let saved: Uint8Array;
  const saveFlash = (storage) => {
    saved = storage;
  };
  joined = await start({ accelerator: "none", saveFlash });
  const { device } = joined;
  await device.provision(TERMS);
  const { nonce, request } = await device.requestJoin(issuer.createNonce());
  await device.finishJoin(issuer.issueCredential(request, nonce));
  await device.loadSigRl(sigRl);
  flash = saved;
});

test("the software image joins a group, and signs against a SigRL", async () => {
  const { simulator, device } = joined;
  expect(await device.identify()).toMatchObject({
    board: "pico",
    accelerator: "none",
    noise: "unrated",
    hashes: ["sha256", "sha384", "sha512", "sha512-256"],
  });
  await simulator.resetCounters();
  const { ticks } = await expectSigns(device, { sigRl });
  const { cycles, stackBytes, accelerator } = await simulator.readCounters();
  expect(stackBytes).toBeLessThanOrEqual(10_000);
  expect(accelerator.operations).toBe(0);
  // Microseconds fit the cycles only if the firmware has set the clocks for 125 MHz.
  expect(125 * ticks).toBeLessThan(cycles);
  expect(125 * ticks).toBeGreaterThan(0.9 * cycles);
});

test.each(["engine", "pka"])("the %s option runs its own image", async (accelerator) => {
  const { device } = await start({ accelerator });
  expect(await device.identify()).toMatchObject({ accelerator, state: "blank" });
});

describe("a member", () => {
  test("signs from restored flash, and never with a presignature made before", async () => {
    const first = await start({ flash, noiseSeed: undefined });
    await first.device.presign();
    const snapshot = await first.simulator.readFlash();
    const signed = [await expectSigns(first.device, { sigRl })];

    // Two runs from one snapshot have the same counter, so only their noise tells them apart.
    for (let run = 0; run < 2; run++) {
      const { device } = await start({ flash: snapshot, noiseSeed: undefined });
      signed.push(await expectSigns(device, { sigRl }));
    }
    expect(signed.map(({ presigned }) => presigned)).toEqual([true, false, false]);
    const bases = signed.map(({ signature }) => signature.subarray(0, 64).join());
    expect(new Set(bases).size).toBe(3);
  });

  test("survives power cuts in the middle of flash writes, with the old list or the new", async () => {
    const next = sigRlOf(2, strangers(1));
    // The cuts fall on one device, so each attempt meets what the one before has torn.
    const { simulator, device } = await start({ flash });
    const cutAt = async (atFlashOperation, command) => {
      await simulator.inject({ kind: "power-cut", atFlashOperation });
      await expect(command()).rejects.toMatchObject({ code: "power-lost" });
      await simulator.restart();
      return device.identify();
    };
    for (const operation of [1, 2, 10]) {
      const identity = await cutAt(operation, () => device.loadSigRl(next));
      expect(identity).toMatchObject({ state: "member", sigRl: { version: 1 } });
    }
    await device.loadSigRl(next);
    expect(await cutAt(1, () => device.sign(message))).toMatchObject({ sigRl: { version: 2 } });
    await expectSigns(device, { sigRl: next });
  });

  test("refuses to sign while its entropy is stuck", async () => {
    const { simulator, device } = await start({ flash });
    await simulator.inject({ kind: "stuck-entropy" });
    await expect(device.sign(message)).rejects.toMatchObject({ code: "no-entropy" });
  });
});
