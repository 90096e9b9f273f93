// The digits and the table of multiples/windows.c. A pair [x, y] is the Eisenstein integer x + y w,
// with w^2 + w + 1 = 0.

import assert from "node:assert/strict";
import { braces } from "./integers.mjs";

const norm = ([x, y]) => x * x - x * y + y * y;
const equal = (a, b) => a[0] === b[0] && a[1] === b[1];

/** a times w^turns, negated if asked. */
function rotate([x, y], turns, negative) {
  if (turns > 0) return rotate([-y, x - y], turns - 1, negative);
  return negative ? [-x, -y] : [x, y];
}

/** Every multiple of an entry by one of the six units. Entry 0 is zero. */
function associates(entries) {
  return entries.flatMap((value, entry) =>
    [0, 1].flatMap((negative) =>
      [0, 1, 2].map((turns) => ({ entry, turns, negative, value: rotate(value, turns, negative) })),
    ),
  );
}

const residueOf = ([x, y]) => (x & 7) + 8 * (y & 7);

/** Adds the shortest number that is one step away and has a new residue, until all have one. */
function buildTable() {
  const entries = [
    [0, 0],
    [1, 0],
  ];
  const steps = [];
  for (;;) {
    const known = associates(entries);
    const covered = new Set(known.map(({ value }) => residueOf(value)));
    if (covered.size === 64) return { steps, known };
    const candidates = entries.flatMap((a, first) =>
      known.map((b) => ({
        first,
        second: b,
        value: [a[0] + b.value[0], a[1] + b.value[1]],
        cost: equal(a, b.value) ? 0 : 1 + Math.sign(b.turns),
      })),
    );
    const [next] = candidates
      .filter(({ value }) => !covered.has(residueOf(value)))
      .sort((a, b) => norm(a.value) - norm(b.value) || a.cost - b.cost);
    entries.push(next.value);
    steps.push(next);
  }
}

export function windowsHeader() {
  const { steps, known } = buildTable();
  const pack = ({ entry, turns, negative }) => entry | (turns << 4) | (negative << 6);
  const digits = Array.from({ length: 64 }, (_, residue) => {
    const digit = known.find(({ value }) => residueOf(value) === residue);
    const [x, y] = digit.value;
    // Each digit is a shortest member of its class: in the hexagon that windows.c relies on.
    assert(Math.max(...[2 * x - y, 2 * y - x, x + y].map(Math.abs)) <= 8);
    return pack(digit) | (Number(x < 0) << 7) | (Number(y < 0) << 8);
  });
  const step = ({ first, second }) => braces([first, pack(second)]);
  return [
    `#define WINDOW_ENTRIES ${steps.length + 1}`,
    "/* The digit for x + y lambda, at (x mod 8) + 8 (y mod 8) */",
    `static const uint16_t WINDOW_DIGITS[64] = ${braces(digits, 8)};`,
    "/* Entry i + 2 is the entry named first, plus the multiple that the digit names */",
    `static const uint8_t WINDOW_STEPS[WINDOW_ENTRIES - 1][2] = ${braces(steps.map(step), 5)};`,
  ];
}
