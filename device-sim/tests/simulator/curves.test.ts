// Which image runs. A signature on BLS12-381 is slow to simulate: the command line's tests make one.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { createSimulator, curveOfFlash, Device, STORAGE_BYTES } from "@anonattest/device-sim";
import { expect, test } from "vitest";
import { committedPath } from "../../scripts/images.mjs";

function flashOf(fixture) {
  const flash = new Uint8Array(STORAGE_BYTES).fill(0xff);
  flash.set(
    gunzipSync(readFileSync(new URL(`../app/format-1/${fixture}.bin.gz`, import.meta.url))),
  );
  return flash;
}

const FLASH = { fp256bn: flashOf("member"), "bls12-381": flashOf("bls12-381-member") };

async function identify(options) {
  const device = new Device(await createSimulator(options));
  return device.identify().finally(() => device.close());
}

test.each([
  [undefined, "fp256bn"],
  ["fp256bn", "fp256bn"],
  ["bls12-381", "bls12-381"],
])("the option curve %s runs the image for %s", async (option, curve) => {
  expect(await identify({ curve: option })).toMatchObject({ board: "pico", curve, state: "blank" });
});

test.each(Object.entries(FLASH))("flash of %s chooses its own image", async (curve, flash) => {
  expect(curveOfFlash(flash)).toBe(curve);
  expect(await identify({ flash })).toMatchObject({ curve, state: "member" });
});

test("erased flash has no curve", () => {
  expect(curveOfFlash(new Uint8Array(STORAGE_BYTES).fill(0xff))).toBeUndefined();
});

test.each([
  [/device on FP256BN, but curve is BLS12-381/, { curve: "bls12-381", flash: FLASH.fp256bn }],
  [/device on BLS12-381, but curve is FP256BN/, { curve: "fp256bn", flash: FLASH["bls12-381"] }],
  [/no accelerator serves BLS12-381/, { curve: "bls12-381", accelerator: "pka" }],
  [/no accelerator serves BLS12-381/, { flash: FLASH["bls12-381"], accelerator: "engine" }],
  [/choose from fp256bn, bls12-381/, { curve: "bn254" }],
])("it refuses options with %s", (words, options) =>
  expect(createSimulator(options)).rejects.toMatchObject({
    code: "bad-input",
    message: expect.stringMatching(words),
  }),
);

test("only a module that is loaded on demand holds the image for BLS12-381", () => {
  const ending = readFileSync(committedPath("bls12-381")).toString("base64").slice(-2000);
  const read = (name) => readFileSync(new URL(`../../dist/esm/${name}`, import.meta.url), "utf8");
  const [, module] = read("index.js").match(/import\("(\.[^"]+)"\)/);
  expect([read("index.js").includes(ending), read(module).includes(ending)]).toEqual([false, true]);
});
