// math.json, on every build and every processor.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { vector, vectorPath } from "../../tests/support/vectors.ts";
import { G1, G2, pairing } from "./model/curves.ts";
import { CROSS_BUILDS } from "./support/builds.ts";
import {
  alsoOn,
  buildsWithHash,
  expectAnswers,
  HASHES,
  hex,
  optional,
  request,
  sized,
} from "./support/probe.ts";
import { RESULTS } from "./support/results.ts";
import { sumsOperands } from "./support/sums.ts";

const expectEverywhere = alsoOn(CROSS_BUILDS);
/** The other processors have no tables, and would only do the same work again. */
const expectWith = (tables) => (tables ? expectAnswers : expectEverywhere);

const math = JSON.parse(readFileSync(vectorPath("math.json"), "utf8"));

test.each(["fp", "fq", "fq2", "fq6", "fq12"])("products and inverses in %s", (field) => {
  const type = field === "fq" ? "fqv" : field;
  const fill = (value) => (field === "fq" ? value.repeat(4) : value);
  return expectEverywhere(
    math[field].flatMap(({ a, b, product, inverseOfA }) => [
      [request(`${type}_mul`, fill(a), fill(b)), fill(product)],
      [request(`${type}_invert`, fill(a)), fill(inverseOfA)],
    ]),
  );
});

test("the reduction modulo p and q", () =>
  expectEverywhere(math.reduce.map(({ n, modP, modQ }) => [request("reduce", n), [modP, modQ]])));

test.each(["secret", "public"])("multiples in G1 by %s scalars", (scalars) =>
  expectEverywhere(
    math.g1Mul.map(({ point, scalar, result }) => {
      const sums = [false, true].map((comb) => [{ index: 0, scalar, comb }]);
      return [request("g1_sums", sumsOperands(scalars, [point], [sums])), [result, result]];
    }),
  ),
);

test("multiples in G2", () =>
  expectEverywhere(
    math.g2Mul.map(({ point, scalar, result }) => [request("g2_mul", point, scalar), result]),
  ));

test.each(HASHES)("hashing to Fp and G1 with %s", (name) => {
  const casesOf = (operation, vectors, answerOf) =>
    vectors
      .filter(({ hash }) => hash === name)
      .map((known) => [
        request(operation, HASHES.indexOf(name), sized(known.input)),
        answerOf(known),
      ]);
  return expectEverywhere(
    [
      ...casesOf("hash_to_fp", math.hashToFp, ({ result }) => result),
      ...casesOf("hash_to_g1", math.hashToG1, ({ counter, result }) => [counter, result]),
    ],
    buildsWithHash(name),
  );
});

test("pairings", () =>
  expectEverywhere(
    math.pairing.map(({ g1, g2, result }) => [request("pairing_product", g1, g2), result]),
  ));

test("the model has the same pairing", () => {
  expect(hex(pairing(G1.generator, G2.generator))).toBe(hex(math.pairing[0].result));
});

test.each([false, true])("products of powers in GT, combs: %s", (combs) =>
  expectWith(combs)(
    math.gtMultiExp.map(({ bases, exponents, result }) => [
      request("gt_powers", combs, bases, exponents),
      result,
    ]),
  ),
);

test.each([false, true])("the worked signature, tables: %s", (tables) => {
  const worked = math.workedSignature;
  const file = (field) => vector(worked[field]);
  const line = request(
    "sign_with_nonces",
    [sized(file("group")), sized(file("key")), optional(file("basename")), optional(file("sigRl"))],
    tables,
    sized(file("msg")),
    ["a", "rx", "rf", "ra", "rb", "mu", "rmu", "rnu"].map((nonce) => worked[nonce]),
  );
  return expectWith(tables)([
    [line, [RESULTS.OK, worked.R1, worked.R2, worked.innerHash, worked.signature]],
  ]);
});
