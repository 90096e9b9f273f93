import { CURVE_NAMES, CURVES, type Curve } from "./basics/names.js";
import type { Group, SchemeName } from "./operations/groups.js";

const PSEUDONYM_DIGITS: Record<Curve, Record<SchemeName, number>> = {
  fp256bn: { epid: 128, daa: 130 },
  "bls12-381": { epid: 96, daa: 96 },
};

/** Why so many hex digits are no pseudonym of the group. A pseudonym has no header to tell its curve. */
export function faultOfPseudonym(
  { name, scheme, curve }: Pick<Group, "name" | "scheme" | "curve">,
  digits: number,
): string | undefined {
  const expected = PSEUDONYM_DIGITS[curve][scheme];
  if (digits === expected) return undefined;
  const fault = `a pseudonym of ${name} has ${expected} hex digits, and this has ${digits}`;
  const found = CURVES.find((other) => Object.values(PSEUDONYM_DIGITS[other]).includes(digits));
  if (!found || found === curve) return fault;
  return `${fault}, as on ${CURVE_NAMES[found]}, but the group is on ${CURVE_NAMES[curve]}`;
}
