// Carries between 32-bit words, on each processor of the firmware. Random operands almost never
// make a word of all ones, so these are made word by word, in the form in which word32 stores them.

import { describe, test } from "vitest";
import { mod } from "./model/fields.ts";
import { CURVES } from "./support/curves.ts";
import { below, oneOf, times } from "./support/random.ts";

const SUBTRACTED = 1;

/** Also at the edges of a half, for processors that multiply 16 bits at a time. */
const EDGE_WORDS = [0, 0, -1, -1, -1, 1, -2, 0xffff, 0x10000, ~0xffff, 2 ** 31, 2 ** 31 - 1];

describe.each(CURVES)("$name", (curve) => {
  const { builds, expectAnswers, Fp, Fq, Fq2, Fq6, Fq12, p, q, request, xi } = curve;
  const WORD32_BUILDS = [...builds.host, ...builds.devices].filter(
    ({ field }) => field === "word32",
  );
  const RADIX = 2n ** BigInt(32 * curve.words);
  const RADIX_INVERSE = Fq.invert(RADIX % q);

  const wordsOf = (modulus) => (modulus === q ? curve.words : 8);

  /** The value with its top word lowered, if need be, to just below that of the modulus. */
  function fitted(value, modulus) {
    const top = 2n ** BigInt(32 * (wordsOf(modulus) - 1));
    return value < modulus ? value : (modulus / top - 1n) * top + (value % top);
  }

  /** Each word is at an edge, or near the modulus's own word or its complement. */
  function edgeWords(modulus) {
    const palette = times(1 + below(3), () => BigInt(oneOf(EDGE_WORDS)));
    const words = times(wordsOf(modulus), (i) => {
      const own = modulus >> BigInt(32 * i);
      const word = below(4) ? oneOf(palette) : oneOf([own, ~own]) + oneOf([-1n, 0n, 1n]);
      return BigInt.asUintN(32, word) << BigInt(32 * i);
    });
    return fitted(
      words.reduce((sum, word) => sum + word),
      modulus,
    );
  }

  /** The residue that is stored as `words`. Only Fq has a Montgomery form. */
  const storedAs = (words, modulus = q) => (modulus === q ? Fq.mul(words, RADIX_INVERSE) : words);
  const edge = (modulus) => storedAs(edgeWords(modulus), modulus);

  const EXTREMES = [0n, 1n, q - 1n, q - 2n, q >> 1n, fitted(RADIX - 1n, q)].map((n) => storedAs(n));
  const extreme = () => oneOf([EXTREMES[0], EXTREMES[2], oneOf(EXTREMES)]);

  const expectModel = (operation, operandLists, model) =>
    expectAnswers(
      operandLists.map((operands) => [request(operation, operands), model(...operands)]),
      WORD32_BUILDS,
    );

  describe.each([
    ["fp", Fp, p, 1],
    ["fqv", Fq, q, 4],
  ])("%s", (type, field, modulus, lanes) => {
    /** A pair of edge values; or one, and what makes the result an edge value. */
    function pairFor(name) {
      const [a, other] = [edge(modulus), edge(modulus)];
      const solve = {
        add: () => field.sub(other, a),
        sub: () => field.sub(a, other),
        mul: () => field.mul(other, field.invert(a)),
      }[name];
      return [a, below(3) ? other : solve()];
    }

    test.each(["add", "sub", "mul"])("%s", (name) => {
      const operands = times(2000 / lanes, () => {
        const pairs = times(lanes, () => pairFor(name));
        return times(2, (side) => pairs.map((pair) => pair[side]));
      });
      return expectModel(`${type}_${name}`, operands, (a, b) =>
        a.map((x, i) => field[name](x, b[i])),
      );
    });
  });

  test("squares", () =>
    expectModel(
      "fqv_sqr",
      times(500, () => [times(4, () => edge(q))]),
      (a) => a.map((lane) => Fq.sqr(lane)),
    ));

  test("every product in Fq2 of extreme parts", () => {
    const elements = EXTREMES.flatMap((real) => EXTREMES.map((imaginary) => [real, imaginary]));
    return expectModel(
      "fq2_mul",
      elements.flatMap((a) => elements.map((b) => [a, b])),
      Fq2.mul,
    );
  });

  describe.each([
    ["edge words", edge],
    ["extreme parts", extreme],
  ])("%s", (_, draw) => {
    // A sum repeats its term and its sign, so that nothing cancels.
    test.each([
      ["fqv", 4, 15, (a, b) => a.map((lane, i) => Fq.mul(lane, b[i]))],
      ["fq2", 2, 7, Fq2.mul],
    ])("the largest sums and differences of products in %s", (type, width, limit, multiply) =>
      expectModel(
        `${type}_products`,
        times(4 * limit, (i) => {
          const term = [i & SUBTRACTED, ...times(2, () => times(width, () => draw(q)))];
          return times(i % 4 < 2 ? limit : 1 + below(limit), () => term);
        }),
        (...terms) => {
          const [[flags, a, b]] = terms;
          const count = BigInt(flags & SUBTRACTED ? -terms.length : terms.length);
          return multiply(a, b).map((part) => mod(part * count, q));
        },
      ),
    );

    test.each([
      ["fq2_mul_xi", [Fq2], (a) => Fq2.mul(a, xi)],
      ["fq2_sqr_pair", [Fq2, Fq2], (a, b) => [Fq2.sqr(a), Fq2.sqr(b)]],
      ["fq2_mul_fq_pair", [Fq2, Fq, Fq2, Fq], (a, j, b, k) => [Fq2.scale(a, j), Fq2.scale(b, k)]],
      ["fq6_mul", [Fq6, Fq6], Fq6.mul],
      ["fq12_mul", [Fq12, Fq12], Fq12.mul],
      ["fq12_sqr", [Fq12], Fq12.sqr],
    ])("%s", (operation, fields, model) =>
      expectModel(
        operation,
        times(40, () => fields.map((field) => field.from(draw))),
        model,
      ),
    );
  });
});
