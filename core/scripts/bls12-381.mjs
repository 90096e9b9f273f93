// BLS12-381, derived from its parameter t.

import assert from "node:assert/strict";
import { integer, quadraticField, sharedIntegers } from "./curves.mjs";
import { abs, gcd, mod, montgomeryFactor, powMod } from "./integers.mjs";
import { veluIsogeny } from "./isogeny.mjs";

const t = -0xd201000000010000n;
const p = t ** 4n - t ** 2n + 1n;
const g1Cofactor = (t - 1n) ** 2n / 3n;
const q = g1Cofactor * p + t;
const b = 4n;
const xi = [1n, 1n];
const g1 = [
  0x17f1d3a73197d7942695638c4fa9ac0fc3688c4f9774b905a14e3a3f171bac586c55e83ff97a1aeffb3af00adb22c6bbn,
  0x08b3f481e3aaa0f1a09e30ed741d8ae4fcf5e095d5d00af600db18cb2c04b3edd03cc744a2888ae40caa232946c5e7e1n,
];
const g2 = [
  [
    0x024aa2b2f08f0a91260805272dc51051c6e47ad4fa403b02b4510b647ae3d1770bac0326a805bbefd48056c8c121bdb8n,
    0x13e02b6052719f607dacd3a088274f65596bd0d09920b61ab5da61bbdc7f5049334cf11213945d57e5ac7d055d042b7en,
  ],
  [
    0x0ce5d527727d6e118cc9cdc6da2e351aadfd9baa8cbdd3a76d429a695160d12c923ac9cc3baca289e193548608b82801n,
    0x0606c4a02ea734cc32acd2b02bc28b99cb3e287e85a763af267492ab572e99ab3f370d275cec1da1aaa9075ff05f79ben,
  ],
];

const { fq2Mul, fq2Pow } = quadraticField(q);
const inverse = (a) => powMod(a, q - 2n, q);
const twistB = fq2Mul([b, 0n], xi);

// (x, y) -> (beta x, y) is multiplication by lambda.
const beta = mod(-(t ** 5n - 3n * t ** 4n + 3n * t ** 3n - t + 2n), q);
const lambda = mod(-t * t, p);
assert.equal(mod(beta * beta + beta + 1n, q), 0n);

// RFC 9380 maps onto y^2 = x^3 + a x + b, which has as many points as the curve.
const sswu = {
  q,
  a: 0x144698a3b8e9433d693a02c96d4982b0ea985383ee66a8d8e8981aefd881ac98936f8da0e0f97f5cf428082d584c1dn,
  b: 0x12e2908d11688030018b12e8753eee3b2016c1f0f24f4070a0b9c14fcef35ef55a23215a316ceaa5d1cc48e98e172be0n,
  z: 11n,
};
// Velu's image is y^2 = x^3 + b 11^6, which (x, y) -> (x / 11^2, y / 11^3) takes to the curve.
const isogeny = veluIsogeny(sswu, g1Cofactor * p, 11n);
assert.deepEqual([isogeny.a, isogeny.b], [0n, b * 11n ** 6n]);

/**
 * g2_is_in_subgroup relies on this. With psi^2 = (t + 1) psi - q, the order of a point that psi - t
 * kills divides q - t, which shares no factor with the twist's cofactor. Nor does 2, so the group
 * law is complete on both curves.
 */
function checkSubgroupTest() {
  const terms = [13n, -4n, -4n, 6n, -4n, 0n, 5n, -4n, 1n];
  const cofactor = terms.reduceRight((sum, c) => sum * t + c) / 9n;
  // The trace over Fq2 of a sextic twist is (T + 3 f) / 2, where T^2 + 3 f^2 = 4 q^2.
  const trace = (t + 1n) ** 2n - 2n * q;
  const threeF = 2n * (q * q + 1n - cofactor * p) - trace;
  assert.equal(3n * trace * trace + threeF * threeF, 12n * q * q);
  assert.equal(gcd(2n * (q - t), cofactor), 1n);
  assert.equal(g1Cofactor % 2n, 1n);
}

// The top limb of q is near 2^31 / 20162. The bound on divsteps for a modulus of n bits is
// (45907 n + 26313) / 19929.
const quotient = { dropped: 8n, factor: 2n ** 31n / (q >> 364n), shift: 23n };
const limbs = {
  count: 14,
  blocks: 2,
  bits: 28,
  quotient,
  divsteps: Math.ceil((45907 * 381 + 26313) / 19929),
};

export const curve = {
  q,
  limbs,
  representations: ["simd128", "word32_montgomery"],
  integersHeader,
  elements: {
    G1_B: ["y^2 = x^3 + b", b],
    G1_GENERATOR_X: ["g1", g1[0]],
    G1_GENERATOR_Y: ["g1", g1[1]],
    G1_BETA: ["The cube root of unity of the endomorphism", beta],
    FQ_HALF: ["1/2", inverse(2n)],
    FQ_TWO_TO_256: ["2^256", 2n ** 256n],
    G2_B: ["b xi, where the twist is y^2 = x^3 + b xi", twistB],
    G2_3B: ["Three times that", fq2Mul([3n, 0n], twistB)],
    G2_GENERATOR: ["g2", g2],
    FROBENIUS: ["xi^((q - 1)/6)", fq2Pow(xi, (q - 1n) / 6n)],
    PSI_FACTORS: [
      "The inverses of its square and of its cube",
      [3n, 2n].map((n) => fq2Pow(xi, q * q - 1n - (q - 1n) / n)),
    ],
    SSWU_A: ["A", sswu.a],
    SSWU_B: ["B", sswu.b],
    SSWU_Z: ["Z", sswu.z],
    SSWU_MINUS_B_OVER_A: ["-B/A", -sswu.b * inverse(sswu.a)],
    SSWU_B_OVER_Z_A: ["B/(Z A)", sswu.b * inverse(sswu.z * sswu.a)],
    SSWU_ROOT_OF_MINUS_Z: ["A square root of -Z", powMod(q - sswu.z, (q + 1n) / 4n, q)],
    ISOGENY_SCALE: ["s = 1/11", inverse(11n)],
    ISOGENY_NUMERATOR: [
      "N, lowest coefficient first",
      { coefficients: isogeny.numerator.map((c) => c * inverse(11n ** 2n)) },
    ],
    ISOGENY_KERNEL: ["h", { coefficients: isogeny.kernel }],
  },
};

/** The constants that no representation of the field affects. */
function integersHeader() {
  checkSubgroupTest();
  const [, ...bits] = abs(t).toString(2);
  const steps = bits.flatMap((bit) => (bit === "1" ? [0n, 1n] : [0n]));
  return [
    ...sharedIntegers({ q, p, b, xi, lambda, limbs }),
    `#define Q_BITS ${q.toString(2).length}`,
    "/* (q - 1)/2 */",
    integer("HALF_Q_WORDS", q / 2n, 12),
    `#define P_WORD_FACTOR ${montgomeryFactor(p, 32)}U /* -1/p mod 2^32 */`,
    "/* 2^512 mod p */",
    integer("P_RADIX_SQUARED", 2n ** 512n % p),
    "/* |t| */",
    `#define T_BITS ${bits.length + 1}`,
    integer("T_WORDS", abs(t), 2),
    `#define MILLER_STEP_COUNT ${steps.length}`,
    "/* A bit for each step: 1 if it adds, and 0 if it doubles */",
    integer(
      "MILLER_ADDITIONS",
      steps.reduceRight((all, adds) => (all << 1n) | adds),
      Math.ceil(steps.length / 32),
    ),
  ];
}
