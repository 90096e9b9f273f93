/** The lists that a verifier holds. */

import { LIST_KINDS, namesOf } from "../constants.js";
import type { Resident } from "../runtime/workspace.js";
import type { ListKind, ListVersions, Verdict } from "../verdict.js";
import { type ListFile, nextList, type Owner } from "./list-file.js";

/** In this order: when several files are at fault, the first decides the error. */
export const KINDS = namesOf(LIST_KINDS);

export type LoadedLists<Core> = { readonly [Kind in ListKind]?: ListFile<Core> | undefined };

/**
 * `current` with the given files in place of its own. It is itself left unchanged. `checkBase`
 * throws unless a new VerifierRL suits the verifier's basename.
 */
export function nextLists<Core>(
  current: LoadedLists<Core>,
  files: { readonly [Kind in ListKind]?: unknown },
  owner: Owner<Core>,
  base: Uint8Array | undefined,
  checkBase: (verifierRl: ListFile<Core>) => void,
): LoadedLists<Core> {
  const lists = { ...current };
  for (const kind of KINDS) lists[kind] = nextList(owner, kind, files[kind], current[kind]);
  if (lists.verifierRl && lists.verifierRl !== current.verifierRl) checkBase(lists.verifierRl);

  // Without a fixed base, revoked keys have no fixed pseudonyms to look up.
  const indexed: ListKind[] = base ? ["privRl", "groupRl", "verifierRl"] : ["groupRl"];
  for (const kind of indexed) {
    if (lists[kind] !== current[kind]) lists[kind]?.wantIndex(base, current[kind]);
  }
  return lists;
}

/** Builds the indexes that are still wanted. */
export function residentsOf<Core>(lists: LoadedLists<Core>): (Resident | undefined)[] {
  return KINDS.map((kind) => lists[kind]?.resident());
}

export function versionsOf<Core>(lists: LoadedLists<Core>): ListVersions {
  const versions: ListVersions = {};
  for (const kind of KINDS) {
    const list = lists[kind];
    if (list) versions[kind] = list.version;
  }
  return versions;
}

/** Adds what the core reported of the lists to a verdict. */
export function addReport<Core>(
  verdict: Verdict,
  { listsChecked, entry }: { listsChecked: number; entry: number },
  lists: LoadedLists<Core>,
): void {
  for (const kind of KINDS) {
    const list = lists[kind];
    if (!list || !(listsChecked & (1 << LIST_KINDS[kind]))) continue;
    verdict.checkedLists[kind] = list.version;
    if (list.isBare) verdict.bareLists = [...(verdict.bareLists ?? []), kind];
  }
  if (verdict.status.startsWith("revoked-")) verdict.entry = entry;
}
