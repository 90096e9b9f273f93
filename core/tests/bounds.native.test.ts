// The limits of field.h. Real values almost never come near them, so these are made limb by limb.

import { describe, expect, test } from "vitest";
import { mod } from "./model/fields.ts";
import { buildsWith } from "./support/builds.ts";
import { CURVES } from "./support/curves.ts";
import { ask, u32 } from "./support/probe.ts";
import { below, oneOf, times } from "./support/random.ts";

const [SUBTRACTED, SQUARED] = [1, 2];

/**
 * Equal signs make the largest columns, and alternating ones the largest differences of limbs. Where
 * two blocks of seven limbs are added first, that takes the same signs in each block.
 */
const ALTERNATING = [(i) => (-1) ** i, (i) => (-1) ** (i % 7)].flatMap((sign) => [
  sign,
  (i) => -sign(i),
]);
const SIGNS = [() => 1, () => -1, ...ALTERNATING, () => oneOf([1, -1])];

describe.each(CURVES)("$name", (curve) => {
  const { builds, expectAnswers, Fq, Fq2, Fq6, Fq12, hex, q, request, xi } = curve;
  const { count: LIMBS, bits: LIMB_BITS } = curve.limbs;
  const SIMD_BUILDS = builds.host.filter(({ field }) => field === "simd128");
  const BASE = 2n ** BigInt(LIMB_BITS);
  const TOP_WEIGHT = BASE ** BigInt(LIMBS - 1);
  const LIMB_BOUND = 2 ** (LIMB_BITS - 1) + 2 ** 16;
  /** With any lower limbs, the value stays within q. */
  const TOP_LIMB = Number((q + TOP_WEIGHT / 2n) / TOP_WEIGHT) - 1;
  const RADIX_INVERSE = Fq.invert((TOP_WEIGHT * BASE) % q);

  class Limbs {
    constructor(magnitude, limbs) {
      const integer = limbs.reduceRight((sum, limb) => sum * BASE + BigInt(limb), 0n);
      this.value = mod(integer * RADIX_INVERSE, q);
      this.hex = hex([magnitude, limbs.map(u32)]);
    }
  }

  function extreme(magnitude, sign = oneOf(SIGNS)) {
    const slack = oneOf([1, 1, 2 ** 17]);
    const limbs = times(
      LIMBS,
      (i) => sign(i) * magnitude * (i < LIMBS - 1 ? LIMB_BOUND - below(slack) : TOP_LIMB),
    );
    return new Limbs(magnitude, limbs);
  }

  /** `multiple` q + `offset`, with carries moved between the limbs where the magnitude has room. */
  function nearZero(magnitude, multiple, offset) {
    let rest = BigInt(multiple) * q + BigInt(offset);
    const limbs = times(LIMBS - 1, () => {
      const limb =
        Number(BigInt.asIntN(LIMB_BITS, rest)) +
        (magnitude >= 3 ? oneOf([-1, 0, 1]) * 2 ** LIMB_BITS : 0);
      rest = (rest - BigInt(limb)) / BASE;
      return limb;
    });
    return new Limbs(magnitude, [...limbs, Number(rest)]);
  }

  const mapLimbs = (tree, part) =>
    Array.isArray(tree) ? tree.map((branch) => mapLimbs(branch, part)) : (tree[part] ?? tree);

  /** `draw` returns operands that hold Limbs, and `model` gets them as values. */
  const expectOnLimbs = (operation, count, draw, model) =>
    expectAnswers(
      times(count, draw).map((operands) => [
        request(`limbs:${operation}`, mapLimbs(operands, "hex")),
        model(...mapLimbs(operands, "value")),
      ]),
      SIMD_BUILDS,
    );

  const extremes = (count, magnitude) => times(count, () => extreme(magnitude));

  /** Sums of products whose magnitudes reach the limit of a reduction. One factor is a square. */
  describe.each([
    [
      "fqv",
      4,
      [
        times(15, () => [1, 1]),
        times(15, () => [1]),
        [
          [3, 3],
          [3, 2],
        ],
        [[3], [2], [1, 2]],
        times(5, () => [1, 3]),
      ],
    ],
    [
      "fq2",
      2,
      [
        times(7, () => [1, 1]),
        [
          [3, 2],
          [1, 1],
        ],
        [
          [2, 3],
          [1, 1],
        ],
        [
          [2, 2],
          [1, 3],
        ],
      ],
    ],
  ])("products in %s", (type, width, shapes) => {
    const multiply = type === "fq2" ? Fq2.mul : (a, b) => a.map((lane, i) => Fq.mul(lane, b[i]));
    const sumOf = (...terms) =>
      terms.reduce(
        (sum, [flags, a, b = a]) =>
          multiply(a, b).map((part, i) => (flags & SUBTRACTED ? Fq.sub : Fq.add)(sum[i], part)),
        times(width, () => 0n),
      );

    test.each(shapes.map((shape) => [shape.map((term) => term.join("x")).join(" + "), shape]))(
      "%s",
      (_, shape) => {
        // All the terms have the same signs, so that nothing cancels.
        function draw(index) {
          const signs = times(2, () => times(width, () => oneOf(SIGNS)));
          return shape.map((magnitudes) => [
            (index % 2 ? SUBTRACTED : 0) | (magnitudes.length === 1 ? SQUARED : 0),
            ...magnitudes.map((magnitude, i) => signs[i].map((sign) => extreme(magnitude, sign))),
          ]);
        }
        return expectOnLimbs(`${type}_products`, 150, draw, sumOf);
      },
    );
  });

  test("scaling every magnitude by every factor", () =>
    expectOnLimbs(
      "fqv_scale",
      7 * 12 * 10,
      (i) => [extremes(4, 1 + (i % 7)), 1 + (i % 12)],
      (a, k) => a.map((lane) => Fq.mul(lane, BigInt(k))),
    ));

  test("zero is known in each of its forms, and its neighbours are not taken for it", async () => {
    const draw = (width) => (i) => {
      const magnitude = 1 + (i % 7);
      const offset = () => oneOf([0, 0, 0, 1, -1, BASE, -TOP_WEIGHT]);
      const multiple = () => below(2 * magnitude + 1) - magnitude;
      const within = (n) => nearZero(magnitude, n, Math.abs(n) < magnitude ? offset() : 0);
      return [times(width, () => within(multiple()))];
    };
    await expectOnLimbs("fqv_zero_lanes", 500, draw(4), (a) => a.map((lane) => lane === 0n));
    await expectOnLimbs("fq2_is_zero", 500, draw(2), (a) => Fq2.equal(a, Fq2.zero));
  });

  const unit = (field) => () => field.from(() => extreme(1));
  const largeFq2 = (magnitude) => () => extremes(2, magnitude);
  /** The same signs throughout, for the largest sums in a product of the tower. */
  const aligned = (field) => () => {
    const signs = [oneOf(SIGNS), oneOf(SIGNS)];
    let part = 0;
    return field.from(() => extreme(1, signs[part++ % 2]));
  };

  test.each([
    ["fqv_invert", [() => extremes(4, 1)], (a) => a.map(Fq.invert)],
    ["fq2_normalize", [largeFq2(7)], (a) => a],
    ["fq2_add", [largeFq2(3), largeFq2(4)], Fq2.add],
    ["fq2_sub", [largeFq2(6), largeFq2(1)], Fq2.sub],
    ["fq2_mul_xi", [largeFq2(Number(7n / (xi[0] + 1n)))], (a) => Fq2.mul(a, xi)],
    ["fq2_sqr", [largeFq2(2)], Fq2.sqr],
    ["fq2_sqr_pair", [unit(Fq2), unit(Fq2)], (a, b) => [Fq2.sqr(a), Fq2.sqr(b)]],
    [
      "fq2_mul_fq_pair",
      [largeFq2(3), unit(Fq), largeFq2(3), unit(Fq)],
      (a, j, b, k) => [Fq2.scale(a, j), Fq2.scale(b, k)],
    ],
    ["fq6_mul", [aligned(Fq6), aligned(Fq6)], Fq6.mul],
    ["fq6_invert", [aligned(Fq6)], Fq6.invert],
    ["fq12_mul", [aligned(Fq12), aligned(Fq12)], Fq12.mul],
    ["fq12_sqr", [unit(Fq12)], Fq12.sqr],
  ])("%s on extreme limbs", (operation, operands, model) =>
    expectOnLimbs(operation, 200, () => operands.map((draw) => draw()), model),
  );

  describe.each(buildsWith("CHECKED", builds.host))("$name aborts", (build) => {
    async function expectLimit(requestAt, limit) {
      await ask(build, [requestAt(limit)]);
      await expect(ask(build, [requestAt(limit + 1)])).rejects.toMatchObject({
        signal: "SIGABRT",
        message: expect.stringContaining("check failed"),
      });
    }

    test("on too many products in one reduction, whatever their values", async () => {
      const zeros = (type, width) => (count) =>
        request(
          `${type}_products`,
          times(count, () => [0, times(2 * width, () => 0n)]),
        );
      await expectLimit(zeros("fqv", 4), 15);
      await expectLimit(zeros("fq2", 2), 7);
    });

    test("on too large a scale", () =>
      expectLimit((k) => request("fqv_scale", 1n, 2n, 3n, 4n, k), 12));

    if (build.field !== "simd128") return;
    const lanes = (limbs) => limbs.hex.repeat(4);

    test("on too large a sum", () =>
      expectLimit((m) => request("limbs:fqv_add", lanes(extreme(m - 1)), lanes(extreme(1))), 7));

    test("on too large a factor", () =>
      expectLimit((m) => request("limbs:fqv_mul", lanes(extreme(m)), lanes(extreme(1))), 3));

    test("on a limb beyond what its magnitude allows", () =>
      expectLimit(
        (limb) =>
          request(
            "limbs:fqv_neg",
            lanes(
              new Limbs(
                1,
                times(LIMBS, (i) => (i === 3 ? limb : 0)),
              ),
            ),
          ),
        LIMB_BOUND,
      ));
  });
});
