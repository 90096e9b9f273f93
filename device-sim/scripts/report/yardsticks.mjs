// Scott's three yardsticks: a scalar multiplication on curves that have no pairing.

import { edwards } from "@noble/curves/abstract/edwards.js";
import { ed25519 } from "@noble/curves/ed25519.js";
import { p256 } from "@noble/curves/nist.js";
import { ScriptError } from "../../../scripts/run.mjs";
import { runScript, toBytes, toInteger } from "./board.mjs";
import { integerFrom } from "./inputs.mjs";
import { costOf } from "./sizes.mjs";

/** The paper gives p and d. PARI/GP counted the points. G has order n, an even x and the least y. */
const c1665 = edwards({
  p: 2n ** 166n - 5n,
  a: 1n,
  d: 5766n,
  h: 4n,
  n: 0xffffffffffffffffffffd5ef0180ff0a99dba8b27n,
  Gx: 0x13ebf1cadcba2909890e082b48870404bab0237604n,
  Gy: 9n,
});

/** The points of each, in the order of firmware/measure/yardsticks/main.c. */
export const YARDSTICKS = { secp256r1: p256.Point, ed25519: ed25519.Point, c1665 };

/** For each [curve, affine point, scalar], the board's answer with the `multiple` that it found. */
export async function multiplyOnBoard(build, cases) {
  const fields = cases.flatMap(([curve, { x, y }, k]) => {
    const words = (value) =>
      toBytes(value, 4 * Math.ceil(YARDSTICKS[curve].Fp.BITS / 32)).reverse();
    const number = Object.keys(YARDSTICKS).indexOf(curve);
    return [[number], Buffer.concat([x, y].map(words)), words(k)];
  });
  const { answers } = await runScript(build, "yardsticks", fields);
  return answers.map((answer) => {
    const yx = Buffer.from(answer.output).reverse();
    const [y, x] = [yx.subarray(0, yx.length / 2), yx.subarray(yx.length / 2)].map(toInteger);
    return { ...answer, multiple: { x, y } };
  });
}

export async function measureYardsticks(build) {
  const cases = Object.entries(YARDSTICKS).map(([curve, { BASE, Fn }]) => {
    const [j, k] = ["P", "k"].map((seed) => Fn.create(integerFrom(seed)));
    return [curve, BASE.multiplyUnsafe(j), k];
  });
  const affine = cases.map(([curve, point, k]) => [curve, point.toAffine(), k]);
  const answers = await multiplyOnBoard(build, affine);
  return Object.fromEntries(
    cases.map(([curve, point, k], index) => {
      const { multiple } = answers[index];
      const { x, y } = point.multiplyUnsafe(k).toAffine();
      if (multiple.x !== x || multiple.y !== y) {
        throw new ScriptError(`the multiple on ${curve} is wrong on ${build.core}`);
      }
      return [curve, { mul: costOf(build, answers[index], `${curve}_mul`) }];
    }),
  );
}
