/** What the authority needs of a scheme. Files are as they are published. */

import type { Curve, Input, ListKind } from "@anonattest/api";
import type { Verdict } from "@anonattest/sdk/epid";

export type ListFiles = { [Kind in ListKind]?: Uint8Array | undefined };

export interface GroupFiles {
  group: Uint8Array;
  ca: Uint8Array | undefined;
}

export interface VerifierFiles extends GroupFiles, ListFiles {
  basename?: Uint8Array | undefined;
}

export interface Signed {
  signature: Uint8Array;
  message: Uint8Array;
  /** These two are DAA's. */
  nonce?: Uint8Array | undefined;
  raw?: boolean | undefined;
}

export type Revocation =
  | { key: Uint8Array }
  | { signature: Uint8Array }
  | { pseudonym: string }
  | { groupId: string }
  | { entry: Uint8Array };

/** The SDK's list of either scheme. */
export interface EditableList {
  readonly kind: ListKind;
  readonly curve: Curve;
  readonly version: number;
  readonly count: number;
  /** These take an array of the kinds of `Revocation` that suit the list. */
  add(revocations: unknown): number;
  remove(revocations: unknown): number;
  setVersion(version: number): void;
  entries(): Uint8Array[];
  toBytes(): Uint8Array;
}

export interface Pool {
  verify(signed: Signed): Promise<Verdict>;
  update(lists: ListFiles): Promise<void>;
  close(): Promise<void>;
}

export interface Scheme {
  /** The lists that a CA signs, where there is one. */
  readonly signedLists: readonly ListKind[];
  /** Those that a group has, beside the VerifierRL of one with a basename. */
  readonly issuerLists: readonly ListKind[];
  /** The caller wipes the issuer's key. */
  createGroup(
    caKey: Uint8Array,
    curve: Curve,
    hash: Input<"createGroup">["hash"],
  ): Promise<{ id: string; publicKey: Uint8Array; issuerKey: Uint8Array }>;
  /** Throws unless the files load, and then `newer` may replace their lists. */
  check(
    files: VerifierFiles,
    newer?: ListFiles,
  ): Promise<{ id: string; curve: Curve; hash: string }>;
  /** Without a file, it is empty. A file is one of the store's, or has passed `check`. */
  openList(kind: ListKind, files: VerifierFiles, file?: Uint8Array): Promise<EditableList>;
  signList(list: EditableList, caKey: Uint8Array): Promise<Uint8Array>;
  /** Throws unless it is a member's key, and gives what a PrivRL takes. */
  checkKey(files: GroupFiles, key: Uint8Array, credential?: Uint8Array): Promise<Revocation>;
  /** Throws unless it is a point, where the VerifierRL would take any bytes. */
  checkPseudonym?(pseudonym: Uint8Array): Promise<void>;
  verify(files: VerifierFiles, signed: Signed): Promise<Verdict>;
  /** No more of a sound signature than revoking needs. */
  shorten(signature: Uint8Array): Uint8Array;
  createPool(files: VerifierFiles, size: { workers: number; maxQueue: number }): Promise<Pool>;
  issueKeys(
    files: GroupFiles & { key: Uint8Array },
    request: Omit<Input<"issueKeys">, "name">,
  ): Promise<Uint8Array[]>;
  /** For a join request that is one message, with `nonce` from its token. */
  issueCredential(
    files: GroupFiles & ListFiles & { key: Uint8Array },
    request: Uint8Array,
    nonce: Uint8Array,
  ): Promise<Uint8Array>;
}

/** Lends a holder of secrets, and wipes it afterwards. */
export async function withWiped<Holder extends { wipe(): void }, Value>(
  creation: Promise<Holder>,
  use: (holder: Holder) => Value | Promise<Value>,
): Promise<Value> {
  const holder = await creation;
  try {
    return await use(holder);
  } finally {
    holder.wipe();
  }
}
