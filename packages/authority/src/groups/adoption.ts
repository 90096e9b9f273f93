/** Lists that come from elsewhere: with an imported group, after it, or after a restore. */

import { ApiError, areEqual, digestOf, ListKind } from "@anonattest/api";
import { inspectFile, schemeOfGroup } from "@anonattest/sdk/epid";
import type { Handler } from "../context.js";
import { badRequest } from "../errors.js";
import { LIST_NAMES, writeList } from "../revocation/list-rows.js";
import { openList, publish } from "../revocation/publishing.js";
import { SCHEMES } from "../schemes/index.js";
import type { ListFiles } from "../schemes/scheme.js";
import type { Change } from "../store/store.js";
import { groupRlOwnerOf } from "./ca.js";
import { describeGroup } from "./describe.js";
import { completeLists, insertGroup } from "./insertion.js";
import {
  bareFilesOf,
  type GroupState,
  isImported,
  listFilesOf,
  mapLists,
  ownerOf,
  readGroup,
  requireRecovered,
  statusOf,
} from "./state.js";

const givenKinds = (files: ListFiles) => ListKind.options.filter((kind) => files[kind]);

function onlyLists(input: ListFiles): ListFiles {
  return Object.fromEntries(givenKinds(input).map((kind) => [kind, input[kind]]));
}

/** Groups share their CA's GroupRL, so one group's folder may hold a copy that is behind. */
async function withoutOlderGroupRl({ lists }: GroupState, files: ListFiles): Promise<ListFiles> {
  const { groupRl, ...others } = files;
  if (!groupRl || !lists.groupRl || lists.groupRl.held) return files;
  const { kind, version = Number.POSITIVE_INFINITY } = await inspectFile(groupRl);
  return kind === "groupRl" && version < lists.groupRl.version ? others : files;
}

function requireBasename({ row }: GroupState, { verifierRl }: ListFiles): void {
  if (!verifierRl || row.basename) return;
  throw badRequest("verifierRl", "a VerifierRL needs the basename of its pseudonyms", "give that");
}

/** By a verifier's rules: the CA's, this group's, and not older. Gives whether any was new. */
async function adopt(change: Change, state: GroupState, files: ListFiles): Promise<boolean> {
  const { row, scheme, lists } = state;
  requireBasename(state, files);
  await scheme.check({ ...bareFilesOf(state), ...listFilesOf(state) }, files);
  let isChanged = false;
  for (const kind of givenKinds(files)) {
    const file = files[kind] as Uint8Array;
    const list = await scheme.openList(kind, bareFilesOf(state), file);
    const current = lists[kind];
    // DAA's bare lists have no version, so they are numbered here.
    const isBare = row.scheme === "daa" && areEqual(list.toBytes(), file);
    if (isBare ? current?.digest === digestOf(file) : await isSameVersion(state, list)) continue;
    const version = Math.max(list.version, current ? current.version + 1 : 0);
    await writeList(change, ownerOf(row, kind), { kind, version, count: list.count }, file);
    isChanged = true;
  }
  return isChanged;
}

async function isSameVersion(state: GroupState, list: { kind: ListKind; version: number }) {
  if (!state.lists[list.kind]) return false;
  return (await openList(state, list.kind)).version === list.version;
}

async function finish(change: Change, name: string, action: string, details = {}) {
  const state = await completeLists(change, name);
  const versions = mapLists(state, ({ version }) => version);
  await change.audit(action, { group: name, details: { ...details, versions } });
  return describeGroup(state);
}

export const importGroup: Handler<"importGroup"> = async ({ store }, input, caller) => {
  const { name, publicKey, ca, basename } = input;
  const scheme = schemeOfGroup(publicKey) === "daa" ? "daa" : "epid";
  const { id, hash } = await SCHEMES[scheme].check({ group: publicKey, ca, basename });
  return store.change(caller.name, async (change) => {
    const state = await insertGroup(change, {
      id,
      name,
      scheme,
      hash,
      public_key: publicKey,
      ca: ca ?? null,
      group_rl_owner: ca ? await groupRlOwnerOf(ca) : id,
      basename: basename ?? null,
      issuer_key: null,
    });
    await adopt(change, state, await withoutOlderGroupRl(state, onlyLists(input)));
    return finish(change, name, "group.import", { id, scheme });
  });
};

export const updateLists: Handler<"updateLists"> = ({ store }, input, caller) =>
  store.change(caller.name, async (change) => {
    const state = requireRecovered(await readGroup(change.sql, input.name));
    if (!isImported(state)) {
      const detail = `the lists of ${input.name} are made here`;
      throw new ApiError("not-applicable", detail, "change them with anonattest revoke and lift");
    }
    const files = onlyLists(input);
    if (givenKinds(files).length === 0) {
      throw new ApiError("bad-request", "no list was given", "give the newer lists");
    }
    if (!(await adopt(change, state, files))) return describeGroup(state);
    return finish(change, input.name, "group.update");
  });

/** Those of its lists that may have had versions which the backup does not know. */
function heldKinds({ row, lists }: GroupState): ListKind[] {
  return Object.values(lists).flatMap(({ kind, held }) =>
    (kind === "groupRl" ? held : row.held) ? kind : [],
  );
}

/** An outside CA's lists stay as they are: only it can sign another version. */
async function raiseAbove(change: Change, state: GroupState, floor: number): Promise<void> {
  for (const kind of heldKinds(state)) {
    if (isImported(state) && kind !== "verifierRl") continue;
    const list = await openList(state, kind);
    const known = state.lists[kind]?.version as number;
    if (floor < known) {
      const detail = `the floor is ${floor}, but the ${LIST_NAMES[kind]} has had version ${known}`;
      throw badRequest("floor", detail, "give a number above every version ever published");
    }
    list.setVersion(floor + 1);
    await publish(change, state, list);
  }
}

export const recoverGroup: Handler<"recoverGroup"> = ({ store }, input, caller) =>
  store.change(caller.name, async (change) => {
    const { sql } = change;
    const { name, floor } = input;
    const state = await readGroup(sql, name);
    if (statusOf(state) !== "held") {
      const detail = `${name} is not waiting for recovery`;
      throw new ApiError("not-applicable", detail, "anonattest status names the groups that are");
    }
    const missing = heldKinds(state).filter((kind) => !input[kind]);
    if (floor === undefined && (missing.length > 0 || givenKinds(input).length === 0)) {
      const names = missing.map((kind) => LIST_NAMES[kind]).join(", ") || "lists";
      const hint = "give the files that were last published, or a version floor";
      throw badRequest("floor", `the latest ${names} of ${name} must be given`, hint);
    }
    await adopt(change, state, await withoutOlderGroupRl(state, onlyLists(input)));
    if (floor !== undefined) await raiseAbove(change, await readGroup(sql, name), floor);

    await sql.updateTable("groups").set({ held: 0 }).where("name", "=", name).execute();
    const owner = state.lists.groupRl?.owner;
    if (owner) await sql.updateTable("lists").set({ held: 0 }).where("owner", "=", owner).execute();
    return finish(change, name, "group.recover", { floor, given: givenKinds(input) });
  });
