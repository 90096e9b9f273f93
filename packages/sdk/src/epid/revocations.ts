/** From what an operator holds, such as a key or a signature, to the entry that revokes it. */

import { areEqual } from "../bytes.js";
import { check } from "../check.js";
import { GID_BYTES, JOIN_SECRET_BYTES, SIZES } from "../constants/epid.js";
import { AnonattestError } from "../errors.js";
import { type Bytes, type BytesOrHex, hexToBytes, toBytes, toFixedBytes } from "../inputs.js";
import { toPseudonym } from "../lists/pseudonym.js";
import type { ListKind } from "../verdict.js";
import type { EpidWorkspace } from "./core.js";
import type { Group } from "./group.js";
import { readSignatureInfo, reserveSignatureInfo } from "./structs.js";

/** What each kind of list takes. An `entry` is one of `list.entries()`. */
export interface Revocations {
  privRl: { key: Bytes } | { entry: Bytes };
  sigRl: { signature: Bytes } | { entry: Bytes };
  groupRl: { groupId: BytesOrHex } | { entry: Bytes };
  verifierRl: { pseudonym: BytesOrHex } | { signature: Bytes } | { entry: Bytes };
}

/** @internal What a list is about. */
export interface Subject {
  readonly workspace: EpidWorkspace;
  readonly kind: ListKind;
  readonly entrySize: number;
  /** Absent for a GroupRL. */
  readonly group: Group | undefined;
  /** Present for a VerifierRL. */
  readonly base: Uint8Array | undefined;
}

/** @internal */
export const FIELDS: Record<ListKind, readonly string[]> = {
  privRl: ["key", "entry"],
  sigRl: ["signature", "entry"],
  groupRl: ["groupId", "entry"],
  verifierRl: ["pseudonym", "signature", "entry"],
};

function entryOfKey({ workspace, prepared }: Group, key: Uint8Array): Uint8Array {
  const { curve } = workspace;
  const { KEY_BYTES } = SIZES[curve];
  return workspace.callWithSecrets([prepared], (core) => {
    const full = workspace.reserve(KEY_BYTES);
    const split = workspace.reserve(1);
    check(
      core.anonattest_epid_key_expand(full, split, prepared.address, workspace.putSpan(key)),
      "key",
      key,
      { curve },
    );
    return workspace.take(full + KEY_BYTES - JOIN_SECRET_BYTES, JOIN_SECRET_BYTES);
  });
}

function entryOfSignature(
  { workspace, base, entrySize }: Subject,
  signature: Uint8Array,
): Uint8Array {
  return workspace.call([], (core) => {
    const info = reserveSignatureInfo(workspace);
    check(
      core.anonattest_epid_signature_read(info, workspace.putSpan(signature)),
      "signature",
      signature,
      { curve: workspace.curve },
    );
    const points = readSignatureInfo(workspace, info);
    if (base && !areEqual(base, workspace.view(points.base, base.length))) {
      throw new AnonattestError("basename-mismatch", { input: "signature" });
    }
    return workspace.take(base ? points.pseudonym : points.base, entrySize);
  });
}

/** @internal The bytes may be the caller's own. */
export function entryOf(subject: Subject, name: string, value: unknown): Uint8Array {
  const { group, entrySize } = subject;
  if (name === "key" && group) return entryOfKey(group, toBytes(value, name));
  if (name === "signature") return entryOfSignature(subject, toBytes(value, name));
  if (name === "groupId") return hexToBytes(value, name, GID_BYTES);
  if (name === "pseudonym") return toPseudonym(value, SIZES, subject.workspace.curve);
  return toFixedBytes(value, name, entrySize);
}
