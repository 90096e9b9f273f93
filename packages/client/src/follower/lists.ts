/** A verifier for either scheme, and the rules by which one snapshot may follow another. */

import { areEqual, type Curve, LIST_KINDS, type ListKind, type Snapshot } from "@anonattest/api";
import type { Verdict } from "@anonattest/sdk/epid";
import type { BytesOrText } from "../arguments.js";
import { ClientError } from "../errors.js";
import { loadDaa, loadEpid } from "../schemes.js";

const DISTRUST = "check the server's URL and the group's name; another group needs a new state";

type Lists = Pick<Snapshot, ListKind>;

export interface GroupVerifier {
  readonly groupId: string;
  readonly curve: Curve;
  /** As the lists themselves have them. */
  versions(): Snapshot["versions"];
  /** All or none. Throws if a list is not the CA's, is older, or differs under its version. */
  update(snapshot: Snapshot): void;
  verify(signature: Uint8Array, message: BytesOrText, nonce: BytesOrText | undefined): Verdict;
}

function listsOf(snapshot: Snapshot): Lists {
  const kinds = LIST_KINDS.filter((kind) => snapshot[kind]);
  return Object.fromEntries(kinds.map((kind) => [kind, snapshot[kind]]));
}

export async function loadVerifier(snapshot: Snapshot, ca: Uint8Array): Promise<GroupVerifier> {
  const files = {
    group: snapshot.publicKey,
    ca,
    basename: snapshot.basename,
    ...listsOf(snapshot),
  };
  const daa = snapshot.scheme === "daa" && (await (await loadDaa()).createVerifier(files));
  const verifier = daa || (await (await loadEpid()).createVerifier(files));
  return {
    groupId: verifier.groupId,
    curve: verifier.curve,
    versions: () => verifier.listVersions,
    update: (next) => verifier.update(listsOf(next)),
    verify(signature, message, nonce) {
      if (daa) return daa.verify(signature, message, { nonce });
      if (nonce === undefined) return verifier.verify(signature, message);
      throw new TypeError("EPID has no envelope: put the nonce in the message");
    },
  };
}

function isSame(one: Uint8Array | undefined, other: Uint8Array | undefined): boolean {
  return one && other ? areEqual(one, other) : one === other;
}

/** A server that left a list out of the first snapshot would hide all its revocations. */
export function checkComplete(first: Snapshot): void {
  const expected: ListKind[] =
    first.scheme === "epid" ? ["privRl", "sigRl", "groupRl"] : ["privRl"];
  if (first.basename) expected.push("verifierRl");
  const missing = expected.find((kind) => !first[kind]);
  if (!missing) return;
  const hint =
    "if the group was imported without one, give allowMissingLists (--allow-missing-lists)";
  throw new ClientError("list-missing", `the server sends no ${missing}`, hint);
}

/** What `update` does not check. */
export function checkFollows(next: Snapshot, held: Snapshot): void {
  if (next.scheme !== held.scheme || !areEqual(next.publicKey, held.publicKey)) {
    throw new ClientError("group-mismatch", "the group's key is not the pinned one", DISTRUST);
  }
  if (!isSame(next.basename, held.basename)) {
    throw new ClientError("group-mismatch", "the group's basename has changed", DISTRUST);
  }
  const missing = LIST_KINDS.find((kind) => held[kind] && !next[kind]);
  if (!missing) return;
  const hint = "the server is faulty or dishonest: tell the group's operator";
  throw new ClientError("list-missing", `the server no longer sends the ${missing}`, hint);
}

export function hasChanged(next: Snapshot, held: Snapshot | undefined): boolean {
  return next.status !== held?.status || LIST_KINDS.some((kind) => !isSame(next[kind], held[kind]));
}
