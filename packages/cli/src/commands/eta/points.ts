/** Points and elements as they are typed or pasted. */

import type { Point } from "@anonattest/eta";
import type { Option } from "commander";
import { Failure } from "../../failure.js";
import { singleOption } from "../../options.js";
import type { Library } from "./library.js";

export const pointOption = (flag: string, description: string): Option =>
  singleOption(`${flag} <xhex,yhex>`, description, (text) => text);

/** The parts between commas. Brackets may surround them, as in JSON or in print. */
export function splitAtCommas(text: string): string[] {
  const plain = text.normalize("NFKC").replace(/\p{Cf}/gu, "");
  const list = plain.trim().replace(/^[[(](.*)[\])]$/s, "$1");
  return list.split(",");
}

export function readPoint({ curve, blaming }: Library, flag: string, text: string): Point {
  const [x = "", y, ...more] = splitAtCommas(text);
  if (y !== undefined && more.length === 0) {
    const read = (name: string, hex: string) =>
      blaming(`${name} of ${flag}`, () => curve.field.fromHex(hex));
    return blaming(flag, () => curve.point(read("x", x), read("y", y)));
  }
  const word = y === undefined ? x.toLowerCase() : "";
  if (word === "generator") return curve.generator;
  if (word === "infinity") return curve.infinity;
  const hint = "give x and y in hex with one comma between them, or generator, or infinity";
  throw new Failure("usage", `${flag} is not a point`, hint);
}
