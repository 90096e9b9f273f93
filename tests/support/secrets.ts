/**
 * Searching memory for secrets, in each form that the core gives them. A secret is an object of its
 * forms, and a set of secrets an object of those by name.
 */

import { expect } from "vitest";
import * as bls12381 from "../../core/tests/model/bls12-381.ts";
import * as fp256bn from "../../core/tests/model/fields.ts";

const { mod, primeField, toInteger } = fp256bn;

export const ORDERS = {
  fp256bn: fp256bn.p,
  "bls12-381": bls12381.p,
  p256: 0xffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551n,
};

const FIELDS = {
  fp256bn: { q: fp256bn.q, size: 32, limbs: 9, limbBits: 29 },
  "bls12-381": { q: bls12381.q, size: 48, limbs: 14, limbBits: 28 },
};

const WORD = 4;
/** From a limb to the next in one lane of a vector. */
const LANE_STRIDE = 16;

export const toBigEndian = (value, size = 32) =>
  Buffer.from(value.toString(16).padStart(2 * size, "0"), "hex");

/** A form is pairs of words that lie `stride` apart. Any one pair gives it away. */
function pairsIn(bytes, stride = WORD) {
  return Array.from({ length: Math.floor(bytes.length / (2 * WORD)) }, (_, pair) => {
    const at = 2 * WORD * pair;
    return [bytes.subarray(at, at + WORD), bytes.subarray(at + WORD, at + 2 * WORD), stride];
  });
}

const wordsOf = (value, size) => pairsIn(toBigEndian(value, size).reverse());

function limbsOf(value, { limbs, limbBits }) {
  const digits = new Int32Array(limbs);
  for (let i = 0, rest = value; i < limbs; i++) {
    const digit = BigInt.asIntN(limbBits, rest);
    digits[i] = Number(digit);
    rest = (rest - digit) >> BigInt(limbBits);
  }
  return Buffer.from(digits.buffer);
}

/** A seed, a MAC key or entropy. Its length is a multiple of four. */
export function secretBytes(bytes) {
  return {
    bytes: pairsIn(Buffer.from(bytes)),
    "words of SHA-256": pairsIn(Buffer.from(bytes).swap32()),
  };
}

/** Bytes or a BigInt, modulo the order of this curve. */
export function secretScalar(given, curve) {
  const order = ORDERS[curve];
  const value = typeof given === "bigint" ? mod(given, order) : toInteger(given);
  return {
    ...secretBytes(toBigEndian(value)),
    words: wordsOf(value),
    "negated words": wordsOf(order - value),
    "Montgomery words": wordsOf((value << 256n) % order),
  };
}

/** The x coordinate of a point of G1, from its first bytes. */
export function secretPoint(encoded, curve) {
  const field = FIELDS[curve];
  const { q, size, limbs, limbBits } = field;
  const x = BigInt.asUintN(q.toString(2).length, toInteger(encoded.subarray(0, size)));
  const residue = (x << BigInt(limbs * limbBits)) % q;
  // A reduced value of simd128 has either sign.
  const signed = [residue, residue - q].map((value) => limbsOf(value, field));
  return {
    ...secretBytes(encoded.subarray(0, size)),
    words: wordsOf(x, size),
    "Montgomery words": wordsOf((x << BigInt(8 * size)) % q, size),
    limbs: signed.flatMap((bytes) => pairsIn(bytes)),
    "limbs in a lane": signed.flatMap((bytes) => pairsIn(bytes, LANE_STRIDE)),
  };
}

function holdsPair(memory, [first, second, stride]) {
  for (let at = memory.indexOf(first); at >= 0; at = memory.indexOf(first, at + 1)) {
    if (second.equals(memory.subarray(at + stride, at + stride + WORD))) return true;
  }
  return false;
}

/** By the name of each secret of which `memory` holds a part, the forms in which it does. */
function findSecrets(memory, secrets) {
  const bytes = Buffer.from(memory.buffer, memory.byteOffset, memory.byteLength);
  const found = Object.entries(secrets).map(([name, forms]) => [
    name,
    Object.keys(forms).filter((form) => forms[form].some((pair) => holdsPair(bytes, pair))),
  ]);
  return Object.fromEntries(found.filter(([, forms]) => forms.length > 0));
}

/**
 * `memory` holds none of the secrets. As the control, `erased`, which is what the wipes overwrote,
 * holds each. Returns the forms in which it does.
 */
export function expectWiped({ memory, erased }, secrets) {
  const found = findSecrets(erased, secrets);
  expect(Object.keys(found), "without the wipes").toEqual(Object.keys(secrets));
  expect(findSecrets(memory, secrets)).toEqual({});
  return found;
}

/** The scalars of a file from `start` on. */
export const scalarsIn = (file, start, count) =>
  Array.from({ length: count }, (_, i) => toInteger(file.subarray(start + 32 * i).subarray(0, 32)));

export const inverseOf = (value, curve) => primeField(ORDERS[curve]).invert(value);

export const asSecrets = (scalars, curve) =>
  Object.fromEntries(Object.entries(scalars).map(([name, k]) => [name, secretScalar(k, curve)]));
