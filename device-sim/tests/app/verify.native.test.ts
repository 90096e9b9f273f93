import { readFileSync } from "node:fs";
import { createVerifier } from "@anonattest/sdk/epid";
import { afterAll, expect, test } from "vitest";
import {
  ca,
  casesOf,
  flipBit,
  group,
  message,
  vector,
  vectorPath,
} from "../../../tests/support/vectors.js";
import { Device } from "../../src/index.js";
import { NativeBoard } from "../support/native.js";
import { expectSigns, GEOMETRIES, provisioned, sigRlOf, strangers } from "./fixtures.js";

const blank = new Device(await new NativeBoard(GEOMETRIES[0]).link());
const blankOnBls = new Device(await new NativeBoard({ curve: "bls12-381" }).link());
afterAll(() => Promise.all([blank.close(), blankOnBls.close()]));

const CASES = [
  ["fp256bn", blank, "manifest.json"],
  ["fp256bn", blank, "stricter.json"],
  ["bls12-381", blankOnBls, "../epid-bls12-381/manifest.json"],
].flatMap(([curve, device, manifest]) =>
  casesOf(vectorPath(manifest)).map((found) => ({ ...found, curve, device })),
);

test.each(CASES)(
  "a blank device on $curve finds $name $status",
  async ({ device, status, paths }) => {
    const files = Object.entries(paths).map(([name, path]) => [name, readFileSync(path)]);
    const { sig: signature, msg: message, ...options } = Object.fromEntries(files);
    const fault = ({ code, input }) => ({
      status: code.replace("other-curve", "malformed"),
      input,
    });
    const found = await device.verify({ ...options, signature, message }).catch(fault);
    expect(found.status).toBe(status);

    const expected = await createVerifier(options).then((v) => v.verify(signature, message), fault);
    expect(found.entry).toBe(expected.entry);
    expect(found.input === undefined).toBe(expected.input === undefined);
    expect(found.checkedLists?.toSorted()).toEqual(
      expected.checkedLists && Object.keys(expected.checkedLists).sort(),
    );
  },
);

test("it names the file that does not load", async () => {
  const signature = vector("sigs/sha256-plain-random-base.bin");
  const files = {
    group,
    privRl: vector("sha256/privrl-3.bin"),
    sigRl: vector("sha256/sigrl-0.bin"),
    groupRl: vector("grouprl-0.bin"),
  };
  for (const [input, file] of Object.entries(files)) {
    const forged = { ...files, [input]: flipBit(file, 8 * file.length - 1) };
    await expect(blank.verify({ ...forged, ca, signature, message })).rejects.toMatchObject({
      code: "untrusted",
      input,
    });
  }
});

test("a member verifies by the host's files alone, and keeps its own", async () => {
  const sigRl = sigRlOf(9, strangers(24));
  const board = await provisioned();
  await board.run(async (device) => {
    await device.loadSigRl(sigRl);
    const { signature } = await device.sign(message);
    const banks = board.flash().subarray(0, 8192);
    const request = { group, ca, signature, message };
    expect((await device.verify({ ...request, sigRl })).status).toBe("valid");
    const newer = sigRlOf(10, strangers(24));
    expect((await device.verify({ ...request, sigRl: newer })).status).toBe("list-mismatch");
    expect(board.flash().subarray(0, 8192)).toEqual(banks);
    await expectSigns(device, { sigRl });
  });
});
