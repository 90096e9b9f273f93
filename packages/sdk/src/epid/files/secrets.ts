/** Where the secrets of a file lie. */

import { toHex } from "../../bytes.js";
import { COMPRESSED_KEY_BYTES, GID_BYTES, SIZES } from "../../constants/epid.js";
import { SCALAR_BYTES } from "../../constants/shared.js";
import type { Curve } from "../../curves.js";
import { hexFieldsOf } from "../../files/fields.js";
import type { FileKind } from "../../files/kinds.js";
import type { Match } from "../../files/match.js";

export const SHOWN_RECORDS = 100;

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
  const afterId = bytes.subarray(GID_BYTES);
  if (kind === "key" && bytes.length === COMPRESSED_KEY_BYTES)
    return hexFieldsOf(afterId, fields.compressedKey);
  if (kind === "key" || kind === "issuerKey" || kind === "credential")
    return hexFieldsOf(afterId, fields[kind]);
  return { value: toHex(bytes) };
}
