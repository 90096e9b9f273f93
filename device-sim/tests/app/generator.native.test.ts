import { createMember } from "@anonattest/sdk/epid";
import { expect, test, vi } from "vitest";
import { group, key, message, toHex } from "../../../tests/support/vectors.js";
import { NativeBoard } from "../support/native.js";
import {
  bankIn,
  expectRefusal,
  expectSigns,
  FACTORY,
  nonce,
  provisioned,
  RECORD,
  seed,
  sha256,
  TERMS,
} from "./fixtures.js";

const NO_NOISE = { noise: "none" };
const sign = async (device) => toHex((await device.sign(message)).signature);

/** The SDK's signature from the entropy that docs/device-protocol.md gives for this counter. */
async function signatureAt(generation, mark, position) {
  const counter = Buffer.alloc(12);
  counter.writeUInt32BE(generation, 0);
  counter.writeUInt32BE(RECORD.marks + 4 * mark, 4);
  counter.writeUInt32BE(position, 8);
  const stored = sha256(Buffer.of(1), Buffer.alloc(32), seed);
  const entropy = sha256(Buffer.of(2), stored, counter, Buffer.alloc(64));
  const member = await createMember({ group, key });
  const source = vi.spyOn(globalThis.crypto, "getRandomValues").mockImplementation((bytes) => {
    bytes.set(entropy);
    return bytes;
  });
  try {
    return toHex(member.sign(message));
  } finally {
    source.mockRestore();
  }
}

test("counters follow the documented rule, and 256 signatures write one word", async () => {
  const board = await provisioned(FACTORY, NO_NOISE);
  const before = { flash: board.flash(), erases: board.erases() };
  const bytesChanged = () => board.flash().filter((byte, i) => byte !== before.flash[i]).length;
  await board.run(async (device) => {
    expect(await sign(device)).toBe(await signatureAt(1, 0, 0));
    for (let position = 1; position < 255; position++) await sign(device);
    expect(await sign(device)).toBe(await signatureAt(1, 0, 255));
    expect(bytesChanged()).toBe(4);
    expect(await sign(device)).toBe(await signatureAt(1, 1, 0));
  });
  expect(await board.run(sign)).toBe(await signatureAt(1, 2, 0));
  expect(bytesChanged()).toBe(12);
  expect(board.erases()).toEqual(before.erases);

  board.tamper((flash) => flash.fill(0, RECORD.marks, 4096));
  expect(await board.run(sign)).toBe(await signatureAt(2, 0, 0));
});

test("a boot that signs nothing writes nothing", async () => {
  const board = await provisioned();
  const before = board.snapshot();
  await board.run((device) => device.identify());
  expect(board.snapshot().equals(before)).toBe(true);
});

test("staged requests take turns over the free sectors", async () => {
  const board = await provisioned();
  await board.run(async (device) => {
    for (let i = 0; i < 20; i++) await device.sign(Buffer.alloc(3000, i));
  });
  const staging = board.erases().slice(2);
  expect(staging.filter((count) => count > 0)).toEqual(Array(15).fill(1));
});

test.each(["true", "unrated"])("%s noise sets copies of one flash apart", async (noise) => {
  const board = await provisioned(FACTORY, { noise });
  const presigned = async (device) => {
    await device.presign();
    return sign(device);
  };
  for (const action of [sign, presigned]) {
    const first = await board.clone().run(action, { seed: 1 });
    expect(await board.clone().run(action, { seed: 1 })).toBe(first);
    expect(await board.clone().run(action, { seed: 2 })).not.toBe(first);
  }
});

test("a short cycle shows in the first sample after a boot", async () => {
  const board = await provisioned(FACTORY, { noise: "true" });
  const identity = await board.run((device) => device.identify(), { noiseFault: "cycle-32" });
  expect(identity.refusal).toBe("no-entropy");
});

test("a host cannot bring back a seed by provisioning again", async () => {
  const seeds = new Set();
  const board = new NativeBoard(NO_NOISE);
  await board.run(async (device) => {
    for (const floor of [0, 1, 0, 1]) {
      await device.provision({ ...TERMS, floor, eraseKey: true });
      seeds.add(toHex(bankIn(board.flash()).subarray(RECORD.seed, RECORD.seed + 32)));
    }
  });
  expect(seeds.size).toBe(4);
});

test("a host that provisions again cannot compute the secret on a board of its own", async () => {
  const requestAfter = async (firstSeed) => {
    const board = await provisioned({ ...TERMS, floor: 1, seed: firstSeed }, NO_NOISE);
    return board.run(async (device) => {
      await device.provision(TERMS);
      return toHex((await device.requestJoin(nonce)).request.subarray(0, 64));
    });
  };
  expect(await requestAfter(sha256("the owner's"))).not.toBe(await requestAfter(seed));
});

test.each(
  ["true", "unrated"].flatMap((noise) =>
    ["silent", "stuck", "biased", "cycle-32", "cycle-64"].map((fault) => [noise, fault]),
  ),
)("%s noise that is %s stops all that needs entropy", async (noise, noiseFault) => {
  await new NativeBoard({ noise, noiseFault }).run(async (device) => {
    await device.provision(TERMS);
    await expectRefusal(device.requestJoin(nonce), "no-entropy");
    await device.provision(FACTORY);
    await expectRefusal(device.sign(message), "no-entropy");
    await expectRefusal(device.presign(), "no-entropy");
    await expectRefusal(device.benchmark(), "no-entropy");
    expect((await device.identify()).refusal).toBe("no-entropy");
  });
});

test.each([
  { flashBytes: 0, noise: "none" },
  { flashBytes: 0, noise: "true" },
  { flashBytes: 132 * 1024, noise: "unrated" },
])("a board with $flashBytes bytes of flash and $noise noise only verifies", async (settings) => {
  const { signature } = await (await provisioned()).run((device) => expectSigns(device));
  await new NativeBoard(settings).run(async (device) => {
    const identity = await device.identify();
    const limits = { stagedBytes: 0, sigRlEntries: 0, basenames: 0 };
    expect(identity).toMatchObject({ refusal: "no-storage", limits });
    await expectRefusal(device.provision(FACTORY), "no-storage");
    await expectRefusal(device.sign(message), "no-storage");
    expect((await device.verify({ group, signature, message })).status).toBe("valid");
  });
});
