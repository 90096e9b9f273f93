// In the simulator, as a process can neither wipe its stack nor show all its memory.

import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { execute } from "../../../scripts/cmake.mjs";
import { on } from "../../../tests/support/curves.ts";
import { daaNonces, epidNonces, nonceOf } from "../../../tests/support/nonces.ts";
import { asSecrets, expectWiped, secretPoint } from "../../../tests/support/secrets.ts";
import { key } from "../../../tests/support/vectors.js";
import { buildFirmware } from "../../scripts/firmware.mjs";
import { ALL_IMAGES } from "../../scripts/images.mjs";
import { Device } from "../../src/index.js";
import { Bus } from "../../src/simulator/bus.js";
import { createSimulator } from "../../src/simulator/index.js";
import { RAM_START } from "../../src/simulator/peripheral.js";
import { basename, GROUPS, message } from "../support/curves.js";
import * as daa from "../support/daa.js";
import {
  bankIn,
  FACTORY,
  holdsPartOf,
  precomputation,
  RECORD,
  seed,
  sha256,
  TERMS,
} from "./fixtures.js";

async function symbolsOf(elf) {
  const { stdout } = await execute("arm-none-eabi-nm", [elf]);
  const symbols = [...stdout.matchAll(/^(\w+) \w (\S+)$/gm)];
  return Object.fromEntries(symbols.map(([, at, name]) => [name, Number.parseInt(at, 16)]));
}

/** A device that runs one of the images, and ways to look into its RAM. */
async function start(name) {
  const elf = await buildFirmware("pico", { options: ALL_IMAGES[name].options });
  const symbols = await symbolsOf(elf);
  const wiring = vi.spyOn(Bus.prototype, "attach");
  const simulator = await createSimulator({
    accelerator: name === "bls12-381" ? "none" : name,
    image: readFileSync(elf.replace(/elf$/, "bin")),
    noiseSeed: 1,
  });
  const [{ core, sram }] = wiring.mock.contexts;
  wiring.mockRestore();
  const device = new Device(simulator);
  onTestFinished(() => device.close());
  const ram = (from = RAM_START, to = Infinity) =>
    Buffer.from(sram.subarray(from - RAM_START, to - RAM_START));

  /**
   * Runs `action`. Gives RAM before and after it, with the accelerator's memory, and as the control
   * what each wipe overwrote.
   */
  async function watch(action) {
    const { anonattest_wipe: wipe, board_wipe_stack: wipeStack } = symbols;
    const [objects, stacks] = [[], []];
    const step = core.executeInstruction;
    core.executeInstruction = () => {
      const { PC, registers } = core;
      if (PC === wipe) objects.push(ram(registers[0], registers[0] + registers[1]));
      else if (PC === wipeStack) stacks.push(ram(symbols.stack_limit, symbols.stack_top));
      return step.call(core);
    };
    const before = ram();
    const result = await action().finally(() => (core.executeInstruction = step));
    const accelerator = Buffer.from((await simulator.readAcceleratorMemory()).buffer);
    return {
      result,
      before,
      memory: Buffer.concat([ram(), accelerator]),
      erased: Buffer.concat([...objects, ...stacks]),
      objects: Buffer.concat(objects.filter(({ length }) => length % 4 === 0)),
    };
  }
  return { device, simulator, ram, watch };
}

/** Counters, return addresses and checksums take about 11. One more scalar would take eight. */
const MAX_CHANGED_WORDS = 16;

/** Whatever its form, a value that a command left behind would be among the words that it changed. */
function expectLittleChanged({ before, memory }) {
  let changed = 0;
  for (let at = 0; at < before.length; at += 4) {
    const now = memory.readUInt32LE(at);
    if (now !== 0 && now !== before.readUInt32LE(at)) changed++;
  }
  expect(changed).toBeLessThanOrEqual(MAX_CHANGED_WORDS);
}

test("RAM keeps no request, no seed, no key that has been erased, and no secret of DAA", async () => {
  const { device, simulator, ram } = await start("engine");
  const inRam = (secret) => holdsPartOf(ram(), secret);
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
});

/** With the engine, the simulator has the least to do. `npm run secrecy` takes every image. */
const IMAGES = process.env.ANONATTEST_EVERY_BUILD ? Object.keys(ALL_IMAGES) : ["engine"];

describe.each(IMAGES)("the image %s", (name) => {
  const curve = name === "bls12-381" ? name : "fp256bn";
  const [header, head] = on(curve, [0, 1], [12, 12]);

  test("EPID leaves no nonce after signing, and no key after erasing it", async () => {
    const { factory, terms, sigRlOf } = GROUPS[curve].epid;
    const { device, watch } = await start(name);
    await device.provision(factory);
    await device.loadSigRl(await sigRlOf(1, 1));

    const presignAndSign = () => device.presign().then(() => device.sign(message));
    for (const sign of [() => device.sign(message), presignAndSign]) {
      const signing = await watch(sign);
      const { signature } = signing.result;
      expectWiped(signing, epidNonces(signature, factory.key, { curve, erased: signing.objects }));
      if (sign !== presignAndSign) expectLittleChanged(signing);
    }

    const erasing = await watch(() => device.provision({ ...terms, floor: 2, eraseKey: true }));
    const forms = expectWiped(erasing, {
      A: secretPoint(factory.key.subarray(header + 16), curve),
      ...asSecrets({ x: factory.key.subarray(-64, -32), f: factory.key.subarray(-32) }, curve),
    });
    expect(forms.f).toContain("words");
    expect(forms.A).toContain("Montgomery words");
  });

  test("DAA leaves no nonce and no key after signing", async () => {
    const { factory } = GROUPS[curve].daa;
    const { device, watch } = await start(name);
    const sk = factory.key.subarray(44, 76);
    const parts = {
      A: secretPoint(factory.key.subarray(76 + head), curve),
      ...asSecrets({ sk }, curve),
    };
    expectWiped(await watch(() => device.daa.provision(factory)), parts);

    const signing = await watch(() => device.daa.sign(message, { basename }));
    const nonces = daaNonces(signing.result.signature, sk, { curve, erased: signing.objects });
    expectWiped(signing, { ...parts, ...nonces });
    expectLittleChanged(signing);
  });

  test("DAA's secure signer leaves no nonce, no blinding and no key after its proof", async () => {
    const { signer, factory } = GROUPS[curve].daa;
    const { device, watch } = await start(name);
    const sk = factory.key.subarray(44, 76);
    const blinding = sha256("blinding").fill(1, 0, 1);
    await device.daa.provision({ ...signer, issuerName: undefined, key: factory.key });
    const none = new Uint8Array();
    const request = { payload: seed, nonce: none, basename: none, raw: false };
    const proving = await watch(() => device.daa.prove({ blinding, message: request }));
    expectWiped(proving, asSecrets({ sk, blinding, k: nonceOf(proving.result, 0, sk) }, curve));
  });
});
