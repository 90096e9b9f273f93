import { CURVES, createCurve, createSkKem } from "@anonattest/eta";
import { afterEach, describe, expect, test, vi } from "vitest";
import { thrownBy } from "../../../tests/support/errors.ts";
import { bytesOf, integer, masterKeyOf, pointOf, VECTORS } from "./vectors.ts";

const REASONS = {
  "x has a bit at or above position m": "element-range",
  "not on the curve": "not-on-curve",
  "on the curve, order 5": "not-in-g1",
  "on the curve, order 5r": "not-in-g1",
};

afterEach(() => vi.restoreAllMocks());

test("CURVES are those of the vectors", () => {
  expect(CURVES).toEqual(VECTORS.map(({ m, trinomial_a: a, b }) => ({ m, a, b })));
});

describe.each(VECTORS)("m = $m, b = $b", async (known) => {
  const { m, b } = known;
  const curve = await createCurve({ m, b });
  const hexOf = (elements) => elements.map(curve.field.toHex);
  const coordinates = (point) => (point.isInfinity ? null : hexOf([point.x, point.y]));

  test("the constants", () => {
    const { epsilon, cofactor, r, generator } = curve;
    expect([epsilon, cofactor, r]).toEqual([known.epsilon, known.cofactor, integer(known.r)]);
    expect(BigInt(cofactor) * r).toBe(integer(known.order));
    expect(coordinates(generator)).toEqual(known.generator);
  });

  test.each(["tuned", "comb", "constant-time"])("the field and e, on %s", async (multiplier) => {
    const onMultiplier = await createCurve({ m, b, multiplier });
    const { multiply, square, sqrt, invert, fromHex } = onMultiplier.field;
    for (const row of known.field) {
      const [x, y] = [row.a, row.b].map(fromHex);
      const expected = [row.mul, row.sqr, row.sqrt, row.inv ?? row.a];
      expect(hexOf([multiply(x, y), square(x), sqrt(x), invert(x)])).toEqual(expected);
    }
    for (const { p, q, pairing } of known.pairings) {
      const value = onMultiplier.pair(pointOf(curve, p), pointOf(curve, q));
      expect(value.toBytes()).toEqual(bytesOf(pairing));
    }
  });

  test("the tower", () => {
    const { multiply, square, frobenius, invert } = curve.tower;
    for (const row of known.extension) {
      const [x, y] = [row.a.map(integer), row.b.map(integer)];
      const results = [multiply(x, y), square(x), frobenius(x), invert(x)];
      expect(results.map(hexOf)).toEqual([row.mul, row.sqr, row.frobenius, row.inv]);
    }
  });

  test("multiples of the generator", () => {
    for (const { k, point } of known.generator_multiples) {
      expect(coordinates(curve.generator.multiply(integer(k)))).toEqual(point);
    }
  });

  test.runIf(known.hash_to_point)("hashes", () => {
    for (const { message, point } of known.hash_to_point) {
      expect(coordinates(curve.hashToPoint(message))).toEqual(point);
    }
  });

  test("Ronan's pairing, its conversion, and the Miller loop", () => {
    for (const row of known.pairings) {
      const [p, q] = [pointOf(curve, row.p), pointOf(curve, row.q)];
      const ronan = curve.pairRonan(p, q);
      expect(hexOf(curve.fromRonan(ronan).coefficients)).toEqual(row.pairing);
      if (row.ronan) expect(hexOf(ronan)).toEqual(row.ronan);
      if (row.miller) expect(hexOf(curve.millerLoop(p, q))).toEqual(row.miller);
    }
  });

  test("invalid points are refused, each for its reason", () => {
    for (const { why, point } of known.invalid_points) {
      const code = REASONS[why];
      expect(
        thrownBy(() => pointOf(curve, point)),
        why,
      ).toMatchObject({ name: "EtaError", code });
      expect(
        thrownBy(() => curve.pointFromBytes(bytesOf(point))),
        why,
      ).toMatchObject({ code });
    }
  });

  test.runIf(known.sk_kem)("SK-KEM", () => {
    const kem = createSkKem(curve);
    const publicKey = kem.publicKey(masterKeyOf(known));
    expect(publicKey).toEqual(bytesOf(known.sk_kem.public));
    for (const { identity, private_key, seed, u, v, key } of known.sk_kem.cases) {
      const privateKey = kem.extract(masterKeyOf(known), identity);
      expect(privateKey).toEqual(bytesOf(private_key));
      expect(kem.checkKey(publicKey, identity, privateKey)).toBe(true);
      vi.spyOn(crypto, "getRandomValues").mockImplementation((bytes) => bytes.set(bytesOf(seed)));
      const ciphertext = { u: bytesOf(u), v: bytesOf(v) };
      expect(kem.encapsulate(publicKey, identity)).toEqual({ sharedKey: bytesOf(key), ciphertext });
      expect(kem.decapsulate(publicKey, identity, privateKey, ciphertext)).toEqual(bytesOf(key));
    }
  });
});
