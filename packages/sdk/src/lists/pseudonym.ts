import { CURVES, type Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { explainCurves } from "../files/mismatch.js";
import { hexToBytes, viewOf } from "../inputs.js";
import type { ListFormat } from "./format.js";

/** A pseudonym in hex or as bytes. It has no header, but its size tells its curve. */
export function toPseudonym(
  value: unknown,
  sizes: ListFormat<unknown>["sizes"],
  curve: Curve,
): Uint8Array {
  const input = "pseudonym";
  const size = typeof value === "string" ? value.length / 2 : viewOf(value, input).length;
  const found = CURVES.find((candidate) => sizes[candidate].POINT_BYTES === size) ?? curve;
  if (found === curve) return hexToBytes(value, input, sizes[curve].POINT_BYTES);
  const wording = explainCurves("this has the size of a pseudonym", found, curve);
  throw new AnonattestError("file-curve", { input, ...wording });
}
