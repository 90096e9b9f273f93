// Sums in G1, powers in GT and pairings. Every input has a known logarithm, so the model needs one
// multiple of a generator for each answer.

import { describe, test } from "vitest";
import { mod } from "./model/fields.ts";
import { hasTables } from "./support/builds.ts";
import { CURVES } from "./support/curves.ts";
import { u32 } from "./support/probe.ts";
import { awkward, below, boundaries, nonzero, oneOf, times, uniform } from "./support/random.ts";
import { sumsOperands } from "./support/sums.ts";

describe.each(CURVES)("$name", (curve) => {
  const { expectAnswers, Fp, Fq12, G1, G2, lambda: LAMBDA, p, request } = curve;
  const expectOnDevices = curve.alsoOnDevices();

  const TOP_BIT = 2n ** BigInt(p.toString(2).length - 1);
  const EDGE_SCALARS = [
    ...boundaries(p),
    ...[LAMBDA, Fp.sqr(LAMBDA), LAMBDA + 1n, p - LAMBDA],
    ...[16n, 17n, 2n ** 128n - 1n, 2n ** 128n, TOP_BIT - 1n],
  ];

  const dot = (left, right) => left.reduce((sum, k, i) => Fp.add(sum, Fp.mul(k, right[i])), 0n);

  describe.each(["secret", "public"])("sums in G1 with %s scalars", (scalars) => {
    // Five points need two rounds of building combs.
    const [POINT, OPPOSITE, IMAGE, GENERATOR, OTHER, IDENTITY] = times(6, (index) => index);
    const INDEXES = [POINT, OPPOSITE, IMAGE, GENERATOR, OTHER, IDENTITY];

    function expectSums(calls, expectOf = expectAnswers) {
      const k = nonzero(p);
      const logarithms = [k, p - k, Fp.mul(k, LAMBDA), 1n, nonzero(p), 0n];
      const valueOfSum = (terms) =>
        G1.fromLogarithm(
          dot(
            terms.map(({ index }) => logarithms[index]),
            terms.map(({ scalar }) => scalar ?? 1n),
          ),
        );
      const points = logarithms.slice(0, IDENTITY).map(G1.fromLogarithm);
      const line = request("g1_sums", sumsOperands(scalars, points, calls));
      return expectOf([[line, calls.flat().map(valueOfSum)]]);
    }

    const inCallsOf = (size, sums) =>
      times(Math.ceil(sums.length / size), (i) => sums.slice(i * size, (i + 1) * size));

    function termBy(method) {
      const index = oneOf(method === "comb" ? INDEXES.slice(0, IDENTITY) : INDEXES);
      return { index, scalar: method === "copy" ? undefined : awkward(p), comb: method === "comb" };
    }

    test.each([false, true])("edge scalars, combs: %s", (comb) =>
      expectSums(
        inCallsOf(
          4,
          EDGE_SCALARS.map((scalar) => [{ index: POINT, scalar, comb }]),
        ),
        comb ? expectAnswers : expectOnDevices,
      ),
    );

    test("every mix of methods in one sum", () => {
      const mixes = times(125, (n) => [n % 5, Math.floor(n / 5) % 5, Math.floor(n / 25)]);
      const sums = mixes
        .filter(([copies, combs, windows]) => copies + combs + windows <= 4)
        .map((counts) =>
          ["copy", "comb", "windows"].flatMap((method, i) =>
            times(counts[i], () => termBy(method)),
          ),
        );
      return expectSums(inCallsOf(1, sums));
    });

    test("any number of sums, at every depth of sharing the lanes", () => {
      const anyTerm = () => termBy(oneOf(["copy", "comb", "windows"]));
      const lengths = [
        [1, 1, 1, 1],
        [2, 1, 1],
        [2, 2, 1],
        [3, 0, 3],
        [3, 3, 1],
        [4, 1, 0, 2],
        [4, 4, 4, 4],
      ];
      return expectSums([
        ...["comb", "windows"].flatMap((method) =>
          lengths.map((call) => call.map((length) => times(length, () => termBy(method)))),
        ),
        ...times(10, (count) => times(count, () => times(below(5), anyTerm))),
      ]);
    });

    test("equal, opposite and identity terms in every lane", () => {
      const scalar = nonzero(p);
      const term = (index, comb = false) => ({ index, scalar, comb });
      const special = [
        [term(POINT), term(POINT)],
        [term(POINT), term(OPPOSITE)],
        [term(POINT, true), term(POINT, true)],
        [term(POINT, true), term(OPPOSITE, true)],
        [term(POINT, true), term(OPPOSITE)],
        [{ index: POINT }, { index: POINT }],
        [{ index: POINT }, { index: POINT, scalar: p - 1n }],
        [term(IDENTITY), { index: IDENTITY }],
      ];
      return expectSums(
        times(special.length, (first) =>
          times(4, (lane) => special[(first + lane) % special.length]),
        ),
      );
    });
  });

  describe("multiples in bulk", () => {
    const TABLE_BUILDS = curve.builds.host.filter(hasTables);
    const bulkCase = (uses, scalars) => [
      request("g1_bulk", G1.generator, u32(uses), scalars),
      scalars.map(G1.fromLogarithm),
    ];

    test("with tables of every width", () =>
      expectAnswers(
        times(8, (i) =>
          bulkCase(
            4 ** i,
            times(1 + i, () => uniform(p)),
          ),
        ),
      ));

    // One scalar whose halves collide sends its whole batch another way, so each goes alone.
    test("edge scalars", () =>
      expectAnswers(
        [...EDGE_SCALARS, 2n * LAMBDA, 2n * LAMBDA + 2n].map((k) => bulkCase(1, [5n, mod(k, p)])),
        TABLE_BUILDS,
      ));

    test("several batches", () =>
      expectAnswers(
        [
          bulkCase(
            601,
            times(601, () => nonzero(2n ** 12n) << 200n),
          ),
        ],
        TABLE_BUILDS,
      ));
  });

  const GT_GENERATOR = curve.pairing(G1.generator, G2.generator);
  const inGt = (logarithm) => Fq12.pow(GT_GENERATOR, logarithm);

  describe.each([false, true])("powers in GT, combs: %s", (combs) => {
    function expectPowers(logarithms, calls) {
      const line = request("gt_powers", combs, logarithms.map(inGt), calls);
      return (combs ? expectAnswers : expectOnDevices)([
        [line, calls.map((exponents) => inGt(dot(logarithms, exponents)))],
      ]);
    }

    test("edge exponents for every base", () => {
      const edges = [0n, 1n, 2n, p - 2n, p - 1n, TOP_BIT];
      return expectPowers(
        times(4, () => nonzero(2n ** 32n)),
        [
          times(4, () => 0n),
          times(4, () => uniform(p)),
          ...edges.map((_, first) => times(4, (base) => edges[(first + base) % edges.length])),
        ],
      );
    });

    test("equal, inverse and identity bases", () => {
      const k = uniform(p);
      return expectPowers([1n, 1n, p - 1n, 0n], [[k, 0n, k, k], times(4, () => uniform(p))]);
    });
  });

  test("the final exponentiation has exactly the model's exponent", () => {
    const f = Fq12.from(uniform);
    return expectAnswers([
      [request("final_exponentiation", f), curve.finalExponentiation(f)],
      [request("final_exponentiation", Fq12.one), Fq12.one],
    ]);
  });

  /** A product is a list of pairs of logarithms, in G1 and in G2. */
  const expectPairings = (products) =>
    curve.alsoOnDevices(4)(
      products.map((pairs) => [
        request(
          "pairing_product",
          pairs.map(([a, b]) => [G1.fromLogarithm(a), G2.fromLogarithm(b)]),
        ),
        inGt(
          dot(
            pairs.map(([a]) => a),
            pairs.map(([, b]) => b),
          ),
        ),
      ]),
    );

  const randomPair = () => [nonzero(p), nonzero(p)];

  test("the pairing is bilinear", () =>
    expectPairings([
      [[p - 1n, 1n]],
      [[1n, p - 1n]],
      ...times(3, () => [randomPair()]),
      ...times(3, () => [randomPair(), randomPair()]),
    ]));

  test("the identity pairs to 1, and opposite pairs cancel", () => {
    const [a, b] = randomPair();
    const identity = [0n, b];
    return expectPairings([
      [identity],
      [identity, identity],
      [identity, randomPair()],
      [randomPair(), identity],
      [
        [a, b],
        [p - a, b],
      ],
    ]);
  });
});
