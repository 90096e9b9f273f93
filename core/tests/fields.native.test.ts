// The fields and the tower of each curve against its model, on every build.

import { describe, expect, test } from "vitest";
import { mod } from "./model/fields.ts";
import { CURVES } from "./support/curves.ts";
import { agreedAnswers } from "./support/probe.ts";
import { awkward, below, boundaries, oneOf, runsOfBits, times, uniform } from "./support/random.ts";

describe.each(CURVES)("$name", (curve) => {
  const { Fp, Fq, Fq2, Fq6, Fq12, frobenius, hex, p, q, request, squareRoot, xi } = curve;
  const expectAnswers = curve.alsoOnDevices(7);

  /** Four elements of Fq, each by itself. */
  const Lanes = {
    zero: times(4, () => 0n),
    one: times(4, () => 1n),
    from: (draw) => times(4, () => draw(q)),
    ...Object.fromEntries(
      ["add", "sub", "neg", "mul", "sqr", "invert"].map((name) => [
        name,
        (a, b) => a.map((lane, i) => Fq[name](lane, b?.[i])),
      ]),
    ),
  };

  const BINARY = ["add", "sub", "mul"];

  /** Awkward in every part, or with many parts zero. */
  const element = (field) =>
    field.from(below(8) ? awkward : (modulus) => oneOf([0n, 0n, awkward(modulus)]));

  /** `model` gives the answer for the operands that `draw` returns. */
  const expectModel = (operation, count, draw, model) =>
    expectAnswers(
      times(count, draw).map((operands) => [request(operation, operands), model(...operands)]),
    );

  describe.each([
    ["fp", Fp, 1000, ["add", "sub", "neg", "mul", "invert"]],
    ["fqv", Lanes, 1000, ["add", "sub", "neg", "mul", "sqr", "invert"]],
    ["fq2", Fq2, 1000, ["add", "sub", "neg", "mul", "sqr", "invert"]],
    ["fq6", Fq6, 200, ["add", "sub", "neg", "mul", "invert"]],
    ["fq12", Fq12, 200, ["mul", "sqr", "invert"]],
  ])("%s", (type, field, count, operations) => {
    test.each(operations)("%s", (name) => {
      const operand = (index) => [field.zero, field.one][index] ?? element(field);
      const draw = (i) => (BINARY.includes(name) ? [operand(i), element(field)] : [operand(i)]);
      return expectModel(
        `${type}_${name}`,
        name === "invert" ? count / 4 : count,
        draw,
        field[name],
      );
    });
  });

  test("every pair of boundary values", () =>
    expectAnswers(
      BINARY.flatMap((name) => [
        ...boundaries(p).flatMap((a) =>
          boundaries(p).map((b) => [request(`fp_${name}`, a, b), Fp[name](a, b)]),
        ),
        ...boundaries(q).flatMap((a) =>
          boundaries(q).map((b) => {
            const operands = [
              [a, b, a, b],
              [b, a, a, b],
            ];
            return [request(`fqv_${name}`, operands), Lanes[name](...operands)];
          }),
        ),
      ]),
    ));

  test("zeros in every set of lanes are found, and do not spoil the inverses of the others", () =>
    expectAnswers(
      times(16, (set) => times(4, (lane) => ((set >> lane) & 1 ? 0n : uniform(q)))).flatMap((a) => [
        [request("fqv_zero_lanes", a), a.map((lane) => lane === 0n)],
        [request("fqv_invert", a), Lanes.invert(a)],
      ]),
    ));

  test("scaling by 1 to 12", () =>
    expectModel(
      "fqv_scale",
      1200,
      (i) => [element(Lanes), 1 + (i % 12)],
      (a, k) => a.map((lane) => Fq.mul(lane, BigInt(k))),
    ));

  test("square roots", () =>
    expectModel(
      "fqv_sqrt",
      50,
      () => [element(Lanes)],
      (a) => a.map((lane) => squareRoot(lane) ?? 0n),
    ));

  test.each([
    ["fq2_conj", [Fq2], Fq2.conjugate],
    ["fq2_mul_xi", [Fq2], (a) => Fq2.mul(a, xi)],
    ["fq2_is_zero", [Fq2], (a) => Fq2.equal(a, Fq2.zero)],
    ["fq2_sqr_pair", [Fq2, Fq2], (a, b) => [Fq2.sqr(a), Fq2.sqr(b)]],
    ["fq2_mul_fq_pair", [Fq2, Fq, Fq2, Fq], (a, j, b, k) => [Fq2.scale(a, j), Fq2.scale(b, k)]],
    ["fq12_frobenius", [Fq12], frobenius],
    ["fq12_mul_monic", [Fq12, Fq6], (f, g) => Fq12.mul(f, [Fq6.one, g])],
    [
      "fq12_mul_monic_line",
      [Fq12, Fq6],
      (f, [, ...terms]) => Fq12.mul(f, curve.monicLine(...terms)),
    ],
  ])("%s", (operation, fields, model) =>
    expectModel(operation, 200, () => fields.map(element), model),
  );

  test("the Frobenius map raises to the power q", () =>
    expectModel(
      "fq12_frobenius",
      1,
      () => [Fq12.from(uniform)],
      (a) => Fq12.pow(a, q),
    ));

  test("squaring in the cyclotomic subgroup", () => {
    function cyclotomic() {
      const a = Fq12.from(uniform);
      const unitary = Fq12.mul(Fq12.conjugate(a), Fq12.invert(a));
      return Fq12.mul(unitary, frobenius(frobenius(unitary)));
    }
    return expectModel("fq12_cyclotomic_sqr", 100, (i) => [i ? cyclotomic() : Fq12.one], Fq12.sqr);
  });

  test("the reduction of 64 bytes", () => {
    const centres = [
      ...times(257, (i) => 2n ** BigInt(256 + i)),
      ...[p, q].flatMap((n) => [n, 2n * n, n * n, (2n ** 512n / n) * n]),
      ...[p, q].flatMap((n) => times(256, (shift) => n << BigInt(shift))),
      ...[p, q].flatMap((n) => times(200, () => n * runsOfBits(256))),
      ...times(500, () => runsOfBits(512)),
      ...times(200, () => uniform(2n ** 512n)),
    ];
    const values = centres.flatMap((n) => [n - 1n, n, n + 1n]).map((n) => mod(n, 2n ** 512n));
    return expectAnswers(
      values.map((n) => [request("reduce", n.toString(16).padStart(128, "0")), [n % p, n % q]]),
    );
  });

  test("a split scalar has short halves that add up to it", async () => {
    const roots = [curve.lambda, Fp.sqr(curve.lambda)];
    expect(Fp.mul(...roots)).toBe(1n);
    const scalars = [...boundaries(p), ...roots, ...times(3000, () => awkward(p))];
    const answers = await agreedAnswers(
      scalars.map((k) => request("scalar_split", k)),
      curve.builds.host,
    );
    const splits = answers.map((answer) => {
      const digits = (answer.length - 2) / 2;
      const halves = [answer.slice(2, -digits), answer.slice(-digits)].map((half) =>
        BigInt.asIntN(4 * digits, BigInt(`0x${half}`)),
      );
      const bound = 9n << BigInt(Number.parseInt(answer.slice(0, 2), 16) - 5); // as in curve.h
      expect(halves.filter((half) => half >= bound || half <= -bound)).toEqual([]);
      return halves;
    });
    // Either cube root of unity may be the core's. The multiples in G1 show that it matches beta.
    const joined = roots.map((root) => hex(splits.map(([k0, k1]) => mod(k0 + k1 * root, p))));
    expect(joined.includes(hex(scalars))).toBe(true);
  });
});
