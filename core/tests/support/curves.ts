// Each curve for the suites of the arithmetic: its model, its builds, and how to ask them.

import * as bls12381 from "../model/bls12-381.ts";
import * as groups from "../model/curves.ts";
import * as fields from "../model/fields.ts";
import { BLS12_381_BUILDS, FP256BN_BUILDS } from "./builds.ts";
import { alsoOn, withIntegersOf } from "./probe.ts";

function underTest(model, builds) {
  const words = Math.ceil(model.q.toString(2).length / 32);
  const { hex, request } = withIntegersOf(4 * words);
  /** Puts the cases to the builds of the host, and one in every `stride` to the devices too. */
  const expectAlsoOn =
    (devices, stride) =>
    (cases, chosen = builds.host) =>
      alsoOn(devices, stride)(
        cases.map(([line, answer]) => [line, hex(answer)]),
        chosen,
      );
  return {
    ...model,
    builds,
    words,
    hex,
    request,
    expectAnswers: expectAlsoOn([], 1),
    alsoOnDevices: (stride = 1) => expectAlsoOn(builds.devices, stride),
  };
}

export const FP256BN = {
  ...underTest({ ...fields, ...groups }, FP256BN_BUILDS),
  name: "FP256BN",
  limbs: { count: 9, bits: 29 },
  lambda: fields.mod(36n * fields.t ** 4n - 1n, fields.p),
  /** What fq12_mul_monic_line makes of its two terms. */
  monicLine: (first, second) => fields.sparse([fields.Fq2.one, first, second]),
  /** The prime factors of the twist's cofactor. */
  twistPrimes: [
    131707909n,
    283711789n,
    3098772211609232175081509238617540720660335969756369280050489n,
  ],
};

export const BLS12_381 = {
  ...underTest(bls12381, BLS12_381_BUILDS),
  name: "BLS12-381",
  limbs: { count: 14, bits: 28 },
  lambda: fields.mod(-(bls12381.t ** 2n), bls12381.p),
  monicLine: (first, second) => [
    [first, second, bls12381.Fq2.zero],
    [bls12381.Fq2.zero, bls12381.Fq2.one, bls12381.Fq2.zero],
  ],
  twistPrimes: [
    ...[13n, 13n, 23n, 23n, 2713n, 11953n, 262069n],
    0x8d9f503deeeb5d5c423572788bea4d6ae0490c5afca1eeb2a9d75bb98b95878afab9c0da5cf222c377d87384d026cd73826d177200c0d3b1n,
  ],
};

export const CURVES = [FP256BN, BLS12_381];

/**
 * For each prime of the cofactor, a point of that order. `general` is a point of the whole curve,
 * and `primes` repeats those that divide the cofactor twice.
 */
export function pointsOfSmallOrder(group, general, p, primes) {
  const inCofactor = group.mul(general, p);
  return [...new Set(primes)].map((prime) => {
    const others = primes.reduce((all, other) => (other === prime ? all : all * other), 1n);
    const part = group.mul(inCofactor, others);
    const point = group.isO(group.mul(part, prime)) ? part : group.mul(part, prime);
    if (group.isO(point) || !group.isO(group.mul(point, prime))) {
      throw new Error(`Found no point of order ${prime}`);
    }
    return point;
  });
}
