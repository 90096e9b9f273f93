/** Why a group lacks a list, or cannot change it here, and what to do in its place. */

import type { Group, ListKind } from "@anonattest/api";
import { Problem } from "../../lib/problem.js";
import { LISTS } from "../../lib/vocabulary.js";
import { LIST_FOR } from "./target.js";

export function whyAbsent(group: Group, list: ListKind): Problem | undefined {
  if (group.lists[list]) return undefined;
  if (list === "verifierRl") {
    return new Problem(
      "This group has no basename, so its members have no pseudonyms",
      `Revoke by key${group.scheme === "epid" ? " or by signature" : ""}. To have pseudonyms, create or import a group with a basename`,
    );
  }
  if (group.scheme === "daa" && list === "sigRl") {
    return new Problem(
      "DAA has no SigRL, since a member cannot prove that it did not make a signature",
      group.basename
        ? "Revoke the signer’s pseudonym, or its key if that has leaked"
        : "Without a basename nothing links a signature to its maker, so only a leaked key can be revoked",
    );
  }
  if (group.scheme === "daa" && list === "groupRl") {
    return new Problem(
      "DAA has no GroupRL",
      "Disable the group on its page to stop it here. Other verifiers must stop loading it",
    );
  }
  return new Problem(
    `No ${LISTS[list].name} was imported with this group`,
    "Get one from the group’s issuer, and upload it",
  );
}

export function whyFixed(group: Group, list: ListKind): Problem | undefined {
  if (group.status === "held") {
    return new Problem(
      "This group was restored from a backup, and its lists may be out of date",
      "Recover the group before you change them",
    );
  }
  const absence = whyAbsent(group, list);
  if (absence || !group.imported || list === "verifierRl") return absence;
  return new Problem(
    `Only the issuer of an imported group can change its ${LISTS[list].name}`,
    "Send the evidence to the issuer, and upload the newer list that it publishes",
  );
}

export const canRevoke = (group: Group, by: keyof typeof LIST_FOR) =>
  !whyFixed(group, LIST_FOR[by]);

/** How the maker of a kept attestation can be revoked. */
export const waysFromLog = (group: Group) =>
  (["signature", "pseudonym"] as const).filter((by) => canRevoke(group, by));

/** The group that an entry of `shown`'s GroupRL revokes. Another CA's or curve's list says nothing of ours. */
export const groupListedAs = (id: string, shown: Group, groups: readonly Group[]) =>
  groups.find(
    (group) =>
      group.id === id && group.caFingerprint === shown.caFingerprint && group.curve === shown.curve,
  );
