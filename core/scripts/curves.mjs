// What the generators of both curves share.

import assert from "node:assert/strict";
import { abs, braces, mod, power, wordCount, words } from "./integers.mjs";

const GLV_BITS = 129;

/** Arithmetic in Fq[u] / (u^2 + 1), on pairs. */
export function quadraticField(q) {
  const fq2Mul = ([a0, a1], [b0, b1]) => [mod(a0 * b0 - a1 * b1, q), mod(a0 * b1 + a1 * b0, q)];
  return { fq2Mul, fq2Pow: (a, exponent) => power(a, exponent, fq2Mul, [1n, 0n]) };
}

export const integer = (name, value, count = 8) =>
  `static const uint32_t ${name}[${count}] = ${words(value, count)};`;

/** Lagrange's reduction of a basis of a plane lattice. */
function shorten(u, v) {
  const dot = (x, y) => x[0] * y[0] + x[1] * y[1];
  const [numerator, denominator] = [2n * dot(u, v) + dot(v, v), 2n * dot(v, v)];
  const quotient = (numerator - mod(numerator, denominator)) / denominator;
  const rest = u.map((x, i) => x - quotient * v[i]);
  return dot(rest, rest) < dot(v, v) ? shorten(v, rest) : [v, rest];
}

/** A short basis of the pairs (x, y) with x + y lambda = 0, and how to write (1, 0) in it. */
function glvLattice(p, lambda) {
  const basis = shorten([p, 0n], [-lambda, 1n]);
  for (const [x, y] of basis) assert.equal(mod(x + y * lambda, p), 0n);
  const determinant = basis[0][0] * basis[1][1] - basis[0][1] * basis[1][0];
  assert.equal(abs(determinant), p);

  // (k, 0) = k n_0 basis_0 / p + k n_1 basis_1 / p. Turn each vector so that its n is positive.
  const numerators = [basis[1][1], -basis[0][1]].map((n) => (n * p) / determinant);
  const vectors = basis.map((vector, i) => vector.map((x) => (numerators[i] < 0n ? -x : x)));
  const factors = numerators.map((n) => ((abs(n) << 288n) + p / 2n) / p);
  // Each rounded coefficient is within 1/2 + 2^-32 of the true one.
  for (const i of [0, 1]) {
    const bound = ((abs(basis[0][i]) + abs(basis[1][i])) * (2n ** 31n + 1n)) >> 32n;
    assert(bound < (9n << BigInt(GLV_BITS - 2)) / 8n);
  }
  return { vectors, factors };
}

/** The lines of integers.h that the shared sources need. */
export function sharedIntegers({ q, p, b, xi, lambda, limbs }) {
  const qWords = wordCount(q);
  const { vectors, factors } = glvLattice(p, lambda);
  const rows = (items) => braces(items, 1);
  const halves = (vector) => braces(vector.map((x) => words(-x, 5)));
  return [
    `#define FQ_WORDS ${qWords}`,
    `#define LIMBS ${limbs.count}`,
    `#define BLOCK_LIMBS ${limbs.count / limbs.blocks}`,
    `#define LIMB_BITS ${limbs.bits}`,
    `#define XI_REAL ${xi[0]}`,
    `#define G1_3B ${3n * b}`,
    integer("Q_WORDS", q, qWords),
    integer("P_WORDS", p),
    integer("P_MINUS_2", p - 2n),
    integer("LAMBDA_SQUARED", mod(lambda * lambda, p)),
    "/* The halves of a split scalar are below 9/8 of 2^(GLV_BITS - 2) in size */",
    `#define GLV_BITS ${GLV_BITS}`,
    "#define GLV_WORDS 5",
    "/* Short vectors (x, y) with x + y lambda = 0 mod p, negated, in two's complement */",
    `static const uint32_t GLV_MINUS_BASIS[2][2][GLV_WORDS] = ${rows(vectors.map(halves))};`,
    "/* 2^288 times the coefficients of (1, 0) in that basis */",
    `static const uint32_t GLV_FACTOR[2][8] = ${rows(factors.map((factor) => words(factor, 8)))};`,
  ];
}
