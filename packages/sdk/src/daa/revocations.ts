/** From what an operator holds, such as a key or a signature, to the entry that revokes it. */

import { beginsWith } from "../bytes.js";
import { checkCurve, misfitError } from "../check.js";
import { SIZES } from "../constants/daa.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { fileHeaderOf } from "../files/header.js";
import { type Bytes, type BytesOrHex, toBytes, toFixedBytes } from "../inputs.js";
import { toPseudonym } from "../lists/pseudonym.js";
import type { Group } from "./group.js";
import { type DaaListKind, entrySizeOf } from "./lists.js";
import { BARE_KEY, loadMembership } from "./signing-key.js";
import { readStored } from "./stored.js";

/** What each kind of list takes. An `entry` is one of `list.entries()`. */
export interface Revocations {
  privRl: { key: Bytes } | { entry: Bytes };
  verifierRl: { pseudonym: BytesOrHex } | { signature: Bytes } | { entry: Bytes };
}

/** @internal */
export const FIELDS: Record<DaaListKind, readonly string[]> = {
  privRl: ["key", "entry"],
  verifierRl: ["pseudonym", "signature", "entry"],
};

/** A member key file is checked against the group. A bare key has nothing to check it by. */
function entryOfKey(group: Group, key: Uint8Array): Uint8Array {
  if (BARE_KEY.resembles(key)) return BARE_KEY.read(group.curve, key, "key");
  const { secret, credential } = readStored("key", key, "key", group);
  loadMembership(group, secret, credential, "key").wipe();
  return secret;
}

function entryOfSignature(signature: Uint8Array, curve: Curve): Uint8Array {
  const { POINT_BYTES, SIGNATURE_BYTES } = SIZES[curve];
  const input = "signature";
  const pseudonym = signature.subarray(SIGNATURE_BYTES);
  const hasSize = signature.length === SIGNATURE_BYTES || pseudonym.length === POINT_BYTES;
  if (!hasSize || !beginsWith(signature, fileHeaderOf("daa", "signature", curve))) {
    throw misfitError("signature-size", input, signature, { scheme: "daa", curve });
  }
  checkCurve(signature, input, { scheme: "daa", curve });
  if (pseudonym.length > 0) return pseudonym;
  throw new AnonattestError("basename-mismatch", {
    input,
    explanation: "the signature was made without a basename, so it has no pseudonym",
    hint: "ECC-DAA can revoke such a signer only by its leaked key",
  });
}

/** @internal The bytes may be the caller's own. */
export function entryOf(
  group: Group,
  kind: DaaListKind,
  field: string,
  value: unknown,
): Uint8Array {
  if (field === "key") return entryOfKey(group, toBytes(value, field));
  if (field === "signature") return entryOfSignature(toBytes(value, field), group.curve);
  if (field === "pseudonym") return toPseudonym(value, SIZES, group.curve);
  return toFixedBytes(value, field, entrySizeOf(kind, group.curve));
}
