/** From what an operator holds, such as a key or a signature, to the entry that revokes it. */

import { AnonattestError, misfitError } from "../errors.js";
import { type Bytes, type BytesOrHex, hexToBytes, toBytes, toFixedBytes } from "../inputs.js";
import { POINT_BYTES, SCALAR_BYTES, SIGNATURE_BYTES } from "./constants.js";
import type { Group } from "./group.js";
import { type DaaListKind, ENTRY_BYTES } from "./lists.js";
import { loadMembership } from "./signing-key.js";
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
  if (key.length === SCALAR_BYTES) return key;
  const { secret, credential } = readStored("key", key, "key", group.id);
  loadMembership(group, secret, credential, "key").wipe();
  return secret;
}

function entryOfSignature(signature: Uint8Array): Uint8Array {
  const input = "signature";
  if (signature.length === SIGNATURE_BYTES + POINT_BYTES)
    return signature.subarray(SIGNATURE_BYTES);
  if (signature.length !== SIGNATURE_BYTES)
    throw misfitError("signature-size", input, signature, { scheme: "daa" });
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
  if (field === "signature") return entryOfSignature(toBytes(value, field));
  if (field === "pseudonym") return hexToBytes(value, field, POINT_BYTES);
  return toFixedBytes(value, field, ENTRY_BYTES[kind]);
}
