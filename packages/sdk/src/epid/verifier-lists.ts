import type { Bytes } from "../inputs.js";
import type { Resident } from "../runtime/workspace.js";
import type { ListKind, ListVersions } from "../verdict.js";
import { LIST_KINDS, namesOf } from "./constants.js";
import type { Group } from "./group.js";
import { type ListFile, nextList } from "./list-file.js";

export interface VerifierLists {
  /** Revoked keys. */
  privRl?: Bytes | undefined;
  /** Revoked signatures. Members must sign against the same version. */
  sigRl?: Bytes | undefined;
  /** Revoked groups. */
  groupRl?: Bytes | undefined;
  /** Revoked pseudonyms under `basename`. It is the verifier's own list, and never signed. */
  verifierRl?: Bytes | undefined;
}

/** @internal In this order: when several files are at fault, the first decides the error. */
export const KINDS = namesOf(LIST_KINDS);

/** @internal */
export type LoadedLists = { readonly [Kind in ListKind]?: ListFile | undefined };

/** @internal `current` with the given files in place of its own. It is itself left unchanged. */
export function updatedLists(
  current: LoadedLists,
  files: VerifierLists,
  group: Group,
  base: Uint8Array | undefined,
): LoadedLists {
  const lists = { ...current };
  for (const kind of KINDS) lists[kind] = nextList(group, kind, files[kind], current[kind]);
  if (lists.verifierRl !== current.verifierRl) lists.verifierRl?.checkBase(group, base);

  // Without a fixed base, revoked keys have no fixed pseudonyms to look up.
  const indexed: ListKind[] = base ? ["privRl", "groupRl", "verifierRl"] : ["groupRl"];
  for (const kind of indexed) {
    if (lists[kind] !== current[kind]) lists[kind]?.wantIndex(base, current[kind]);
  }
  return lists;
}

/** @internal Builds the indexes that are still wanted. */
export function residentsOf(lists: LoadedLists): (Resident | undefined)[] {
  return KINDS.map((kind) => lists[kind]?.resident());
}

/** @internal */
export function versionsOf(lists: LoadedLists): ListVersions {
  const versions: ListVersions = {};
  for (const kind of KINDS) {
    const list = lists[kind];
    if (list) versions[kind] = list.version;
  }
  return versions;
}
