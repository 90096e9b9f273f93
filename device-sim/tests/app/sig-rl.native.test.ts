import { createCa } from "@anonattest/sdk/epid";
import { expect, test } from "vitest";
import { flipBit, message, vector } from "../../../tests/support/vectors.js";
import { ANSWERS } from "../../src/protocol/constants.js";
import { FrameDecoder } from "../../src/protocol/frames.js";
import { NativeBoard } from "../support/native.js";
import {
  bankIn,
  expectRefusal,
  expectSigns,
  FACTORY,
  GEOMETRIES,
  ownEntry,
  provisioned,
  RECORD,
  signedAgain,
  sigRlOf,
  strangers,
} from "./fixtures.js";

/** The first stays in RAM until it is accepted, and the second is staged. */
const LENGTHS = [2, 24];

test("a list needs terms", async () => {
  const load = (device) => device.loadSigRl(sigRlOf(1, strangers(24)));
  const board = new NativeBoard();
  await board.run((device) => expectRefusal(load(device), "not-provisioned"));
  expect(Math.max(...board.erases())).toBe(0);
});

test.each(LENGTHS)("a refused list of %i entries leaves the old one in force", async (length) => {
  const entries = strangers(length);
  const sigRl = sigRlOf(5, entries);
  const newer = sigRlOf(6, entries);
  const board = await provisioned();
  await board.run(async (device) => {
    await device.loadSigRl(sigRl);
    for (const [file, refusal] of [
      [sigRlOf(4, entries), "LIST_OLDER"],
      [sigRlOf(5, strangers(length, 1)), "LIST_CONFLICT"],
      [sigRlOf(5, entries.slice(1)), "LIST_CONFLICT"],
      [sigRlOf(6, entries, { signer: await createCa() }), "CA_SIGNATURE"],
      [flipBit(newer, 8 * 40), "CA_SIGNATURE"],
      [flipBit(sigRl, 8 * sigRl.length - 1), "CA_SIGNATURE"],
      [sigRlOf(6, entries, { owner: vector("sha384/group.bin") }), "LIST_OTHER_GROUP"],
      [signedAgain(flipBit(newer, 8 * 40)), "LIST_ENTRY"],
      [newer.subarray(4, -64), "FILE_UNSIGNED"],
      [newer.subarray(0, -1), "FILE_SIZE"],
      [new Uint8Array(0), "FILE_SIZE"],
    ]) {
      await expectRefusal(device.loadSigRl(file), refusal);
      const { sigRl, refusal: obstacle } = await device.identify();
      expect([sigRl, obstacle]).toEqual([{ version: 5, entries: length }, undefined]);
    }
  });
  await board.run((device) => expectSigns(device, { sigRl }));
});

test("the list in force loads again without a write, also with another signature", async () => {
  const sigRl = sigRlOf(5, strangers(2));
  const board = await provisioned();
  await board.run(async (device) => {
    await device.loadSigRl(sigRl);
    const before = board.snapshot();
    for (const file of [sigRl, sigRlOf(5, strangers(2))]) {
      expect(await device.loadSigRl(file)).toEqual({ version: 5, entries: 2 });
    }
    expect(board.snapshot().equals(before)).toBe(true);
  });
});

test("under a floor, it signs only with a list that reaches it", async () => {
  const board = await provisioned({ ...FACTORY, floor: 2 ** 31 });
  await board.run(async (device) => {
    await expectRefusal(device.loadSigRl(sigRlOf(2 ** 31 - 1, [])), "LIST_OLDER");
    await expectRefusal(device.sign(message), "sig-rl-needed");
    expect(await device.identify()).toMatchObject({ floor: 2 ** 31, refusal: "sig-rl-needed" });
    const sigRl = sigRlOf(2 ** 31, []);
    await device.loadSigRl(sigRl);
    await expectSigns(device, { sigRl });
  });
});

test.each([
  ["its version", 23],
  ["its last entry", 28 + 2 * 128 - 1],
])("a list with damage to %s is not used, and lets no older one in", async (_, offset) => {
  const sigRl = sigRlOf(5, strangers(2));
  const board = await provisioned();
  await board.run(async (device) => {
    await device.loadSigRl(sigRl);
    await expectSigns(device, { sigRl });
    board.tamper((flash) => {
      flash[bankIn(flash).readUInt32BE(RECORD.listOffset) + offset] ^= 1;
    });
    await expectRefusal(device.sign(message), "sig-rl-damaged");
  });
  await board.run(async (device) => {
    expect((await device.identify()).refusal).toBe("sig-rl-damaged");
    await expectRefusal(device.loadSigRl(sigRlOf(4, [])), "LIST_OLDER");
    await expectRefusal(device.loadSigRl(sigRlOf(5, [])), "LIST_CONFLICT");
    await device.loadSigRl(sigRl);
    await expectSigns(device, { sigRl });
  });
});

test.each(GEOMETRIES)("both slots hold 500 entries in sectors of $sectorBytes", async (sizes) => {
  const board = await provisioned(FACTORY, sizes);
  await board.run(async (device) => {
    for (const version of [1, 2]) {
      await device.loadSigRl(sigRlOf(version, strangers(500, version)));
      const { sigRl, refusal } = await device.identify();
      expect([sigRl, refusal]).toEqual([{ version, entries: 500 }, undefined]);
    }
  });
});

test("it signs against 500 entries", async () => {
  const sigRl = sigRlOf(1, strangers(500));
  const board = await provisioned(FACTORY, GEOMETRIES[0]);
  await board.run(async (device) => {
    await device.loadSigRl(sigRl);
    await expectSigns(device, { sigRl });
  });
});

test.each([
  ["first", [ownEntry, ...strangers(24)]],
  ["last", [...strangers(24), ownEntry]],
])("a device that is the %s entry emits nothing", async (_, entries) => {
  const board = await provisioned();
  await board.run(async (device) => {
    await device.loadSigRl(sigRlOf(1, entries));
    await expectRefusal(device.sign(message), "MEMBER_LISTED");
    await device.presign();
    await expectRefusal(device.sign(message), "MEMBER_LISTED");
    expect((await device.identify()).hasPresignature).toBe(false);
  });
  const types = new FrameDecoder().push(Buffer.concat(board.sent)).map(({ type }) => type);
  expect(new Set(types)).toEqual(new Set([ANSWERS.more, ANSWERS.result]));
});
