// The Barreto-Naehrig curve of EPID 2.0 and TPM 2.0, derived from its parameter t.

import assert from "node:assert/strict";
import { integer, quadraticField, sharedIntegers } from "./curves.mjs";
import { abs, braces, gcd, mod, nonAdjacentForm, powMod, sparsestDigits } from "./integers.mjs";

const t = -0x6882f5c030b0a801n;
const q = 36n * t ** 4n + 36n * t ** 3n + 24n * t ** 2n + 6n * t + 1n;
const p = 36n * t ** 4n + 36n * t ** 3n + 18n * t ** 2n + 6n * t + 1n;
const b = 3n;
const xi = [2n, 1n];
const g1 = [1n, 2n];
const g2 = [
  [
    0xe20171c54aa3da0521670413743ccf22d25d52683d32470ef6021343bf282394n,
    0x592d1ef653a85a8046ccdc254fbb565643433bf6289653e27df7b212baa189ben,
  ],
  [
    0xae60a4e751ffd350c621e703312826bd55e8b59a4d916838414db822dd2335aen,
    0x1ab442f989afe5adf80274f87645e2532cdc61819093d6132c90fe8951b92421n,
  ],
];

const { fq2Mul, fq2Pow } = quadraticField(q);
const twistB = fq2Mul([b, 0n], fq2Pow(xi, q * q - 2n));

// (x, y) -> (beta x, y) is multiplication by lambda.
const beta = mod(18n * t ** 3n + 18n * t ** 2n + 9n * t + 1n, q);
const lambda = mod(36n * t ** 3n + 18n * t ** 2n + 6n * t + 1n, p);
assert.equal(powMod(beta, 3n, q), 1n);

// TPM 2.0 puts G2 on the twist y^2 = x^3 + b (1 + u). Its generator, and the factors of the map from
// that twist onto ours: z^2 and z^3, for a z with z^6 = 1 / ((1 + u) xi).
const daaG2 = [
  [
    0xfe0c3350b4c96c2028560f577c28913ace1c539a12bf843cd22616b689c09efbn,
    0x4ea66057738ac054db5ae1c637d813b924dd78e287d03589d269ed34a37e6a2bn,
  ],
  [
    0x702046e7c542a3b376770d75124e3e51efcb24758d615848e909b481bedc27ffn,
    0x0554e3bcd388c29042eea649297eb29f8b4cbe80821a98b3e01281114aad049bn,
  ],
];
const fromWireTwist = [
  [
    0x1b910889d862914f8d4a06e5f2ec840b3623c5619f0954a195e51f060d8b6eb9n,
    0xc1c13bbd23c46d03a1c9e5466c116e6d3fc41f738670c1701a2447a004edf9f5n,
  ],
  [
    0x960cbf182f63ef4072cfbdac85b391805f8d6648318140931f236a01f063cca3n,
    0x52e49cc94506beac7b975c65ec7bcbc8afd48f425157681b991d382fc224800en,
  ],
];
assert.deepEqual(fq2Pow(fromWireTwist[0], 3n), fq2Pow(fromWireTwist[1], 2n));
assert.deepEqual(fq2Mul(fq2Pow(fromWireTwist[0], 3n), [b, b]), twistB);

/** The Miller loop for 6t + 2, as values of miller_move in pairing.c. */
function millerSteps() {
  const [, ...digits] = nonAdjacentForm(abs(6n * t + 2n));
  const [double, add, subtract, turnAndAdd] = [0n, 1n, 2n, 3n];
  const additions = { 0: [], 1: [add], "-1": [subtract] };
  return [...digits.flatMap((digit) => [double, ...additions[digit]]), turnAndAdd, turnAndAdd];
}

/**
 * g2_is_in_subgroup relies on this: no point of the twist outside G2 is killed by
 * 6t + 2 + psi - psi^2 + psi^3. With psi^2 = trace psi - q that is x + y psi, and the order of a
 * point that it kills divides its norm.
 */
function checkSubgroupTest() {
  const trace = q + 1n - p;
  const x = 6n * t + 2n + q - trace * q;
  const y = 1n - trace + trace * trace - q;
  const norm = x * x + trace * x * y + q * y * y;
  const cofactor = 2n * q - p;
  assert.equal(norm % p, 0n);
  assert.equal(gcd(norm * p, cofactor), 1n);
}

// q is just under 2^24 in its top limb. 590 divsteps suffice for any modulus of 256 bits.
const quotient = { dropped: 0n, factor: 1n, shift: 24n };
const limbs = { count: 9, blocks: 1, bits: 29, quotient, divsteps: 590 };

export const curve = {
  q,
  limbs,
  representations: ["simd128", "word32_montgomery", "word32_plain"],
  integersHeader,
  elements: {
    G1_B: ["y^2 = x^3 + b", b],
    G1_GENERATOR_X: ["g1", g1[0]],
    G1_GENERATOR_Y: ["g1", g1[1]],
    G1_BETA: ["The cube root of unity of the endomorphism", beta],
    FQ_TWO_TO_256: ["2^256", 2n ** 256n],
    G2_3B: ["3b/xi, where the twist is y^2 = x^3 + b/xi", fq2Mul([3n, 0n], twistB)],
    G2_GENERATOR: ["g2", g2],
    DAA_G2_GENERATOR: ["P2, on our twist", daaG2.map((k, i) => fq2Mul(k, fromWireTwist[i]))],
    FROM_WIRE_TWIST: ["What DAA's coordinates are multiplied by", fromWireTwist],
    TO_WIRE_TWIST: ["The inverses", fromWireTwist.map((k) => fq2Pow(k, q * q - 2n))],
    FROBENIUS: ["xi^((q - 1)/6)", fq2Pow(xi, (q - 1n) / 6n)],
  },
};

/** The constants that no representation of the field affects. */
function integersHeader() {
  checkSubgroupTest();
  const steps = millerSteps();
  const powers = [1, 3, 11];
  const digits = sparsestDigits(abs(t), powers.map(BigInt)).map(
    (digit) => Math.sign(digit) * (powers.indexOf(Math.abs(digit)) + 1),
  );
  return [
    ...sharedIntegers({ q, p, b, xi, lambda, limbs }),
    "/* |t| in base 2 with the digits 0, +-1, +-3 and +-11, highest first. Here 2 is 3, and 3 is 11 */",
    `static const int8_t T_DIGITS[] = ${braces(digits, 24)};`,
    `#define MILLER_STEP_COUNT ${steps.length}`,
    "/* The miller_move of each step, in two bits */",
    integer(
      "MILLER_STEPS",
      steps.reduceRight((all, move) => (all << 2n) | move),
      Math.ceil(steps.length / 16),
    ),
  ];
}
