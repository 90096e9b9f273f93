// Field elements as each back end holds them.

import assert from "node:assert/strict";
import { abs, braces, mod, montgomeryFactor, wordCount, words } from "./integers.mjs";

function signedLimbs(value, { count, bits }) {
  const limbs = [];
  let rest = value;
  for (let i = 0; i < count; i++) {
    limbs.push(BigInt.asIntN(bits, rest));
    rest = (rest - limbs[i]) >> BigInt(bits);
  }
  assert.equal(rest, 0n);
  return limbs;
}

/** The claims of field/simd128/types.h and kernels.c, for the limits of field/field.h. */
function checkLimbBounds(q, shape) {
  const [stored, factor, wide, scale] = [7n, 3n, 15n, 12n];
  const [count, bits] = [BigInt(shape.count), BigInt(shape.bits)];
  const half = 2n ** (bits - 1n);
  const limb = half + 2n ** 16n;
  const qLimbs = signedLimbs(q, shape);
  const top = qLimbs.at(-1) + 1n;
  const topWeight = 2n ** (bits * (count - 1n));
  assert(stored * limb < 2n ** 31n && 2n * BigInt(shape.blocks) * factor * limb < 2n ** 31n);

  const column = (count - 1n) * limb * limb;
  assert((count - 2n) * limb * limb + 2n * limb * top <= column);
  const fromReduction = qLimbs.reduce((sum, l) => sum + abs(l) * half, 2n ** (64n - bits));
  assert(wide * column + fromReduction < 2n ** 63n);
  assert((wide * q * q) / (topWeight << bits) + q / 2n + q / half < q);

  // nearest_quotient. Its estimate is within 1/8 of the true quotient before it is rounded.
  const { dropped, factor: reciprocal, shift } = shape.quotient;
  const largest = stored * top * scale;
  assert((largest >> dropped) * reciprocal + 2n ** shift < 2n ** 31n && largest < 2n ** 31n);
  const unit = 2n ** (dropped + shift);
  const ofFactor = (largest * abs(q * reciprocal - topWeight * unit)) / unit;
  const ofTruncation = (2n ** dropped + stored * scale) * topWeight;
  assert(8n * (ofFactor + ofTruncation) < q);

  const quotient = stored * scale + 1n;
  assert(((stored * scale + quotient + 1n) * limb) >> 8n < 2n ** 31n);
  assert(half + 2n ** 8n * (scale + quotient) + quotient + 1n <= limb);
}

/** Limbs 2i and 2i + 1 of two elements, as the vectors of an fq2. */
function interleave(real, imaginary) {
  const vector = (_, i) =>
    braces([real[2 * i], imaginary[2 * i], real[2 * i + 1] ?? 0, imaginary[2 * i + 1] ?? 0]);
  return braces(Array.from({ length: Math.ceil(real.length / 2) }, vector), 1);
}

function simd128({ q, limbs: shape }) {
  checkLimbBounds(q, shape);
  const radix = 2n ** BigInt(shape.count * shape.bits);
  const limbsOf = (x) => signedLimbs(mod(x * radix + q / 2n, q) - q / 2n, shape);
  const splat = (limb) => braces([limb, limb, limb, limb]);
  const qLimbs = signedLimbs(q, shape);
  const gaps = qLimbs.flatMap((high, j) =>
    qLimbs.slice(1, j || 1).map((low, i) => `[${j}][${i + 1}] = ${splat(high - low)}`),
  );
  const digitFactor = montgomeryFactor(q, shape.bits) << BigInt(32 - shape.bits);
  return {
    radix,
    fq: (x) => `{${braces(limbsOf(x))}}`,
    fq2: ([x, y]) => `{${interleave(limbsOf(x), limbsOf(y))} MAGNITUDE_ONE}`,
    modulus: [
      ...Object.entries(shape.quotient).map(
        ([name, value]) => `#define Q_TOP_${name.toUpperCase()} ${value}`,
      ),
      `#define DIVSTEPS ${shape.divsteps}`,
      `static const i32x4 Q_LIMB[LIMBS] = ${braces(qLimbs.map(splat), 1)};`,
      `static const i32x4 Q_LIMB_PAIR[LIMB_PAIRS] = ${interleave(qLimbs, qLimbs)};`,
      "/* [j][i] = q_j - q_i, for 0 < i < j */",
      `static const i32x4 Q_LIMB_GAP[LIMBS][LIMBS] = ${braces(gaps, 1)};`,
      "/* -1/q mod 2^LIMB_BITS, in the top bits */",
      `static const i32x4 Q_DIGIT_FACTOR = ${splat(BigInt.asIntN(32, digitFactor))};`,
    ],
  };
}

function word32(q, radix, modulus) {
  const fq = (x) => `{${words(mod(x * radix, q), wordCount(q))}}`;
  return {
    radix,
    modulus,
    fq,
    parts: ["real", "imaginary"],
    fq2: ([x, y]) => `{\n  ${fq(x)},\n  ${fq(y)} MAGNITUDE_ONE}`,
  };
}

export const REPRESENTATIONS = {
  simd128,
  word32_montgomery: ({ q }) =>
    word32(q, 2n ** BigInt(32 * wordCount(q)), [
      `#define Q_WORD_FACTOR ${montgomeryFactor(q, 32)}U /* -1/q mod 2^32 */`,
    ]),
  word32_plain: ({ q }) => word32(q, 1n, []),
};

/** The curve's constants of Fq, Fq2 and G2, in one representation. */
export function elementsHeader(curve, { radix, modulus, fq, fq2, parts = [] }) {
  const typed = (value) => {
    if (typeof value === "bigint") return ["fq", fq(value)];
    return typeof value[0] === "bigint" ? ["fq2", fq2(value)] : ["g2", braces(value.map(fq2))];
  };
  const names = new Map(); // Equal constants share their bytes.
  const declare = ([name, [meaning, value]]) => {
    if (value.coefficients) {
      const list = braces(value.coefficients.map(fq), 1);
      return `/* ${meaning} */\nstatic const fq ${name}[] = ${list};`;
    }
    const [type, initialiser] = typed(value);
    const twin = names.get(initialiser);
    if (twin) return `/* ${meaning} */\n#define ${name} ${twin}`;
    names.set(initialiser, name);
    if (type === "fq2")
      parts.forEach((part, i) => {
        names.set(fq(value[i]), `(${name}.${part})`);
      });
    return `/* ${meaning} */\nstatic const ${type} ${name} = ${initialiser};`;
  };
  const elements = {
    FQ2_ONE: ["1", [1n, 0n]],
    FQ_ZERO: ["0", 0n],
    FQ_ONE: ["1", 1n],
    FQ_RADIX_SQUARED: ["Multiplying by this takes an integer into the representation", radix],
    ...curve.elements,
  };
  return [...modulus, ...Object.entries(elements).map(declare)];
}
