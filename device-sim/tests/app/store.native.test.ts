import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { createIssuer } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import {
  basename,
  ca,
  fromHex,
  group,
  key,
  message,
  toHex,
  vector,
} from "../../../tests/support/vectors.js";
import * as daa from "../support/daa.js";
import { NativeBoard } from "../support/native.js";
import {
  bankIn,
  expectRefusal,
  expectSigns,
  FACTORY,
  holdsPartOf,
  issuer,
  nonce,
  provisioned,
  RECORD,
  sha256,
  sigRlOf,
  strangers,
  TERMS,
} from "./fixtures.js";

/** Devices in the field hold flash like this: never write these files again. */
async function boardWith(fixture, curve = "fp256bn") {
  const board = new NativeBoard({ noise: "none", curve });
  await board.feed("");
  const file = new URL(`format-1/${fixture}.bin.gz`, import.meta.url);
  board.tamper((flash) => flash.set(gunzipSync(readFileSync(file))));
  return board;
}

test("a member's flash of format 1 opens", async () => {
  const board = await boardWith("member");
  await board.run(async (device) => {
    expect(await device.identify()).toMatchObject({ state: "member", floor: 1 });
    await expectSigns(device, { basename, sigRl: vector("sha256/sigrl-5.bin") });
    // The file has one mark.
    expect(toHex(bankIn(board.flash()).subarray(RECORD.marks, RECORD.marks + 12))).toBe(
      "0000000000000000ffffffff",
    );
    await expectRefusal(device.sign(message, { basename: "other" }), "basename-denied");
    await expectRefusal(device.loadSigRl(vector("sha256/sigrl-1.bin")), "LIST_OLDER");
    const same = { ...FACTORY, floor: 1, basenames: [basename] };
    expect(await device.provision(same)).toBe("unchanged");
  });
});

test("a pending join of format 1 finishes", async () => {
  const board = await boardWith("joining");
  await board.run(async (device) => {
    const { request } = await device.requestJoin();
    await device.finishJoin(issuer.issueCredential(request, nonce));
    await expectSigns(device);
  });
});

describe("flash of format 1 on BLS12-381", () => {
  const inHex = JSON.parse(readFileSync(new URL("format-1/bls12-381.json", import.meta.url)));
  const [of, issuerKey, sigRl, daaGroup] = ["group", "issuerKey", "sigRl", "daaGroup"].map((name) =>
    fromHex(inHex[name]),
  );
  const basenames = ["example.org"];
  const withFixture = async (name, use) =>
    (await boardWith(`bls12-381-${name}`, "bls12-381")).run(use);

  test("a member signs against its list", () =>
    withFixture("member", async (device) => {
      await expectSigns(device, { of, sigRl, basename: basenames[0] });
      expect(await device.provision({ ca, group: of, basenames, floor: 1 })).toBe("unchanged");
    }));

  test("a pending join finishes", () =>
    withFixture("joining", async (device) => {
      const { nonce, request } = await device.requestJoin();
      const issuer = await createIssuer({ group: of, key: issuerKey });
      await device.finishJoin(issuer.issueCredential(request, nonce));
      await expectSigns(device, { of });
    }));

  test("a whole member of DAA signs", () =>
    withFixture("daa-member", async (device) => {
      const same = { ...daa.WHOLE, group: daaGroup, counter: 2, allowRaw: true };
      expect(await device.daa.provision(same)).toBe("unchanged");
      await daa.expectSigns(device.daa, { of: daaGroup, basename: daa.basename, raw: true });
    }));
});

test.each([
  ["format", RECORD.format + 1],
  ["scheme", RECORD.scheme],
])("a record of a later %s is refused and left alone", async (_, offset) => {
  const board = await provisioned();
  board.tamper((flash) => {
    const bank = bankIn(flash);
    bank[offset] = 0x7f;
    bank.set(sha256(bank.subarray(0, RECORD.digest)), RECORD.digest);
  });
  const before = board.snapshot();
  await board.run(async (device) => {
    const identity = await device.identify();
    expect(identity).toMatchObject({ refusal: "storage-format", limits: { stagedBytes: 0 } });
    await expectRefusal(device.provision({ ...TERMS, eraseKey: true }), "storage-format");
    await expectRefusal(device.loadSigRl(sigRlOf(1, strangers(24))), "storage-format");
    const signature = vector("sigs/sha256-plain-random-base.bin");
    expect((await device.verify({ group, signature, message })).status).toBe("valid");
  });
  expect(board.snapshot().equals(before)).toBe(true);
});

test("a damaged record is not used, gives way to no older one, and is erased later", async () => {
  const board = await provisioned();
  await board.run(async (device) => {
    await device.loadSigRl(sigRlOf(1, []));
    await device.sign(message);
    const flip = () =>
      board.tamper((flash) => {
        bankIn(flash)[RECORD.seed] ^= 1;
      });
    flip();
    await expectRefusal(device.sign(message), "not-provisioned");
    flip();
    expect(await device.identify()).toMatchObject({ state: "member", sigRl: { version: 1 } });
    flip();
    await device.provision(TERMS);
    await expectRefusal(device.sign(message), "no-key");
  });
  expect(holdsPartOf(board.flash(), key.subarray(16))).toBe(false);
});

test("a list beyond the end of a smaller region counts as damaged", async () => {
  const board = await provisioned();
  await board.run((device) => device.loadSigRl(sigRlOf(1, [])));
  const smaller = new NativeBoard({ flashBytes: 136 * 1024 });
  await smaller.feed("");
  smaller.tamper((flash) => board.flash().copy(flash));
  await smaller.run((device) => expectRefusal(device.sign(message), "sig-rl-damaged"));
});

test("the flash model aborts on a third program of a word", async () => {
  const board = await provisioned();
  const snapshot = board.snapshot();
  snapshot[board.settings.flashBytes + RECORD.marks / 4] = 2;
  board.restore(snapshot);
  await expect(board.run((device) => device.sign(message))).rejects.toThrow("erased first");
});

test("the flash model aborts on a program that would set a bit", async () => {
  const board = await provisioned();
  const signTwice = async (device) => {
    await device.sign(Buffer.alloc(3000, 1));
    board.tamper((flash) => flash.fill(0, 8192));
    await device.sign(Buffer.alloc(3000, 1));
  };
  await expect(board.run(signTwice)).rejects.toThrow("cannot set a bit");
});
