import { beforeAll, expect, test } from "vitest";
import { createVerifier } from "../../../packages/sdk/dist/esm/epid/index.js";
import { ca, group, message } from "../../../tests/support/vectors.ts";
import { BUILDS, boot, factoryKey, flashAfter, sigRl, terms } from "./firmware.ts";

let member: Uint8Array;
let memberWithList: Uint8Array;

beforeAll(async () => {
  member = await flashAfter((device) => device.provision({ ...terms, ...factoryKey }));
  memberWithList = await flashAfter(async (device) => {
    await device.provision({ ...terms, ...factoryKey });
    await device.loadSigRl(sigRl);
  });
});

test("every build makes the same signature from the same randomness", async () => {
  const runs = [];
  for (const build of Object.values(BUILDS)) {
    const { run } = await boot(build, memberWithList);
    runs.push(await run((device) => device.sign(message)));
  }
  const { signature } = runs[0].outcome;
  const verifier = await createVerifier({ ca, group, sigRl });
  expect(verifier.verify(signature, message).status).toBe("valid");
  for (const { outcome } of runs) expect(outcome.signature).toEqual(signature);

  const [software, engine, pka256, pka288] = runs.map((run) => run.accelerator.byOperation);
  expect(software).toEqual({});
  expect(engine.g1Multiply.operations).toBeGreaterThanOrEqual(9);
  // In particular, no scalar reaches the PKA's point multiplication.
  for (const pka of [pka256, pka288]) {
    expect(Object.keys(pka).sort()).toEqual(["multiply", "radixSquared"]);
  }
  expect(pka256.multiply.operations).toBeLessThan(pka288.multiply.operations);
});

test("with the engine, a signature takes at most 20M cycles, whatever its nonces", async () => {
  const { device, run } = await boot({ accelerator: "engine" }, member);
  const sign = (signer) => signer.sign(message);
  const first = await sign(device); // also loads the key
  const second = await run(sign);
  const verifier = await createVerifier({ ca, group });
  expect(verifier.verify(second.outcome.signature, message).status).toBe("valid");
  expect(second.cycles).toBeLessThanOrEqual(20_000_000);
  const { multiply } = second.accelerator.byOperation;
  expect(multiply.busyCycles / multiply.operations).toBe(100 + 24);

  // Each figure is made of four readings of a clock in whole microseconds.
  expect(second.outcome.signature).not.toEqual(first.signature);
  expect(Math.abs(second.outcome.ticks - first.ticks)).toBeLessThanOrEqual(2);
});
