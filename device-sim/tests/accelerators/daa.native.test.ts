import { expect, test } from "vitest";
import { basename, expectSigns, FACTORY, joinGroup, nonce, SIGNER, WHOLE } from "../support/daa.ts";
import { ACCELERATOR_FAULT, BUILDS, boot, flashAfter } from "./firmware.ts";

const member = await flashAfter((device) => device.daa.provision(FACTORY));

test("every build makes the same DAA signature from the same randomness", async () => {
  const runs = [];
  for (const build of [BUILDS.software, BUILDS.engine, BUILDS["PKA with radix 2^256"]]) {
    const { run } = await boot(build, member);
    runs.push(await run((device) => expectSigns(device.daa, { nonce })));
  }
  expect(runs[0].outcome.status).toBe("valid");
  for (const { outcome } of runs) expect(outcome.signature).toEqual(runs[0].outcome.signature);
  expect(runs.map(({ accelerator }) => accelerator.operations > 0)).toEqual([false, true, true]);
});

test.each([
  ["whole", WHOLE],
  ["as the secure signer", SIGNER],
])("a simulated device joins and signs %s", async (_, terms) => {
  const { device } = await boot(BUILDS.engine, await flashAfter(({ daa }) => daa.provision(terms)));
  await expectSigns(await joinGroup(device, terms), { basename, nonce });
});

test("a fault of the accelerator releases no DAA signature", async () => {
  const { simulator, run } = await boot(BUILDS.engine, member);
  await simulator.inject({ kind: "engine-error", atOperation: 20 });
  expect(await run((device) => device.daa.sign("hello"))).toMatchObject({
    outcome: { result: ACCELERATOR_FAULT },
    outputBytes: 0,
  });
});
