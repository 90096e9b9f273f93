import { checkPrimeSync, createHash } from "node:crypto";
import { ed25519 } from "@noble/curves/ed25519.js";
import { describe, expect, test } from "vitest";
import { fromHex } from "../../../tests/support/vectors.ts";
import { buildFor, CORES, toInteger } from "../../scripts/report/board.mjs";
import { multiplyOnBoard, YARDSTICKS } from "../../scripts/report/yardsticks.mjs";

/** The scalar of an Ed25519 key, as RFC 8032 derives it. */
function ed25519Scalar(secret) {
  const digest = createHash("sha512").update(fromHex(secret)).digest();
  const clamped = (toInteger(digest.subarray(0, 32).reverse()) & (2n ** 254n - 8n)) | (2n ** 254n);
  return ed25519.Point.Fn.create(clamped);
}

/** Multiples of each base point: from RFC 6979, from RFC 8032, and by PARI/GP. */
const KNOWN_ANSWERS = {
  secp256r1: {
    k: 0xc9afa9d845ba75166b5c215767b1d6934e50c3db36e89b127b8a622b120f6721n,
    x: 0x60fed4ba255a9d31c961eb74c6356d68c049b8923b61fa6ce669622e60f29fb6n,
    y: 0x7903fe1008b8bc99a41ae9e95628bc64f2f1b20c2d7e9f5177a3c294d4462299n,
  },
  ed25519: {
    k: ed25519Scalar("9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"),
    ...ed25519.Point.fromHex(
      "d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a",
    ).toAffine(),
  },
  c1665: {
    k: 0x123456789abcdef0fedcba9876543210a5a5a5a5an,
    x: 0x1a0791cb3522dce48ca70d8ba4301ee1a0926577ffn,
    y: 0x2b7f8d51e2ae08d6723df7a5cd7f6e308583919990n,
  },
};

async function multiplesOfBase(core, curve, scalars) {
  const base = YARDSTICKS[curve].BASE.toAffine();
  const cases = scalars.map((k) => [curve, base, k]);
  return multiplyOnBoard(await buildFor(core, "yardsticks"), cases);
}

describe.each(Object.entries(KNOWN_ANSWERS))("%s", (curve, { k, x, y }) => {
  const { BASE, ZERO, Fn } = YARDSTICKS[curve];

  test.each(CORES)("on %s, the known answer takes as long as the scalar 1", async (core) => {
    const [known, one] = await multiplesOfBase(core, curve, [k, 1n]);
    expect([known.multiple, one.multiple]).toEqual([{ x, y }, BASE.toAffine()]);
    expect(known.instructions).toBe(one.instructions);
  });

  test("scalars at the edges, and the order that is claimed", async () => {
    const answers = await multiplesOfBase("cortex-m4", curve, [0n, 2n, Fn.ORDER - 1n, Fn.ORDER]);
    expect(answers.map(({ multiple }) => multiple)).toEqual(
      [ZERO, BASE.double(), BASE.negate(), ZERO].map((point) => point.toAffine()),
    );
  });
});

test("C1665 and its twist have four times a prime of points, and its law is complete", () => {
  const { Fp } = YARDSTICKS.c1665;
  const { p, n, d } = YARDSTICKS.c1665.CURVE();
  // The base point has order n, and no other multiple of n lies within Hasse's bound.
  const trace = p + 1n - 4n * n;
  expect(trace ** 2n).toBeLessThanOrEqual(4n * p);
  expect((p + 1n + trace) % 4n).toBe(0n);
  expect([p, n, (p + 1n + trace) / 4n].filter((value) => !checkPrimeSync(value))).toEqual([]);
  expect(Fp.pow(d, (p - 1n) / 2n)).toBe(p - 1n);
});
