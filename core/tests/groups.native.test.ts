// The group laws of G1 and G2 on each curve, against its model. Then FP256BN's encodings, and its
// hashing to G1: those of BLS12-381 have a suite of their own.

import { describe, expect, test } from "vitest";
import { CURVES, FP256BN, pointsOfSmallOrder } from "./support/curves.ts";
import { buildsWithHash, HASHES, sized } from "./support/probe.ts";
import { awkward, boundaries, nonzero, randomBytes, times, uniform } from "./support/random.ts";

/** How two points may be related, given two unrelated ones. */
const PAIRS = {
  unrelated: (_, a, b) => [a, b],
  equal: (_, a) => [a, a],
  opposite: (group, a) => [a, group.neg(a)],
  "identity first": (group, a) => [group.O, a],
  "identity second": (group, a) => [a, group.O],
  "two identities": (group) => [group.O, group.O],
};

const randomPoint = (group) => group.fromLogarithm(nonzero(2n ** 32n));

/** With a Z of its own, so that equal points do not look alike. */
function projective(group, point) {
  const { F } = group;
  const z = F.from((modulus) => awkward(modulus) || 1n);
  return group.isO(point) ? [F.zero, z, F.zero] : [...point.map((k) => F.mul(k, z)), z];
}

const transpose = (rows) => rows[0].map((_, column) => rows.map((row) => row[column]));

describe.each(CURVES)("$name", (curve) => {
  const { Fq2, G1, G2, liftToTwist, p, psi, request } = curve;
  const expectAnswers = curve.alsoOnDevices(7);

  /** The three laws on pairs of points, one pair to a lane. */
  function lawCases(type, group, pairs) {
    const [firsts, seconds] = transpose(pairs);
    const lanes = (points) => transpose(points.map((point) => projective(group, point)));
    const sums = pairs.map((pair) => group.add(...pair));
    const cases = [
      [request(`${type}_add`, lanes(firsts), lanes(seconds)), sums],
      [request(`${type}_double`, lanes(firsts)), firsts.map((point) => group.add(point, point))],
    ];
    if (!seconds.some(group.isO)) {
      cases.push([request(`${type}_add_affine`, lanes(firsts), transpose(seconds)), sums]);
    }
    return cases;
  }

  describe.each(Object.keys(PAIRS))("%s points", (relation) => {
    const pair = (group, name) => PAIRS[name](group, randomPoint(group), randomPoint(group));

    test("in every set of lanes of G1", () =>
      expectAnswers(
        times(15, (set) =>
          times(4, (lane) => pair(G1, ((set + 1) >> lane) & 1 ? relation : "unrelated")),
        ).flatMap((pairs) => lawCases("g1v", G1, pairs)),
      ));

    test("in G2", () =>
      expectAnswers(times(10, () => lawCases("g2_projective", G2, [pair(G2, relation)])).flat()));
  });

  test("multiples in G2", () =>
    expectAnswers(
      [...boundaries(p), ...times(4, () => uniform(p))].map((k) => {
        const point = randomPoint(G2);
        return [request("g2_mul", point, k), G2.mul(point, k)];
      }),
    ));

  test("the subgroup check tells G2 from the rest of the twist", () => {
    const inside = times(4, () => randomPoint(G2));
    const outside = times(12, () => liftToTwist(Fq2.from(uniform))).filter(Boolean);
    expect(outside).not.toEqual([]);
    const inCofactor = G2.mul(outside[0], p);
    outside.push(inCofactor, G2.add(inCofactor, inside[0]));
    return expectAnswers([
      ...inside.map((point) => [request("g2_is_in_subgroup", point), true]),
      ...outside.map((point) => [request("g2_is_in_subgroup", point), false]),
      ...[...inside, ...outside].map((point) => [request("g2_psi", point), psi(point)]),
    ]);
  });

  test("the subgroup check refuses a part of each prime order in the cofactor", () => {
    const general = times(20, (x) => liftToTwist([BigInt(x), 1n])).find(Boolean);
    const order = curve.twistPrimes.reduce((product, prime) => product * prime, p);
    expect(G2.mul(general, order)).toEqual(G2.O);
    const parts = pointsOfSmallOrder(G2, general, p, curve.twistPrimes);
    const outside = parts.flatMap((part) => [part, G2.add(part, randomPoint(G2))]);
    return expectAnswers(outside.map((point) => [request("g2_is_in_subgroup", point), false]));
  });
});

describe("FP256BN", () => {
  const { Fq, Fq2, G1, G2, hashToG1, liftToTwist, q, request, squareRoot } = FP256BN;
  const expectAnswers = FP256BN.alsoOnDevices(7);

  test("a point decodes only if it is canonical, on its curve and not the identity", () => {
    const lifted = times(20, (x) => [BigInt(x), squareRoot(G1.ySquared(BigInt(x)))]);
    const twisted = times(20, (x) => liftToTwist([BigInt(x), 1n])).filter(Boolean);
    return expectAnswers([
      [request("g1_decode", G1.O), false],
      [request("g2_decode", G2.O), false],
      ...times(4, () => [request("g2_decode", randomPoint(G2)), true]),
      [request("g1_decode", 1n, 2n + q), false],
      ...lifted
        .filter(([, y]) => y !== undefined)
        .flatMap(([x, y]) => [
          [request("g1_decode", x, y), true],
          [request("g1_decode", x + q, y), false],
          [request("g1_decode", x, Fq.add(y, 1n)), false],
        ]),
      ...twisted.flatMap(([[x0, x1], y]) => [
        [request("g2_decode", x0, x1, y), true],
        [request("g2_decode", x0 + q, x1, y), false],
        [request("g2_decode", x0, x1 + q, y), false],
        [request("g2_decode", x0, x1, Fq2.conjugate(y)), false],
      ]),
    ]);
  });

  test.each(HASHES)("hashing to G1 with %s stops in every lane, and after the last", (hash) => {
    const cases = [];
    for (const wanted = new Set([0, 1, 2, 3, 4, 5]); wanted.size > 0; ) {
      const data = randomBytes(cases.length);
      const [counter, point] = hashToG1(hash, data);
      wanted.delete(counter);
      cases.push([request("hash_to_g1", HASHES.indexOf(hash), sized(data)), [counter, point]]);
    }
    return expectAnswers(cases, buildsWithHash(hash));
  });
});
