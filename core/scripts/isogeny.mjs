// An isogeny of odd prime degree from y^2 = x^3 + a x + b, by Velu's formulas. A polynomial is its
// coefficients, lowest first.

import assert from "node:assert/strict";
import { mod, power, powMod } from "./integers.mjs";

/** The chord and tangent law, with null for the identity. */
function groupLaw({ q, a }) {
  return (first, second) => {
    if (!first || !second) return first ?? second;
    const [[x1, y1], [x2, y2]] = [first, second];
    if (x1 === x2 && mod(y1 + y2, q) === 0n) return null;
    const [rise, run] = x1 === x2 ? [3n * x1 * x1 + a, 2n * y1] : [y2 - y1, x2 - x1];
    const slope = mod(rise * powMod(run, q - 2n, q), q);
    const x = mod(slope * slope - x1 - x2, q);
    return [x, mod(slope * (x1 - x) - y1, q)];
  };
}

/** One of each two opposite points of a subgroup of this order, which has its points over Fq. */
function halfKernel(curve, pointCount, degree) {
  const { q, a, b } = curve;
  const add = groupLaw(curve);
  for (let x = 0n; ; x++) {
    const square = mod(x ** 3n + a * x + b, q);
    const y = powMod(square, (q + 1n) / 4n, q);
    const first = mod(y * y, q) === square && power([x, y], pointCount / degree, add, null);
    if (!first) continue;
    assert.equal(power(first, degree, add, null), null);
    const multiple = (_, i) => power(first, BigInt(i + 1), add, null);
    return Array.from({ length: Number(degree / 2n) }, multiple);
  }
}

/** x goes to numerator(x) / kernel(x)^2, on the curve with the returned a and b. */
export function veluIsogeny(curve, pointCount, degree) {
  const { q, a, b } = curve;
  const times = (f, g) =>
    Array.from({ length: f.length + g.length - 1 }, (_, k) =>
      f.reduce((sum, c, i) => mod(sum + c * (g[k - i] ?? 0n), q), 0n),
    );
  const withRoots = (points) => points.reduce((f, [x]) => times(f, [-x, 1n]), [1n]);
  const points = halfKernel(curve, pointCount, degree);
  const kernel = withRoots(points);

  // x + the sum of v / (x - xp) + u / (x - xp)^2 over the points.
  let numerator = times([0n, 1n], times(kernel, kernel));
  const image = { a, b };
  for (const point of points) {
    const [x, y] = point;
    const [v, u] = [6n * x * x + 2n * a, 4n * y * y];
    const others = withRoots(points.filter((other) => other !== point));
    const term = times([u - v * x, v], times(others, others));
    numerator = numerator.map((c, i) => mod(c + (term[i] ?? 0n), q));
    image.a = mod(image.a - 5n * v, q);
    image.b = mod(image.b - 7n * (u + x * v), q);
  }
  return { numerator, kernel, ...image };
}
