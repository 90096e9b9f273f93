/** Where the secrets of a file lie. */

import type { Curve } from "../../curves.js";
import type { FileKind } from "../../files/kinds.js";
import type { Match } from "../../files/match.js";
import { toHex } from "../../hex.js";
import { COMPRESSED_KEY_BYTES, GID_BYTES, SIZES } from "../constants.js";

export const SHOWN_RECORDS = 100;
const SCALAR_BYTES = 32;

/** The name and size of each field that follows the group id. */
const fieldsWith = (pointBytes: number) => ({
  issuerKey: { gamma: SCALAR_BYTES },
  credential: { A: pointBytes, x: SCALAR_BYTES },
  key: { A: pointBytes, x: SCALAR_BYTES, f: SCALAR_BYTES },
  compressedKey: { "A.x": SCALAR_BYTES, seed: SCALAR_BYTES },
});

/** The entries of a PrivRL are not counted: they were secrets, but the list publishes them. */
export const SECRET_KINDS: readonly FileKind[] = [
  "key",
  "issuerKey",
  "secret",
  "credential",
  "memberPrecomputation",
  "keyRevocationRequest",
  "bulkKeys",
];

function split(bytes: Uint8Array, fields: Record<string, number>): Record<string, string> {
  let end = GID_BYTES;
  return Object.fromEntries(
    Object.entries(fields).map(([name, size]) => {
      end += size;
      return [name, toHex(bytes.subarray(end - size, end))];
    }),
  );
}

/** In hex, by name. Of a file with records: the first 100 keys, whole. */
export function secretsOf(
  bytes: Uint8Array,
  { kind, records }: Match,
  curve: Curve,
): Record<string, string> {
  if (records) {
    const length = Math.min(records.count, SHOWN_RECORDS);
    return Object.fromEntries(Array.from({ length }, (_, i) => [`key ${i}`, toHex(records.at(i))]));
  }
  const fields = fieldsWith(SIZES[curve].POINT_BYTES);
  if (kind === "key" && bytes.length === COMPRESSED_KEY_BYTES)
    return split(bytes, fields.compressedKey);
  if (kind === "key" || kind === "issuerKey" || kind === "credential")
    return split(bytes, fields[kind]);
  return { value: toHex(bytes) };
}
