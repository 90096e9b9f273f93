// What BLS12-381 has of its own, against @noble/curves: compressed points, the cofactor of G1, and
// RFC 9380.

import { describe, expect, test } from "vitest";
import { BLS12_381, pointsOfSmallOrder } from "./support/curves.ts";
import { agreedAnswers, sized } from "./support/probe.ts";
import { awkward, boundaries, nonzero, randomBytes, times, uniform } from "./support/random.ts";

const { Fq, Fq2, G1, G2, hashToCurve, hex, mapToSubgroup, p, q, request, t } = BLS12_381;
const expectAnswers = BLS12_381.alsoOnDevices(7);

const [COMPRESSED, IDENTITY, LARGER_Y] = [0x80, 0x40, 0x20];
const ALL_FLAGS = times(8, (bits) => bits << 5);
const X_LIMIT = 2n ** 381n;

const randomPoint = (group) => group.fromLogarithm(nonzero(p));

/** Any x below X_LIMIT under any flags. In G2 the imaginary part comes first. */
function flagged(x, flags) {
  const bytes = Buffer.from(hex([x].flat().reverse()), "hex");
  bytes[0] |= flags;
  return bytes;
}

/** Noble encodes only points of the subgroup, and the tests need others too. */
function compress([x, y]) {
  const deciding = [y].flat().findLast((part) => part !== 0n);
  return flagged(x, COMPRESSED | (deciding > q / 2n ? LARGER_Y : 0));
}

test("square roots in Fq2, also of elements with a part that is zero", () => {
  const parts = [...boundaries(q), ...times(10, () => uniform(q))];
  const squares = [
    ...parts.map((real) => [real, 0n]), // all of Fq has roots: real ones, or imaginary
    ...parts.map((part) => Fq2.sqr([part, part])),
    ...times(30, () => Fq2.sqr(Fq2.from(awkward))),
  ];
  return expectAnswers(squares.map((a) => [request("fq2_sqrt", a), a]));
});

describe.each([
  ["g1", G1],
  ["g2", G2],
])("compressed points of %s", (type, group) => {
  const decoding = (bytes, point) => [request(`${type}_decode`, bytes), point ? [1, point] : 0];

  test("are noble's, both ways and for either sign", () => {
    const points = [group.generator, ...times(8, () => randomPoint(group))];
    return expectAnswers([
      [request(`${type}_encode`, group.O), group.encode(group.O)],
      ...[...points, ...points.map(group.neg)].flatMap((point) => {
        const bytes = group.encode(point);
        expect(compress(point)).toEqual(bytes);
        return [[request(`${type}_encode`, point), bytes], decoding(bytes, point)];
      }),
    ]);
  });

  test("decode under two of the eight combinations of flags, and never as the identity", () => {
    const encodings = ALL_FLAGS.map((flags) => flagged(group.generator[0], flags));
    const points = encodings.map(group.decode);
    expect(points.filter(Boolean)).toHaveLength(2);
    return expectAnswers([
      ...encodings.map((bytes, i) => decoding(bytes, points[i])),
      ...ALL_FLAGS.map((flags) => decoding(flagged(group.F.zero, flags))),
    ]);
  });

  test("do not decode with q added to a part of x", () => {
    const fits = ([x]) => [x].flat().every((part) => part + q < X_LIMIT);
    let point = group.generator;
    while (!fits(point)) point = group.add(point, group.generator);
    const [x, y] = point;
    const raised = type === "g1" ? [x + q] : [0, 1].map((i) => x.with(i, x[i] + q));
    const encodings = raised.map((other) => compress([other, y]));
    expect(encodings.filter(group.decode)).toEqual([]);
    return expectAnswers([
      decoding(compress(point), point),
      ...encodings.map((bytes) => decoding(bytes)),
      ...[q, X_LIMIT - 1n].map((part) =>
        decoding(
          flagged(
            group.F.from(() => part),
            COMPRESSED,
          ),
        ),
      ),
    ]);
  });

  test("do not decode from an x without a point", () => {
    const xs = times(30, () => group.F.from(awkward)).filter((x) => !group.lift(x));
    return expectAnswers(xs.map((x) => decoding(flagged(x, COMPRESSED))));
  });
});

test("the real part of x in G2 has no flags", () => {
  const bytes = G2.encode(G2.generator);
  const encodings = [COMPRESSED, IDENTITY, LARGER_Y].map((flag) =>
    bytes.with(48, bytes[48] | flag),
  );
  return expectAnswers(encodings.map((spoilt) => [request("g2_decode", spoilt), false]));
});

// g2_decode leaves the subgroup to a later check, so these points of the twist come through.
test("where y in G2 is real or imaginary, that part gives the sign", () => {
  // The imaginary part of x^3 + 4 (1 + u) is 3 x0^2 x1 - x1^3 + 4.
  const points = times(24, (i) => BigInt(i + 1)).flatMap((x1) => {
    const x0 = Fq.sqrt(Fq.mul(Fq.sub(x1 ** 3n, 4n), Fq.invert(3n * x1)));
    return x0 === undefined ? [] : [G2.lift([x0, x1])];
  });
  expect(new Set(points.map(([, y]) => y.indexOf(0n)))).toEqual(new Set([0, 1]));
  return expectAnswers(
    [...points, ...points.map(G2.neg)].flatMap((point) => [
      [request("g2_encode", point), compress(point)],
      [request("g2_decode", compress(point)), [true, point]],
    ]),
  );
});

