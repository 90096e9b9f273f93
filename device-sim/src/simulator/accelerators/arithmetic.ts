/** What the models compute, in BigInt. Only its results are modelled: it is not constant-time. */

/** Affine coordinates. Both accelerators write the identity as (0, 0). */
export type Point = readonly [x: bigint, y: bigint];

/** y² = x³ + ax + b over the integers mod a prime. The group law does not need b. */
export interface Curve {
  readonly prime: bigint;
  readonly a: bigint;
}

export const WORD_BYTES = 4;
export const WORD_BITS = 32;

const IDENTITY: Point = [0n, 0n];

export function reduce(value: bigint, modulus: bigint): bigint {
  const remainder = value % modulus;
  return remainder < 0n ? remainder + modulus : remainder;
}

/** Euclid's algorithm, for a value that is prime to the modulus. */
export function invert(value: bigint, modulus: bigint): bigint {
  let [r0, r1, s0, s1] = [modulus, reduce(value, modulus), 0n, 1n];
  while (r1 !== 0n) {
    const quotient = r0 / r1;
    [r0, r1, s0, s1] = [r1, r0 - quotient * r1, s1, s0 - quotient * s1];
  }
  return reduce(s0, modulus);
}

export function isIdentity([x, y]: Point): boolean {
  return x === 0n && y === 0n;
}

export function isOnCurve([x, y]: Point, { prime, a }: Curve, b: bigint): boolean {
  return (x ** 3n + a * x + b - y * y) % prime === 0n;
}

function addPoints(first: Point, second: Point, { prime, a }: Curve): Point {
  if (isIdentity(first)) return second;
  if (isIdentity(second)) return first;
  const [[x1, y1], [x2, y2]] = [first, second];
  if (x1 === x2 && (y1 + y2) % prime === 0n) return IDENTITY;
  const [rise, run] = x1 === x2 ? [3n * x1 * x1 + a, 2n * y1] : [y2 - y1, x2 - x1];
  const slope = (rise * invert(run, prime)) % prime;
  const x = reduce(slope * slope - x1 - x2, prime);
  return [x, reduce(slope * (x1 - x) - y1, prime)];
}

export function multiplyPoint(point: Point, scalar: bigint, curve: Curve): Point {
  let multiple = IDENTITY;
  for (const bit of scalar.toString(2)) {
    multiple = addPoints(multiple, multiple, curve);
    if (bit === "1") multiple = addPoints(multiple, point, curve);
  }
  return multiple;
}

export function viewOf(words: Uint32Array): DataView {
  return new DataView(words.buffer, words.byteOffset, words.byteLength);
}

/** Little-endian words, lowest first. They are moved in pairs, which halves the BigInt work. */
export function readInteger(memory: DataView, offset: number, words: number): bigint {
  let next = offset + WORD_BYTES * (words - (words % 2));
  let value = words % 2 ? BigInt(memory.getUint32(next, true)) : 0n;
  while (next > offset) {
    next -= 2 * WORD_BYTES;
    value = (value << 64n) | memory.getBigUint64(next, true);
  }
  return value;
}

export function writeInteger(memory: DataView, offset: number, words: number, value: bigint): void {
  const endOfPairs = offset + WORD_BYTES * (words - (words % 2));
  let rest = value;
  for (let next = offset; next < endOfPairs; next += 2 * WORD_BYTES) {
    memory.setBigUint64(next, rest, true);
    rest >>= 64n;
  }
  if (words % 2) memory.setUint32(endOfPairs, Number(BigInt.asUintN(WORD_BITS, rest)), true);
}
