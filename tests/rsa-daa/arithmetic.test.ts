import { checkPrimeSync } from "node:crypto";
import { expect, test } from "vitest";
import { fc } from "../support/properties.js";
import { invert, mapValues, toBytes } from "./integers.js";
import { BITS, HOST_MASKS, JOIN_MASKS, TPM_MASKS } from "./lengths.js";
import { Modulus } from "./modulus.js";
import primes from "./primes.json" with { type: "json" };

const PRIME = 2n ** 61n - 1n;

function plainPower(base, exponent) {
  if (exponent < 0n) return plainPower(base, -exponent * (PRIME - 2n));
  const digits = [...exponent.toString(2)];
  return digits.reduce((power, digit) => (power * power * base ** BigInt(digit)) % PRIME, 1n);
}

test("a product of powers agrees with square-and-multiply, on fixed bases and others", () => {
  const modulus = new Modulus(PRIME, [3n, 5n]);
  const base = fc.oneof(fc.constantFrom(3n, 5n), fc.bigInt(1n, PRIME - 1n));
  const exponent = fc.oneof(
    fc.constantFrom(0n, 1n, -1n, 2n ** 368n - 1n, 2n ** 368n, 2n ** 1104n + 1n),
    fc.nat(2800).chain((bits) => fc.bigInt(-(2n ** BigInt(bits)), 2n ** BigInt(bits))),
  );
  fc.assert(
    fc.property(fc.array(fc.tuple(base, exponent), { maxLength: 6 }), (powers) => {
      const expected = powers.reduce((all, power) => (all * plainPower(...power)) % PRIME, 1n);
      expect(modulus.product(powers)).toBe(expected);
    }),
  );
});

test("a value without an inverse, or too wide for its field, is an error", () => {
  expect(() => invert(6n, 15n)).toThrow("no inverse");
  expect(() => toBytes(256n, 8)).toThrow("does not fit");
  expect(() => toBytes(-1n, 8)).toThrow("does not fit");
});

test("the committed primes have the sizes and the structure that the scheme needs", () => {
  const { p, q, rho, Gamma } = mapValues(primes, BigInt);
  const lengths = [p, q, p * q, rho, Gamma].map((value) => value.toString(2).length);
  expect(lengths).toEqual([1024, 1024, BITS.modulus, BITS.rho, BITS.Gamma]);
  const expectedPrime = [p, q, p >> 1n, q >> 1n, rho, Gamma];
  expect(expectedPrime.filter((value) => !checkPrimeSync(value))).toEqual([]);
  expect((Gamma - 1n) % rho).toBe(0n);
  expect((Gamma - 1n) % rho ** 2n).not.toBe(0n);
});

test("the masks have their full sizes", () => {
  expect(JOIN_MASKS).toEqual({ f0: 344, f1: 344, v: 2368 });
  expect(TPM_MASKS).toEqual({ f0: 344, f1: 344, v: 2776 });
  expect(HOST_MASKS).toEqual({ e: 360, ee: 977, w: 2368, r: 2368, ew: 2737, er: 2737 });
});
