// Encodings that no format of BLS12-381 may accept, made with @noble/curves.

import { bls12_381 } from "@noble/curves/bls12-381.js";

const { G1, G2, fields } = bls12_381;
const { Fp, Fp2, Fr } = fields;
const [COMPRESSED, IDENTITY, LARGER] = [0x80, 0x40, 0x20];

const bigEndian = (value, size) => Buffer.from(value.toString(16).padStart(2 * size, "0"), "hex");
const withFlags = (bytes, flags) => Uint8Array.from(bytes).with(0, (bytes[0] & 0x1f) | flags);

/** The coordinates of a field element, in the order of their encoding. */
const partsOf = (value) => (typeof value === "bigint" ? [value] : [value.c1, value.c0]);
const encodeParts = (parts, flags) =>
  withFlags(Buffer.concat(parts.map((part) => bigEndian(part, 48))), flags);

/** noble's own encoder refuses points outside the subgroup. */
function encode(point) {
  const { x, y } = point.toAffine();
  const isLarger = 2n * partsOf(y).find((part) => part !== 0n) > Fp.ORDER;
  return encodeParts(partsOf(x), COMPRESSED | (isLarger ? LARGER : 0));
}

/** Likewise its multiplication refuses factors past the subgroup's order. */
function times(point, factor) {
  let sum = point.subtract(point);
  for (const bit of factor.toString(2)) sum = bit === "1" ? sum.double().add(point) : sum.double();
  return sum;
}

/** Each small x, with a point of the curve if it has one there. */
function* candidates({ Point }, field, lift) {
  for (let i = 1n; ; i++) {
    const x = lift(i);
    const square = field.add(field.pow(x, 3n), Point.CURVE().b);
    const isSquare = field.eql(field.pow(square, (field.ORDER - 1n) / 2n), field.ONE);
    yield { x, point: isSquare && Point.fromAffine({ x, y: field.sqrt(square) }) };
  }
}

function first(items, pick) {
  for (const item of items) {
    const picked = pick(item);
    if (picked) return picked;
  }
}

function describeGroup(group, field, lift, primes) {
  const find = (pick) => first(candidates(group, field, lift), pick);
  const ofOrder = (prime) => {
    let rest = group.Point.CURVE().h * Fr.ORDER;
    while (rest % prime === 0n) rest /= prime;
    return find(({ point }) => {
      let part = point && times(point, rest);
      if (!part || part.is0()) return undefined;
      while (!times(part, prime).is0()) part = times(part, prime);
      return part;
    });
  };
  // A point of the subgroup whose x still fits below the flags once q is added to it.
  let low = group.Point.BASE;
  while (partsOf(low.toAffine().x)[0] + Fp.ORDER >= 2n ** 381n) low = low.add(group.Point.BASE);
  return {
    Point: group.Point,
    low,
    small: primes.map((prime) => [prime, ofOrder(prime)]),
    uncleared: find(({ point }) => point),
    offCurve: find(({ x, point }) => !point && x),
  };
}

const GROUPS = {
  48: describeGroup(G1, Fp, (i) => i, [3n, 11n]),
  96: describeGroup(G2, Fp2, (i) => Fp2.create({ c0: i, c1: 1n }), [13n, 23n]),
};

/** What may not stand in place of a valid point of G1 or G2, by name. */
export function badPointsFor(valid) {
  const { Point, low, small, uncleared, offCurve } = GROUPS[valid.length];
  const point = Point.fromBytes(Uint8Array.from(valid));
  const flags = valid[0] & 0xe0;
  const zeros = new Uint8Array(valid.length);
  const lowParts = partsOf(low.toAffine().x);
  const unreduced = lowParts.map((part, at) => [
    `coordinate ${at} not below q`,
    encodeParts(lowParts.with(at, part + Fp.ORDER), encode(low)[0] & 0xe0),
  ]);
  return Object.fromEntries([
    ...small.map(([prime, part]) => [`order ${prime}`, encode(part)]),
    ...small.map(([prime, part]) => [`plus order ${prime}`, encode(point.add(part))]),
    ["cofactor not cleared", encode(uncleared)],
    ["off the curve", encodeParts(partsOf(offCurve), COMPRESSED)],
    ["identity", withFlags(zeros, COMPRESSED | IDENTITY)],
    ["identity with a sign", withFlags(zeros, COMPRESSED | IDENTITY | LARGER)],
    ["identity flag on a point", withFlags(valid, flags | IDENTITY)],
    ["not compressed", withFlags(valid, flags & ~COMPRESSED)],
    ["zeros", zeros],
    ...unreduced,
  ]);
}

/** The same for a scalar. The first is another encoding of the same value. */
export function badScalarsFor(valid) {
  const value = BigInt(`0x${Buffer.from(valid).toString("hex")}`);
  return {
    "plus p": bigEndian(value + Fr.ORDER, 32),
    p: bigEndian(Fr.ORDER, 32),
    "all ones": new Uint8Array(32).fill(0xff),
  };
}

/** A copy with `part` written at `offset`. */
export function patched(file, offset, part) {
  const copy = Uint8Array.from(file);
  copy.set(part, offset);
  return copy;
}
