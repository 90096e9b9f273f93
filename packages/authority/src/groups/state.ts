/** A group with its lists, as they stood at one moment. */

import { ApiError, type Group, type ListKind, toHex } from "@anonattest/api";
import { overloaded } from "../errors.js";
import { SCHEMES } from "../schemes/index.js";
import type { GroupFiles, ListFiles, Scheme, VerifierFiles } from "../schemes/scheme.js";
import type { GroupRow, ListRow, Sql } from "../store/schema.js";
import type { Change } from "../store/store.js";

export type Lists = { readonly [Kind in ListKind]?: ListRow };

export interface GroupState {
  readonly row: GroupRow;
  readonly scheme: Scheme;
  readonly lists: Lists;
  readonly isRevoked: boolean;
  /** That of the store. */
  readonly epoch: string;
}

export const ownerOf = (row: GroupRow, kind: ListKind) =>
  kind === "groupRl" ? row.group_rl_owner : row.id;

export const isImported = ({ row }: Pick<GroupState, "row">) => row.issuer_key === null;

export function groupFilesOf({ row }: Pick<GroupState, "row">): GroupFiles {
  return { group: row.public_key, ca: row.ca ?? undefined };
}

/** The group with its basename, and no list. */
export function bareFilesOf({ row }: Pick<GroupState, "row">): VerifierFiles {
  return { ...groupFilesOf({ row }), basename: row.basename ?? undefined };
}

export function mapLists<Value>(
  { lists }: Pick<GroupState, "lists">,
  of: (list: ListRow) => Value,
) {
  const entries = Object.values(lists).map((list) => [list.kind, of(list)]);
  return Object.fromEntries(entries) as { [Kind in ListKind]?: Value };
}

export const listFilesOf = (state: GroupState): ListFiles => mapLists(state, ({ file }) => file);

export function statusOf({ row, lists, isRevoked }: GroupState): Group["status"] {
  if (row.held || lists.groupRl?.held) return "held";
  if (isRevoked) return "revoked";
  return row.disabled ? "disabled" : "active";
}

export function requireRecovered(state: GroupState): GroupState {
  if (statusOf(state) !== "held") return state;
  const { name } = state.row;
  throw new ApiError(
    "restore-pending",
    `the store was restored from a backup, so the lists of ${name} may be out of date`,
    `an operator must run anonattest recover ${name}, with the latest lists or a version floor`,
    { retryAfter: 60 },
  );
}

export function requireEnabled(state: GroupState): GroupState {
  const { name, disabled, successor } = requireRecovered(state).row;
  if (!disabled) return state;
  const hint = successor
    ? `join its successor, ${successor}, with a fresh token`
    : `an operator can run anonattest group enable ${name}`;
  throw new ApiError("group-disabled", `the group ${name} is disabled`, hint);
}

export function requireOwn(state: GroupState, hint: string): GroupState {
  if (!isImported(state)) return state;
  const detail = `the group ${state.row.name} was imported, so its keys are not here`;
  throw new ApiError("not-applicable", detail, hint);
}

function noSuchGroup(name: string): ApiError {
  const hint = "anonattest group list shows the names";
  return new ApiError("not-found", `there is no group named ${name}`, hint);
}

export async function readGroupRow(sql: Sql, name: string): Promise<GroupRow> {
  const row = await sql
    .selectFrom("groups")
    .selectAll()
    .where("name", "=", name)
    .executeTakeFirst();
  if (row) return row;
  throw noSuchGroup(name);
}

/** A file that `known` has already is not read again, and stays the same array. */
async function readLists(sql: Sql, row: GroupRow, known: Lists = {}): Promise<Lists> {
  const heads = await sql
    .selectFrom("lists")
    .select(["owner", "kind", "version", "count", "digest", "held", "published_at"])
    .where("owner", "in", [row.id, row.group_rl_owner])
    .execute();
  const lists: { [Kind in ListKind]?: ListRow } = {};
  for (const kind of [...SCHEMES[row.scheme].issuerLists, "verifierRl"] as const) {
    const head = heads.find((list) => list.kind === kind && list.owner === ownerOf(row, kind));
    if (!head) continue;
    const query = sql.selectFrom("lists").where("owner", "=", head.owner).where("kind", "=", kind);
    const { file } =
      known[kind]?.digest === head.digest
        ? known[kind]
        : await query.select("file").executeTakeFirstOrThrow();
    lists[kind] = { ...head, file };
  }
  return lists;
}

async function isOnGroupRl(row: GroupRow, groupRl: ListRow | undefined): Promise<boolean> {
  if (!groupRl?.count) return false;
  const list = await SCHEMES[row.scheme].openList("groupRl", groupFilesOf({ row }), groupRl.file);
  return list.entries().some((entry) => toHex(entry) === row.id);
}

/** `sql` must be a transaction. */
export async function readGroup(sql: Sql, name: string, known?: GroupState): Promise<GroupState> {
  const row = await readGroupRow(sql, name);
  const { epoch } = await sql.selectFrom("store").select("epoch").executeTakeFirstOrThrow();
  const lists = await readLists(sql, row, known?.lists);
  const isSame = known?.row.id === row.id && known.lists.groupRl?.file === lists.groupRl?.file;
  const isRevoked = isSame ? known.isRevoked : await isOnGroupRl(row, lists.groupRl);
  return { row, scheme: SCHEMES[row.scheme], lists, isRevoked, epoch };
}

/** The group under the lock. A restore or a new import may have given its name to another. */
export async function readAgain({ sql }: Change, known: GroupState): Promise<GroupState> {
  const { name, id, created_at } = known.row;
  const state = await readGroup(sql, name, known);
  if (state.row.id === id && state.row.created_at === created_at) return state;
  throw overloaded(`the group ${name} was replaced while the request was being checked`);
}
