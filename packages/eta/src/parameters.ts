import { EtaError } from "./errors.js";
import { wrongType } from "./inputs.js";

/** The curve y^2 + y = x^3 + x + b over GF(2)[z] / (z^m + z^a + 1). */
export interface CurveParameters {
  readonly m: number;
  readonly a: number;
  readonly b: number;
}

const PAPER = { m: 1223, a: 255, b: 0 };

/** The paper's curve, then smaller ones that cover all eight pairs of m mod 8 and b. */
export const CURVES: readonly CurveParameters[] = Object.freeze(
  [
    PAPER,
    { m: 353, a: 95, b: 1 },
    { m: 271, a: 201, b: 0 },
    { m: 47, a: 5, b: 1 },
    { m: 29, a: 27, b: 0 },
    { m: 29, a: 27, b: 1 },
    { m: 17, a: 3, b: 0 },
    { m: 11, a: 9, b: 0 },
    { m: 11, a: 9, b: 1 },
  ].map((curve) => Object.freeze(curve)),
);

/** @internal The first curve that has all that is given. */
export function findCurve(m = PAPER.m, a?: number, b?: number): CurveParameters {
  const given = Object.entries({ m, a, b }).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (typeof value !== "number") throw wrongType(name, "a number", value);
  }
  const found = CURVES.find(
    (one) => one.m === m && one.a === (a ?? one.a) && one.b === (b ?? one.b),
  );
  if (found) return found;
  const wanted = given.map(([name, value]) => `${name} = ${value}`).join(", ");
  const choices = CURVES.map((one) => `(${one.m}, ${one.b})`).join(", ");
  throw new EtaError("no-curve", `there is no curve with ${wanted}`, `(m, b) is one of ${choices}`);
}
