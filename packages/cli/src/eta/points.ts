/** Points and elements as they are typed or pasted. */

import type { Curve, Point } from "@anonattest/eta";
import type { Option } from "commander";
import { textOption } from "../arguments/options.js";
import { Failure } from "../failure.js";
import type { Library } from "./library.js";

export const pointOption = (flag: string, description: string): Option =>
  textOption(`${flag} <xhex,yhex>`, description);

/** The parts between commas. Brackets may surround them, as in JSON or in print. */
export function splitAtCommas(text: string): string[] {
  const plain = text.normalize("NFKC").replace(/\p{Cf}/gu, "");
  const list = plain.trim().replace(/^[[(](.*)[\])]$/s, "$1");
  return list.split(",");
}

/** The first curve with this point in its G1. */
async function curveWith({ eta }: Library, x: string, y: string): Promise<Curve | undefined> {
  for (const parameters of eta.CURVES) {
    const curve = await eta.createCurve(parameters);
    try {
      curve.point(curve.field.fromHex(x), curve.field.fromHex(y));
      return curve;
    } catch (error) {
      if (!(error instanceof eta.EtaError)) throw error;
    }
  }
  return undefined;
}

/** A point of another curve is refused like any other, but the hint names that curve. */
async function readCoordinates(library: Library, flag: string, x: string, y: string) {
  const { curve, blaming } = library;
  const read = (name: string, hex: string) =>
    blaming(`${name} of ${flag}`, () => curve.field.fromHex(hex));
  try {
    return blaming(flag, () => curve.point(read("x", x), read("y", y)));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    const other = await curveWith(library, x, y);
    if (!other) throw error;
    const hint = `it is a point of another curve, which --m ${other.m} --b ${other.b} chooses`;
    throw new Failure(error.code, error.message, hint);
  }
}

export async function readPoint(library: Library, flag: string, text: string): Promise<Point> {
  const [x = "", y, ...more] = splitAtCommas(text);
  if (y !== undefined && more.length === 0) return readCoordinates(library, flag, x, y);
  const word = y === undefined ? x.toLowerCase() : "";
  if (word === "generator") return library.curve.generator;
  if (word === "infinity") return library.curve.infinity;
  const hint = "give x and y in hex with one comma between them, or generator, or infinity";
  throw new Failure("usage", `${flag} is not a point`, hint);
}
