/** The parts of a signature, in the order of its bytes after any header. Nothing here checks a value. */

import type { Curve } from "../curves.js";
import { SIZES as DAA_SIZES, SCALAR_BYTES } from "../daa/constants.js";
import { SIZES } from "../epid/constants.js";
import { toHex } from "../hex.js";
import { COUNT_BYTES } from "./epid-layouts.js";
import type { FileFacts } from "./facts.js";

type Sizes = Record<string, number>;

const sized = (size: number, ...names: string[]): Sizes =>
  Object.fromEntries(names.map((name) => [name, size]));
const totalOf = (sizes: Sizes) => Object.values(sizes).reduce((sum, size) => sum + size, 0);

/** A field that would begin past the end is absent. */
function cut(bytes: Uint8Array, sizes: Sizes): Record<string, string> {
  const fields: Record<string, string> = {};
  let start = 0;
  for (const [name, size] of Object.entries(sizes)) {
    if (start < bytes.length) fields[name] = toHex(bytes.subarray(start, start + size));
    start += size;
  }
  return fields;
}

/** Of a signature that the core has read, with the first `shown` of its proofs. */
export function epidFieldsOf(
  bytes: Uint8Array,
  curve: Curve,
  split: boolean,
  shown: number,
): FileFacts {
  const { POINT_BYTES } = SIZES[curve];
  const scalars = (...names: string[]) => sized(SCALAR_BYTES, ...names, ...(split ? ["n"] : []));
  const head = { ...sized(POINT_BYTES, "B", "K", "T"), ...scalars("c", "sx", "sf", "sa", "sb") };
  const proof = { T: POINT_BYTES, ...scalars("c", "smu", "snu") };
  // The SigRL's version and the count lie between the two.
  const start = totalOf(head) + 2 * COUNT_BYTES;
  const proofs = Array.from({ length: shown }, (_, index) =>
    cut(bytes.subarray(start + index * totalOf(proof)), proof),
  );
  return { fields: cut(bytes, head), proofs };
}

export function daaFieldsOf(bytes: Uint8Array, curve: Curve): Record<string, string> {
  const { POINT_BYTES } = DAA_SIZES[curve];
  return cut(bytes, {
    ...sized(SCALAR_BYTES, "c", "s"),
    ...sized(POINT_BYTES, "R", "S", "T", "W"),
    n: SCALAR_BYTES,
    K: POINT_BYTES,
  });
}
