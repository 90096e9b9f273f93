import { createIssuer, createVerifier } from "@anonattest/sdk/epid";
import { describe, expect, test } from "vitest";
import { basename, group, key, message, toHex, vector } from "../../../tests/support/vectors.js";
import { NativeBoard } from "../support/native.js";
import {
  authority,
  expectRefusal,
  expectSigns,
  FACTORY,
  GEOMETRIES,
  holdsPartOf,
  issuer,
  joinSecretOf,
  nonce,
  precomputation,
  provisioned,
  seed,
  TERMS,
} from "./fixtures.js";

test.each(GEOMETRIES)("joins and signs with sectors of $sectorBytes bytes", async (geometry) => {
  const board = new NativeBoard(geometry);
  const sigRl = vector("sha256/sigrl-5.bin");
  const { request } = await board.run(async (device) => {
    expect(await device.identify()).toMatchObject({ state: "blank", refusal: "not-provisioned" });
    await device.provision({ ...TERMS, basenames: [basename] });
    expect(await device.identify()).toMatchObject({ state: "provisioned", refusal: "no-key" });
    return device.requestJoin(nonce);
  });
  const secret = joinSecretOf(board);
  await board.run(async (device) => {
    expect(await device.identify()).toMatchObject({ state: "joining", refusal: "no-key" });
    await device.finishJoin(issuer.issueCredential(request, nonce));
    await expectSigns(device);
    await device.loadSigRl(sigRl);
  });
  await board.run(async (device) => {
    const identity = await device.identify();
    expect(identity.refusal).toBeUndefined();
    expect(identity).toMatchObject({
      board: "native",
      accelerator: "none",
      state: "member",
      scheme: "epid-fp256bn",
      groupId: toHex(group.subarray(4, 20)),
      basenames: "listed",
      sigRl: { entries: 5 },
    });
    await expectSigns(device, { sigRl, text: vector("msg/long.bin") });
    const { signature } = await expectSigns(device, { sigRl, basename });

    // The secret that is looked for below is the one that signs.
    const privRl = Buffer.concat([
      group.subarray(4, 20),
      Buffer.of(0, 0, 0, 1, 0, 0, 0, 1),
      secret,
    ]);
    const verifier = await createVerifier({ group, privRl, sigRl });
    expect(verifier.verify(signature, message).status).toBe("revoked-key");
  });
  expect(holdsPartOf(Buffer.concat(board.sent), secret)).toBe(false);
});

test.each([
  ["member.bin", undefined],
  ["member.bin", "member-precomp.bin"],
  ["member-compressed.bin", undefined],
  ["member-split.bin", undefined],
  ["member-split.bin", "member-split-precomp.bin"],
])("signs with the factory's %s and %s, before and after a restart", async (file, pairings) => {
  const board = new NativeBoard();
  await board.run(async (device) => {
    const precomputation = pairings && vector(`sha256/${pairings}`);
    await device.provision({ ...TERMS, key: vector(`sha256/${file}`), precomputation });
    await expectSigns(device);
  });
  await board.run((device) => expectSigns(device));
});

test.each(["sha384", "sha512", "sha512-256"])("signs in a group with %s", async (hash) => {
  const other = await createIssuer({ hash });
  const of = authority.sign("group", other.group);
  await new NativeBoard().run(async (device) => {
    expect((await device.identify()).hashes).toContain(hash);
    await device.provision({ ...TERMS, group: of, key: other.issueKey() });
    await expectSigns(device, { of });
  });
});

test("no answer holds the key, its precomputation or the seed", async () => {
  const board = new NativeBoard();
  await board.run(async (device) => {
    await device.provision(FACTORY);
    await device.identify();
    await device.loadSigRl(vector("sha256/sigrl-1.bin"));
    await device.presign();
    await device.sign(message);
    await device.benchmark();
    await expectRefusal(device.requestJoin(), "key-present");
    await device.provision(FACTORY);
  });
  for (const secret of [key.subarray(16), precomputation, seed]) {
    expect(holdsPartOf(Buffer.concat(board.sent), secret)).toBe(false);
  }
  expect(holdsPartOf(Buffer.concat(board.sent), key.subarray(0, 16))).toBe(true); // the group id
});

describe("basenames", () => {
  test.each([
    [undefined, [], ["a", ""]],
    [
      ["a", ""],
      ["a", ""],
      ["b", "a\0", "A"],
    ],
    ["any", ["a", "", "x".repeat(5000)], []],
  ])("follow the policy %j", async (basenames, allowed, denied) => {
    const board = await provisioned({ ...FACTORY, basenames });
    await board.run(async (device) => {
      await expectSigns(device);
      for (const basename of allowed) await expectSigns(device, { basename });
      for (const basename of denied) {
        await expectRefusal(device.sign(message, { basename }), "basename-denied");
        await expectRefusal(device.presign({ basename }), "basename-denied");
      }
    });
  });

  test("are refused if the issuer could recognise their pseudonyms", async () => {
    const board = await provisioned({ ...FACTORY, basenames: "any" });
    const reserved = { basename: "anonattest/epid/generator/h1" };
    await board.run((device) => expectRefusal(device.sign(message, reserved), "BASENAME_RESERVED"));
  });
});

describe("a presignature", () => {
  test("serves one signature under its basename, with the list of that moment", async () => {
    const board = await provisioned({ ...FACTORY, basenames: "any" });
    const sigRl = vector("sha256/sigrl-1.bin");
    await board.run(async (device) => {
      await device.presign({ basename });
      expect((await expectSigns(device)).presigned).toBe(false);
      await device.loadSigRl(sigRl);
      expect((await device.identify()).hasPresignature).toBe(true);
      expect((await expectSigns(device, { basename, sigRl })).presigned).toBe(true);
      expect((await device.identify()).hasPresignature).toBe(false);
      expect((await expectSigns(device, { basename, sigRl })).presigned).toBe(false);
    });
  });

  test("does not outlive a restart, a verification or its key", async () => {
    const board = await provisioned();
    await board.run((device) => device.presign());
    await board.run(async (device) => {
      const { presigned, signature } = await expectSigns(device);
      expect(presigned).toBe(false);
      await device.presign();
      await device.verify({ group, signature, message });
      expect((await expectSigns(device)).presigned).toBe(false);
      await device.presign();
      await device.provision({ ...TERMS, floor: 1, eraseKey: true });
      expect((await device.identify()).hasPresignature).toBe(false);
    });
  });
});

test("the benchmark needs a key, and reports four durations", async () => {
  await new NativeBoard().run(async (device) => {
    await device.provision(TERMS);
    await expectRefusal(device.benchmark(), "no-key");
    await device.provision(FACTORY);
    const ticks = await device.benchmark();
    expect(Object.keys(ticks)).toEqual(["sign", "presign", "onlineSign", "verify"]);
    for (const count of Object.values(ticks)) expect(count).toBeGreaterThan(0);
    expect((await expectSigns(device)).presigned).toBe(false);
  });
});

test("a message may fill the staging area, and spares the stored list", async () => {
  const board = await provisioned(FACTORY, GEOMETRIES[0]);
  await board.run(async (device) => {
    const { stagedBytes, ramBytes } = (await device.identify()).limits;
    for (const name of ["sigrl-0", "sigrl-1"]) {
      const sigRl = vector(`sha256/${name}.bin`);
      await device.loadSigRl(sigRl);
      for (const size of [5, ramBytes, ramBytes + 1, stagedBytes, ramBytes + 2]) {
        await expectSigns(device, { sigRl, text: Buffer.alloc(size - 5, `${name} ${size}`) });
      }
    }
  });
});
