// Seeded values, rich in boundaries. ANONATTEST_SEED chooses other ones.

import { createHash } from "node:crypto";
import { beforeEach } from "vitest";
import { primeField, toInteger } from "../model/fields.ts";

let label = "";
let draws = 0;
let pool = [];

// A test draws the same values whichever others run.
beforeEach(({ task }) => {
  label = task.name;
  draws = 0;
  pool = [];
});

export const randomBytes = (outputLength) =>
  createHash("shake256", { outputLength })
    .update(`${process.env.ANONATTEST_SEED ?? 1} ${label} ${draws++}`)
    .digest();

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Small draws are by far the most common, so each hash serves many. */
export function below(limit) {
  if (pool.length === 0) pool = [...new Uint32Array(new Uint8Array(randomBytes(1024)).buffer)];
  return pool.pop() % limit;
}

export const oneOf = (values) => values[below(values.length)];
export const uniform = (modulus) => toInteger(randomBytes(80)) % modulus;
export const nonzero = (modulus) => 1n + uniform(modulus - 1n);

const bitsOf = (modulus) => modulus.toString(2).length;

export function boundaries(modulus) {
  const top = 2n ** BigInt(bitsOf(modulus) - 1);
  return [
    ...[0n, 1n, 2n, 3n, modulus - 2n, modulus - 1n],
    ...[modulus / 2n, modulus / 2n + 1n, top, 2n * top - modulus],
  ];
}

/** Runs of ones and zeros, along which carries travel far. */
export function runsOfBits(bits) {
  let value = 0n;
  for (let run = below(5); run >= 0; run--) value ^= (1n << BigInt(below(bits + 1))) - 1n;
  return value;
}

const forms = new Map();

/** What takes a stored value to its residue: 1, or the inverse of either back end's radix. */
function formsOf(modulus) {
  if (!forms.has(modulus)) {
    const radixBits = bitsOf(modulus) > 256 ? [384n, 392n] : [256n, 261n];
    const { invert } = primeField(modulus);
    forms.set(modulus, [1n, 1n, ...radixBits.map((bits) => invert(2n ** bits % modulus))]);
  }
  return forms.get(modulus);
}

/** A residue that is often awkward: as it stands, or in either Montgomery form. */
export function awkward(modulus) {
  if (below(3) === 0) return uniform(modulus);
  const value = below(2) ? oneOf(boundaries(modulus)) : runsOfBits(bitsOf(modulus));
  return (value * oneOf(formsOf(modulus))) % modulus;
}
