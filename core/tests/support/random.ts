// Seeded values, rich in boundaries. ANONATTEST_SEED chooses other ones.

import { createHash } from "node:crypto";
import { beforeEach } from "vitest";
import { mod, toInteger } from "../model/fields.ts";

let label = "";
let draws = 0;

// A test draws the same values whichever others run.
beforeEach(({ task }) => {
  label = task.name;
  draws = 0;
});

export const randomBytes = (outputLength) =>
  createHash("shake256", { outputLength })
    .update(`${process.env.ANONATTEST_SEED ?? 1} ${label} ${draws++}`)
    .digest();

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
export const below = (limit) => randomBytes(4).readUInt32BE() % limit;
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

/** A residue that is often awkward: as it stands, or in either Montgomery form. */
export function awkward(modulus) {
  if (below(3) === 0) return uniform(modulus);
  const bits = bitsOf(modulus);
  const radixBits = bits > 256 ? [384, 392] : [256, 261];
  let value = below(2) ? oneOf(boundaries(modulus)) : mod(runsOfBits(bits), modulus);
  for (let halvings = oneOf([0, 0, ...radixBits]); halvings > 0; halvings--) {
    value = (value & 1n ? value + modulus : value) >> 1n;
  }
  return value;
}
