/** A group's lists: finding one, opening it, and publishing its next version. */

import { ApiError, digestOf, ENTRY_ID_BYTES, LIST_NAMES, type ListKind } from "@anonattest/api";
import type { EditableList, Revocation } from "../schemes/scheme.js";
import type { ListRow } from "../store/schema.js";
import type { Change } from "../store/store.js";
import { groupRlOwnerOf, withCaKey } from "./ca.js";
import { writeList } from "./list-rows.js";
import {
  bareFilesOf,
  type GroupState,
  isImported,
  ownerOf,
  requireOwn,
  requireRecovered,
} from "./state.js";

export const entryIdOf = (entry: Uint8Array) => digestOf(entry).slice(0, 2 * ENTRY_ID_BYTES);

export const asRevocations = (entries: Uint8Array[]) => entries.map((entry) => ({ entry }));

const DAA_HINTS: Partial<Record<ListKind, string>> = {
  sigRl: "revoke the key if it has leaked, or the pseudonym if the group has a basename",
  groupRl: "anonattest group disable stops it here; other verifiers must stop loading it",
};

export function requireList(state: GroupState, kind: ListKind): ListRow {
  const list = state.lists[kind];
  if (list) return list;
  const { name, scheme } = state.row;
  const refuse = (why: string, hint: string) =>
    new ApiError("not-applicable", `${name} has no ${LIST_NAMES[kind]}: ${why}`, hint);
  const daaHint = scheme === "daa" && DAA_HINTS[kind];
  if (daaHint) throw refuse("DAA has no such list", daaHint);
  if (kind === "verifierRl") {
    throw refuse("it has no basename, so no pseudonyms", "create a group with --basename");
  }
  throw refuse("none was imported", "anonattest group update takes one");
}

/** Of an imported group, only the VerifierRL is ours. */
export function requireEditable(state: GroupState, kind: ListKind): GroupState {
  requireRecovered(state);
  if (kind !== "verifierRl") {
    requireOwn(state, "ask its issuer, and give the new list to anonattest group update");
  }
  requireList(state, kind);
  return state;
}

export async function openList(state: GroupState, kind: ListKind): Promise<EditableList> {
  const { file, version } = requireList(state, kind);
  const list = await state.scheme.openList(kind, bareFilesOf(state), file);
  // A bare DAA list has no version of its own.
  list.setVersion(version);
  return list;
}

/** The entries that these would be. The list checks each as it would on adding it. */
export async function entriesFor(state: GroupState, kind: ListKind, revocations: Revocation[]) {
  const scratch = await state.scheme.openList(kind, bareFilesOf(state));
  scratch.add(revocations);
  return scratch.entries();
}

/** Whether this store can publish the list. An imported group may be one of its own CA's. */
export async function isMadeHere(change: Change, state: GroupState, kind: ListKind) {
  if (kind !== "groupRl") return kind === "verifierRl" || !isImported(state);
  return state.row.group_rl_owner === (await groupRlOwnerOf(change.row.ca, state.row.curve));
}

/** An imported group's VerifierRL is bare, whichever its scheme. */
export async function publish(change: Change, state: GroupState, list: EditableList) {
  const { row, scheme } = state;
  const isBare = list.kind === "verifierRl" && isImported(state);
  const file =
    !isBare && scheme.signedLists.includes(list.kind)
      ? await withCaKey(change, (key) => scheme.signList(list, key))
      : list.toBytes();
  await writeList(change, ownerOf(row, list.kind), list, file);
}
