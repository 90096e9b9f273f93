/** Taking in lists from elsewhere: with an imported group, after it, or after a restore. */

import { areEqual, digestOf, type Group, ListKind } from "@anonattest/api";
import { badRequest } from "../errors.js";
import { LIST_NAMES, writeList } from "../revocation/list-rows.js";
import { asRevocations, isMadeHere, openList, publish } from "../revocation/publishing.js";
import type { EditableList, ListFiles } from "../schemes/scheme.js";
import type { Change } from "../store/store.js";
import { describeGroup } from "./describe.js";
import { bareFilesOf, type GroupState, isImported, mapLists, ownerOf, readAgain } from "./state.js";

export const givenKinds = (files: ListFiles) => ListKind.options.filter((kind) => files[kind]);

/** A bare DAA list is only its entries, so it is numbered here. */
export function isUnnumbered({ row }: GroupState, list: EditableList, file: Uint8Array): boolean {
  return row.scheme === "daa" && areEqual(list.toBytes(), file);
}

export interface GivenList {
  readonly list: EditableList;
  readonly file: Uint8Array;
}

/** Throws unless each is the group's, and signed by its CA where it should be. */
export async function openGiven(state: GroupState, files: ListFiles): Promise<GivenList[]> {
  if (files.verifierRl && !state.row.basename) {
    throw badRequest(
      "verifierRl",
      "a VerifierRL needs the basename of its pseudonyms",
      "give that",
    );
  }
  const given = givenKinds(files).map((kind) => [kind, files[kind] as Uint8Array] as const);
  await state.scheme.check({ ...bareFilesOf(state), ...Object.fromEntries(given) });
  return Promise.all(
    given.map(async ([kind, file]) => ({
      list: await state.scheme.openList(kind, bareFilesOf(state), file),
      file,
    })),
  );
}

/** An outside issuer's list, by a verifier's rules. */
async function replace(change: Change, state: GroupState, { list, file }: GivenList) {
  const { kind, count } = list;
  const current = state.lists[kind];
  if (current) {
    const files = bareFilesOf(state);
    await state.scheme.check({ ...files, [kind]: current.file }, { [kind]: file });
    const isSame = isUnnumbered(state, list, file)
      ? current.digest === digestOf(file)
      : list.version === (await state.scheme.openList(kind, files, current.file)).version;
    if (isSame) return false;
  }
  const version = Math.max(list.version, current ? current.version + 1 : 0);
  await writeList(change, ownerOf(state.row, kind), { kind, version, count }, file);
  return true;
}

/**
 * A list that is made here. A newer one that has all its entries takes its place. Otherwise both
 * are merged under a version above theirs, unless `mayLift` lets the newer one drop entries.
 */
async function reconcile(change: Change, state: GroupState, given: GivenList, mayLift: boolean) {
  const { list, file } = given;
  const merged = await openList(state, list.kind);
  const { version } = merged;
  const added = merged.add(asRevocations(list.entries()));
  const hasAll = merged.count === list.count;
  if (list.version > version && (hasAll || mayLift)) {
    if (isImported(state)) await publish(change, state, list);
    else await writeList(change, ownerOf(state.row, list.kind), list, file);
    return true;
  }
  if (added === 0 && (list.version < version || hasAll)) return false;
  merged.setVersion(Math.max(version, list.version) + 1);
  await publish(change, state, merged);
  return true;
}

export async function adopt(change: Change, state: GroupState, lists: GivenList[]) {
  let isChanged = false;
  const warnings: string[] = [];
  for (const given of lists) {
    const { kind, version } = given.list;
    const known = state.lists[kind]?.version ?? 0;
    // Groups share their CA's GroupRL, so one group's folder may well hold a copy that is behind.
    if (kind === "groupRl" && version < known) {
      warnings.push(`the ${LIST_NAMES[kind]} stays at version ${known}: the given one is older`);
      continue;
    }
    // A restored list may have had entries lifted since, but never a key.
    const mayLift = state.row.held === 1 && !isImported(state) && kind !== "privRl";
    const isNew = (await isMadeHere(change, state, kind))
      ? await reconcile(change, state, given, mayLift)
      : await replace(change, state, given);
    isChanged ||= isNew;
  }
  return { isChanged, warnings };
}

/** Writes the audit entry, with the versions that the lists have now. */
export async function conclude(
  change: Change,
  before: GroupState,
  action: string,
  { details = {}, warnings = [] }: { details?: object; warnings?: string[] } = {},
): Promise<Group> {
  const state = await readAgain(change, before);
  const versions = mapLists(state, ({ version }) => version);
  await change.audit(action, { group: state.row.name, details: { ...details, versions } });
  const group = describeGroup(state);
  return { ...group, warnings: [...warnings, ...group.warnings] };
}
