import { type Curve, EtaError, type Point } from "@anonattest/eta";
import type { Coordinates, Inputs, PointError, PointName } from "../model.js";

/** The point that the user has given, or what is wrong with it. */
export function readPoint(
  curve: Curve,
  { texts, hex }: Inputs,
  name: PointName,
): { point?: Point; error?: PointError } {
  if (!hex) return { point: curve.hashToPoint(texts[name]) };
  let part: keyof Coordinates | undefined;
  const read = (next: keyof Coordinates) => {
    part = next;
    return curve.field.fromHex(hex[name][next]);
  };
  try {
    const [x, y] = [read("x"), read("y")];
    part = undefined;
    return { point: curve.point(x, y) };
  } catch (error) {
    if (!(error instanceof EtaError)) throw error;
    return { error: { part, message: error.message, hint: error.hint } };
  }
}
