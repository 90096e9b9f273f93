// In the simulator, as a process can neither wipe its stack nor show all its memory.

import { expect, test, vi } from "vitest";
import { key } from "../../../tests/support/vectors.js";
import { buildImage } from "../../scripts/images.mjs";
import { Device } from "../../src/index.js";
import { Bus } from "../../src/simulator/bus.js";
import { createSimulator } from "../../src/simulator/index.js";
import * as daa from "../support/daa.js";
import { bankIn, FACTORY, holdsPartOf, precomputation, RECORD, seed, TERMS } from "./fixtures.js";

test("RAM keeps no request, no seed, no key that has been erased, and no secret of DAA", async () => {
  const wiring = vi.spyOn(Bus.prototype, "attach");
  const image = await buildImage("engine");
  const simulator = await createSimulator({ accelerator: "engine", image, noiseSeed: 1 });
  const inRam = (secret) => holdsPartOf(Buffer.from(wiring.mock.contexts[0].sram), secret);
  const device = new Device(simulator);
  // The core holds a scalar with its lowest byte first.
  const f = key.slice(-32).reverse();

  await device.provision(FACTORY);
  const storedSeed = (await simulator.readFlash()).subarray(RECORD.seed, RECORD.seed + 32);
  const files = [key.subarray(16), precomputation, seed, storedSeed];
  expect(files.map(inRam)).not.toContain(true);
  await device.presign();
  expect(files.map(inRam)).not.toContain(true);
  expect(inRam(f)).toBe(true);

  await device.provision({ ...TERMS, floor: 1, eraseKey: true });
  expect([f, ...files].map(inRam)).not.toContain(true);

  await daa.expectSigns(await daa.enrol(device, daa.SIGNER));
  const flash = Buffer.from(await simulator.readFlash());
  const secrets = Object.values(RECORD.daa).map((at) => bankIn(flash).subarray(at, at + 32));
  const reversed = secrets.map((secret) => secret.toReversed());
  expect([...secrets, ...reversed].map(inRam)).not.toContain(true);
  await device.close();
});
