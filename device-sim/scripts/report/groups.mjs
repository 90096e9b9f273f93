// The operations in G1, G2 and GT, each checked against the model that the core's tests use.

import { join } from "node:path";
import { build as bundle } from "esbuild";
import { ROOT, ScriptError } from "../../../scripts/run.mjs";
import { nameInC, runScript, toBytes } from "./board.mjs";
import { integerFrom } from "./inputs.mjs";
import { costOf } from "./sizes.mjs";

/** FP256BN's is BigInt alone, and that of BLS12-381 is @noble/curves. */
const MODELS = { fp256bn: ["fields", "curves"], "bls12-381": ["bls12-381"] };

/** In the order of firmware/measure/groups.c, with the name of each there. */
const OPERATIONS = {
  g1Mul: "g1_mul",
  g2Mul: "g2_mul",
  gtPower: "gt_power",
  millerLoop: "miller_loop",
  finalExponentiation: "final_exponentiation",
  pairing: "pairing",
};

/** Node 20 does not load TypeScript by itself. */
async function importModel(curve) {
  const contents = MODELS[curve].map((name) => `export * from "./${name}.ts";`).join("");
  const stdin = { contents, resolveDir: join(ROOT, "core/tests/model") };
  const options = { stdin, bundle: true, write: false, format: "esm", platform: "node" };
  const [{ text }] = (await bundle(options)).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

/** The script's fields, and the bytes that each operation must give. */
async function makeCase(curve) {
  const { p, q, G1, G2, Fq12, pairing } = await importModel(curve);
  const scalar = (seed) => integerFrom(seed) % p;
  const elements = (value) =>
    value.flat(Infinity).map((x) => toBytes(x, q.toString(16).length / 2));
  const [P, Q] = [G1.fromLogarithm(scalar("P")), G2.fromLogarithm(scalar("Q"))];
  const e = pairing(P, Q);
  const logarithms = [1n, 0x1fdn, 0x9b07n, 0xc4a35n];
  const bases = logarithms.map((logarithm) => Fq12.pow(e, logarithm));
  const k = bases.map((_, index) => scalar(`k${index}`));
  const exponent = k.reduce((sum, term, index) => sum + term * logarithms[index], 0n);
  // A Miller loop's value is fixed only up to a factor that the final exponentiation removes. The
  // board raises the loop's own result, so that row checks both.
  const results = {
    g1Mul: G1.mul(P, k[0]),
    g2Mul: G2.mul(Q, k[0]),
    gtPower: Fq12.pow(e, exponent % p),
    finalExponentiation: e,
    pairing: e,
  };
  return {
    fields: [...k.map((term) => toBytes(term, 32)), ...elements([P, Q, bases])],
    expected: Object.entries(results).map(([name, value]) => [
      name,
      Buffer.concat(elements(value)),
    ]),
  };
}

/** All cores share each curve's. */
const cases = {};

export async function measureGroups(build, curve) {
  cases[curve] ??= makeCase(curve);
  const { fields, expected } = await cases[curve];
  const { answers } = await runScript(build, `groups_${nameInC(curve)}`, fields);
  const answerTo = (name) => answers[Object.keys(OPERATIONS).indexOf(name)];
  for (const [name, bytes] of expected) {
    if (!answerTo(name).output.equals(bytes)) {
      throw new ScriptError(`${name} on ${curve} is wrong on ${build.core}`);
    }
  }
  return Object.fromEntries(
    Object.entries(OPERATIONS).map(([name, link]) => [
      name,
      costOf(build, answerTo(name), `${curve}_${link}`),
    ]),
  );
}
