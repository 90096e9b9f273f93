/** Taking in lists from elsewhere: with an imported group, after it, or after a restore. */

import { areEqual, type Group, LIST_KINDS, LIST_NAMES, toBase64 } from "@anonattest/api";
import { badRequest } from "../errors.js";
import type { EditableList, ListFiles, Scheme, VerifierFiles } from "../schemes/scheme.js";
import type { Change } from "../store/store.js";
import { describeGroup } from "./describe.js";
import { writeList } from "./list-rows.js";
import { asRevocations, entryIdOf, isMadeHere, openList, publish } from "./lists.js";
import { bareFilesOf, type GroupState, isImported, mapLists, ownerOf, readAgain } from "./state.js";

const NAMED_ENTRIES = 10;

export const givenKinds = (files: ListFiles) => LIST_KINDS.filter((kind) => files[kind]);

/** A bare DAA list is only its entries, so it is numbered here. */
export function isUnnumbered({ row }: GroupState, list: EditableList, file: Uint8Array): boolean {
  return row.scheme === "daa" && areEqual(list.toBytes(), file);
}

export interface GivenList {
  readonly list: EditableList;
  readonly file: Uint8Array;
}

/**
 * Throws unless each is the group's, and signed by its CA where it should be. It validates every
 * entry, so it is best called before the store's lock is taken.
 */
export async function openGiven(
  scheme: Scheme,
  group: VerifierFiles,
  files: ListFiles,
): Promise<GivenList[]> {
  if (files.verifierRl && !group.basename) {
    throw badRequest(
      "verifierRl",
      "a VerifierRL needs the basename of its pseudonyms",
      "give that",
    );
  }
  const given = givenKinds(files).map((kind) => [kind, files[kind] as Uint8Array] as const);
  await scheme.check({ ...group, ...Object.fromEntries(given) });
  return Promise.all(
    given.map(async ([kind, file]) => ({
      list: await scheme.openList(kind, group, file),
      file,
    })),
  );
}

/** An outside issuer's list, by a verifier's rules. */
async function replace(change: Change, state: GroupState, { list, file }: GivenList) {
  const { kind, count } = list;
  const current = state.lists[kind];
  if (current && areEqual(current.file, file)) return false;
  // A higher version may replace any, which spares loading the current one.
  if (current && list.version <= current.version) {
    const files = bareFilesOf(state);
    await state.scheme.check({ ...files, [kind]: current.file }, { [kind]: file });
    const { version } = await state.scheme.openList(kind, files, current.file);
    if (list.version === version && !isUnnumbered(state, list, file)) return false;
  }
  const version = Math.max(list.version, current ? current.version + 1 : 0);
  await writeList(change, ownerOf(state.row, kind), { kind, version, count }, file);
  return true;
}

/**
 * A list that is made here. A newer one that has all its entries takes its place. Otherwise both
 * are merged under a version above theirs, unless the newer one may have had entries lifted.
 */
async function reconcile(change: Change, state: GroupState, given: GivenList, warnings: string[]) {
  const { list, file } = given;
  const { kind } = list;
  const entries = list.entries();
  const ours = await openList(state, kind);
  const { version } = ours;
  const theirs = new Set(entries.map(toBase64));
  const lacking = ours.entries().filter((entry) => !theirs.has(toBase64(entry)));
  const hasAll = lacking.length === 0;
  const mayLift = state.row.held === 1 && !isImported(state) && kind !== "privRl";
  if (list.version > version && (hasAll || mayLift)) {
    if (isImported(state)) await publish(change, state, list);
    else await writeList(change, ownerOf(state.row, kind), list, file);
    if (!hasAll) {
      const ids = lacking.slice(0, NAMED_ENTRIES).map(entryIdOf).join(", ");
      warnings.push(
        `the given ${LIST_NAMES[kind]} lacks ${lacking.length} of the store's entries, which are taken as lifted: ${ids}`,
      );
    }
    return true;
  }
  if (ours.add(asRevocations(entries)) === 0 && (list.version < version || hasAll)) return false;
  ours.setVersion(Math.max(version, list.version) + 1);
  await publish(change, state, ours);
  return true;
}

/**
 * Groups share their CA's GroupRL, so one group's folder may well hold a copy that is behind. Of
 * our own, an entry counts all the same if the store never had it: a floor may have overtaken it.
 */
async function addUnknownGroups(change: Change, state: GroupState, { list }: GivenList) {
  const query = change.sql.selectFrom("revocations").select("id");
  const rows = await query.where("owner", "=", state.row.group_rl_owner).execute();
  const known = new Set(rows.map(({ id }) => id));
  const unknown = list.entries().filter((entry) => !known.has(entryIdOf(entry)));
  const merged = await openList(state, "groupRl");
  if (merged.add(asRevocations(unknown)) === 0) return false;
  await publish(change, state, merged);
  return true;
}

async function adoptOne(change: Change, state: GroupState, given: GivenList, warnings: string[]) {
  const { kind, version } = given.list;
  const known = state.lists[kind]?.version ?? 0;
  const isOurs = await isMadeHere(change, state, kind);
  if (kind !== "groupRl" || version >= known) {
    return isOurs ? reconcile(change, state, given, warnings) : replace(change, state, given);
  }
  const isChanged = isOurs && (await addUnknownGroups(change, state, given));
  const outcome = isChanged ? "the groups that it revokes are added" : "it changes nothing";
  warnings.push(`the given GroupRL is older than version ${known}: ${outcome}`);
  return isChanged;
}

export async function adopt(change: Change, state: GroupState, lists: GivenList[]) {
  const warnings: string[] = [];
  const changes: boolean[] = [];
  for (const given of lists) changes.push(await adoptOne(change, state, given, warnings));
  return { isChanged: changes.includes(true), warnings };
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
  await change.audit(action, {
    group: state.row.name,
    details: { ...details, versions, ...(warnings.length > 0 && { warnings }) },
  });
  const group = describeGroup(state);
  return { ...group, warnings: [...warnings, ...group.warnings] };
}
