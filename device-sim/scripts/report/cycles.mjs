// The simulator's modelled cycles for a whole sign command on the Pico.

import { createMember, createVerifier } from "../../../packages/sdk/dist/esm/epid/index.js";
import { ScriptError } from "../../../scripts/run.mjs";
import { createSimulator, Device } from "../../dist/esm/index.js";
import { buildImage, IMAGES } from "../images.mjs";
import { ca, group, key, message } from "./inputs.mjs";

export async function modelledSign(accelerator) {
  const simulator = await createSimulator({ accelerator, image: await buildImage(accelerator) });
  const device = new Device(simulator);
  try {
    const precomputation = (await createMember({ group, key })).exportPrecomputation();
    await device.provision({ ca, group, key, precomputation });
    await device.sign(message); // the first also writes to flash, to reserve counters
    await simulator.resetCounters();
    const { signature } = await device.sign(message);
    const { cycles } = await simulator.readCounters();
    const { status } = (await createVerifier({ group })).verify(signature, message);
    if (status !== "valid") throw new ScriptError(`with ${accelerator}, signing gave ${status}`);
    return cycles;
  } finally {
    await device.close();
  }
}

export async function measureCycles() {
  const cycles = {};
  for (const accelerator of Object.keys(IMAGES))
    cycles[accelerator] = await modelledSign(accelerator);
  return cycles;
}
