// The instructions of each way to reduce a 512-bit product modulo q.

import { curve } from "../../../core/scripts/fp256bn.mjs";
import { ScriptError } from "../../../scripts/run.mjs";
import { runScript, toBytes, toInteger } from "./board.mjs";
import { integerFrom } from "./inputs.mjs";

const { q } = curve;
const RADIX = 2n ** 256n;

/** In the order of firmware/measure/reductions.c, with the factor that each divides by. */
const METHODS = {
  paper: 1n,
  paperWithTable: 1n,
  fullBarrett: 1n,
  barrett: 1n,
  montgomery: RADIX,
  shipped: RADIX,
};

const element = (seed) => integerFrom(seed) % q;

/** Beside a multiple of q, an estimate of the quotient is most likely to be wrong. */
const PRODUCTS = [
  ...[0n, 1n, q, RADIX - 1n, (q - 1n) ** 2n, q * RADIX - 1n],
  ...Array.from({ length: 16 }, (_, index) => {
    const [a, b] = [element(`a${index}`), element(`b${index}`)];
    return [a * b, a * q, a * q - 1n];
  }).flat(),
];

export async function measureReductions(build) {
  const fields = PRODUCTS.map((product) => toBytes(product, 64));
  const { answers } = await runScript(build, "reductions", fields);
  const methods = Object.entries(METHODS);
  const counts = methods.map(([method, divisor], column) => {
    const answerTo = (index) => answers[index * methods.length + column];
    for (const [index, product] of PRODUCTS.entries()) {
      const remainder = toInteger(answerTo(index).output);
      if (remainder >= q || (remainder * divisor) % q !== product % q) {
        throw new ScriptError(`${method} on ${build.core} is wrong for ${product}`);
      }
    }
    return [method, Math.max(...PRODUCTS.map((_, index) => answerTo(index).instructions))];
  });
  return Object.fromEntries(counts);
}
