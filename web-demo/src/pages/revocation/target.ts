/** What can be revoked, and the request that does it. */

import type { Group, ListChange, ListKind } from "@anonattest/api";
import type { Client } from "@anonattest/client";
import type { Signed } from "../../workers/schemes.js";

export interface SignedEvidence extends Signed {
  raw?: boolean | undefined;
}

export interface Addition {
  group: Group;
  added: number;
}

/** Whoever gives a key keeps it, and wipes it. */
export type Target =
  | { by: "key"; key: Uint8Array; credential?: Uint8Array | undefined }
  | { by: "signature" | "pseudonym"; attestation: string }
  | ({ by: "signature" | "pseudonym" } & SignedEvidence)
  | { by: "pseudonym"; pseudonym: string }
  | { by: "group" }
  | { by: "request"; request: Uint8Array; list: ListKind; additions: Addition[] };

export const LIST_FOR = {
  key: "privRl",
  signature: "sigRl",
  pseudonym: "verifierRl",
  group: "groupRl",
} as const;

export const listOf = (target: Target): ListKind =>
  target.by === "request" ? target.list : LIST_FOR[target.by];

/** Only a request file can change more than one list. */
export async function revoke(
  client: Client,
  name: string,
  target: Target,
  reason: string | undefined,
): Promise<ListChange[]> {
  if (target.by === "request") {
    return (await client.applyRevocationRequest({ request: target.request, reason })).changes;
  }
  if (target.by === "key") {
    const { key, credential } = target;
    return [await client.revokeKey({ name, key, credential, reason })];
  }
  const { by, ...evidence } = target;
  const { revokeSignature: signature, revokePseudonym: pseudonym, revokeGroup: group } = client;
  return [await { signature, pseudonym, group }[by]({ name, ...evidence, reason })];
}

export function wipe(target: Target): void {
  if (target.by === "request") target.request.fill(0);
  if (target.by !== "key") return;
  target.key.fill(0);
  target.credential?.fill(0);
}