describe("the cofactor of G1", () => {
  const PRIMES = [3n, ...[11n, 10177n, 859267n, 52437899n].flatMap((prime) => [prime, prime])];
  const general = (first) => times(20, (i) => G1.lift(first + BigInt(i))).filter(Boolean);
  const smallOrders = () => pointsOfSmallOrder(G1, general(5n)[0], p, PRIMES);

  test("keeps out points of each small order, their sums with good points, and general ones", () => {
    expect(PRIMES.reduce((product, prime) => product * prime)).toBe((t - 1n) ** 2n / 3n);
    const outside = [
      ...smallOrders().flatMap((part) => [part, G1.neg(part), G1.add(part, randomPoint(G1))]),
      ...general(uniform(q - 20n)),
    ];
    expect(outside.filter(G1.isInSubgroup)).toEqual([]);
    return BLS12_381.alsoOnDevices(3)(
      outside.map((point) => [request("g1_decode", compress(point)), false]),
    );
  });

  test("a batch of any length ends at a bad point in any lane", () => {
    const points = times(9, () => randomPoint(G1));
    const sound = points.map(G1.encode);
    const [orderThree] = smallOrders();
    const bad = [
      compress(G1.add(points[0], orderThree)),
      compress(orderThree),
      flagged(1n, COMPRESSED), // 5 is no square
      G1.encode(G1.O),
      sound[0].with(0, sound[0][0] ^ COMPRESSED),
    ];
    const batch = (encodings, decoded) => [
      request("g1_decode_many", encodings.length, encodings),
      [times(2, () => decoded === encodings.length), decoded, points.slice(0, decoded)],
    ];
    return BLS12_381.expectAnswers([
      ...[0, 1, 2, 3, 4, 5, 9].map((count) => batch(sound.slice(0, count), count)),
      ...bad.flatMap((point) => times(4, (at) => batch(sound.slice(0, 4).with(at, point), at))),
      ...[1, 2, 3, 5, 8, 9].map((count) =>
        batch(sound.slice(0, count).with(-1, bad[0]), count - 1),
      ),
      batch(sound.with(1, bad[0]).with(6, bad[1]), 1),
    ]);
  });
});

describe("RFC 9380", () => {
  const TEST_TAG = Buffer.from("QUUX-V01-CS02-with-BLS12381G1_XMD:SHA-256_SSWU_RO_");
  const hashing = (tag, message) => request("hash_to_curve", sized(tag), sized(message));

  test("the messages of its appendix J.9.1", async () => {
    const messages = ["", "abc", "abcdef0123456789", `q128_${"q".repeat(128)}`];
    const all = [...messages, `a512_${"a".repeat(512)}`].map((text) => Buffer.from(text));
    await BLS12_381.alsoOnDevices()(
      all.map((message) => [hashing(TEST_TAG, message), hashToCurve(TEST_TAG, message)]),
    );
    const [empty] = await agreedAnswers([hashing(TEST_TAG, "")], BLS12_381.builds.host);
    expect(empty.slice(0, 96)).toBe(
      "052926add2207b76ca4fa57a8734416c8dc95e24501772c814278700eed6d1e4e8cf62d9c09db0fac349612b759e79a1",
    );
  });

  test("tags of every size, and long messages", () =>
    expectAnswers(
      [0, 1, 31, 32, 55, 56, 64, 119, 1000, 70000].map((size, i) => {
        const [tag, message] = [randomBytes([1, 22, 23, 255][i % 4]), randomBytes(size)];
        return [hashing(tag, message), hashToCurve(tag, message)];
      }),
    ));

  test("EPID has the tag of the formats' page", () => {
    const tag = "ANONATTEST-EPID-V01-CS01-with-BLS12381G1_XMD:SHA-256_SSWU_RO_";
    const name = randomBytes(20);
    return expectAnswers([[request("hash_to_g1", sized(name)), hashToCurve(tag, name)]]);
  });

  test("the map in either lane, with its exceptional inputs", () => {
    /** With 0, the inputs for which Z^2 u^4 + Z u^2 has no inverse. */
    const singular = Fq.sqrt(Fq.neg(Fq.invert(11n)));
    /** It reaches a root of the isogeny's denominator, whose image is the identity. */
    const toKernel =
      0x0598c1367bbd9d3b73dfefb263a117bcdbcb4c7a282897d4a20589ad2ea80da73b23a465e2c291e7ef0fde593438f513n;
    expect(mapToSubgroup(toKernel)).toEqual(G1.O);
    const special = [0n, singular, q - singular, toKernel, q - toKernel];
    const pairs = [
      ...special.flatMap((u) => [
        [u, uniform(q)],
        [uniform(q), u],
      ]),
      [0n, toKernel],
      ...times(10, () => [awkward(q), awkward(q)]),
    ];
    return BLS12_381.alsoOnDevices(3)(
      pairs.map((pair) => [request("map_to_curve", pair), pair.map((u) => mapToSubgroup(u))]),
    );
  });
});
