/** Listing and searching a list's entries, beside the reasons that are kept for them. */

import { type ListEntry, type ListKind, toHex } from "@anonattest/api";
import type { Handler } from "../context.js";
import type { GroupState } from "../groups/state.js";
import { isoTime } from "../ids.js";
import { DEFAULT_PAGE, numberOfCursor } from "../store/paging.js";
import type { ListRow, Sql } from "../store/schema.js";
import { entryIdOf, openList, requireList } from "./publishing.js";

/** By the file, so that paging through a long list opens it once. */
const opened = new WeakMap<Uint8Array, Uint8Array[]>();

async function entriesOf(state: GroupState, kind: ListKind): Promise<Uint8Array[]> {
  const { file } = requireList(state, kind);
  const entries = opened.get(file) ?? (await openList(state, kind)).entries();
  opened.set(file, entries);
  return entries;
}

const notesOf = (sql: Sql, { owner, kind }: ListRow) =>
  sql.selectFrom("revocations").where((row) => row.and({ owner, kind }));

/** Reasons are compared here, since the databases fold the case of other alphabets differently. */
async function matcherOf(sql: Sql, list: ListRow, search: string | undefined) {
  if (search === undefined) return () => true;
  const text = search.toLowerCase();
  const notes = await notesOf(sql, list).select(["id", "reason"]).execute();
  const matching = notes.filter(({ reason }) => reason?.toLowerCase().includes(text));
  const ids = new Set(matching.map(({ id }) => id));
  return (entry: Uint8Array) => {
    const id = entryIdOf(entry);
    return ids.has(id) || id.includes(text) || toHex(entry).includes(text);
  };
}

export const listEntries: Handler<"listEntries"> = async ({ store, catalog }, input) => {
  const { name, list: kind, search, limit = DEFAULT_PAGE, cursor = "0" } = input;
  const state = await catalog.get(name);
  const list = requireList(state, kind);
  const entries = await entriesOf(state, kind);
  const matches = await matcherOf(store.sql, list, search);

  const found: ListEntry[] = [];
  for (let index = numberOfCursor(cursor); index < entries.length; index++) {
    const entry = entries[index] as Uint8Array;
    if (matches(entry)) found.push({ id: entryIdOf(entry), index, entry: toHex(entry) });
    if (found.length > limit) break;
  }
  const page = found.slice(0, limit);
  if (page.length === 0) return { items: [] };
  const ids = page.map(({ id }) => id);
  const rows = await notesOf(store.sql, list).selectAll().where("id", "in", ids).execute();
  const notes = new Map(
    rows.map(({ id, reason, version, revoked_at }) => [
      id,
      { reason: reason ?? undefined, version, revokedAt: isoTime(revoked_at) },
    ]),
  );
  const items = page.map((item) => ({ ...item, ...notes.get(item.id) }));
  return { items, next: found[limit]?.index.toString() };
};
