/** Listing and searching a list's entries, beside the reasons that are kept for them. */

import { type Input, type ListEntry, toHex } from "@anonattest/api";
import type { Handler } from "../context.js";
import { badRequest } from "../errors.js";
import { entryIdOf, requireList } from "../groups/lists.js";
import { isoTime } from "../ids.js";
import { DEFAULT_PAGE, numberOfCursor } from "../store/paging.js";
import type { ListRow, Sql } from "../store/schema.js";
import type { Store } from "../store/store.js";
import type { Reasons } from "./entry-index.js";

const notesOf = (sql: Sql, { owner, kind }: ListRow) =>
  sql.selectFrom("revocations").where((row) => row.and({ owner, kind }));

/** Entries that were revoked together share a row: a driver is slow to make 100,000. */
async function readReasons({ sql, database }: Store, list: ListRow): Promise<Reasons> {
  const join = database.kind === "sqlite" ? "group_concat" : "string_agg";
  const rows = await notesOf(sql, list)
    .select(({ fn, val }) => ["reason", fn<string>(join, ["id", val(",")]).as("ids")])
    .where("reason", "is not", null)
    .$narrowType<{ reason: string }>()
    .groupBy("reason")
    .execute();
  return rows.map(({ reason, ids }) => ({ reason: reason.toLowerCase(), ids: ids.split(",") }));
}

async function withNotes(sql: Sql, list: ListRow, page: ListEntry[]): Promise<ListEntry[]> {
  if (page.length === 0) return page;
  const ids = page.map(({ id }) => id);
  const rows = await notesOf(sql, list).selectAll().where("id", "in", ids).execute();
  const notes = new Map(
    rows.map(({ id, reason, version, revoked_at }) => [
      id,
      { reason: reason ?? undefined, version, revokedAt: isoTime(revoked_at) },
    ]),
  );
  return page.map((item) => ({ ...item, ...notes.get(item.id) }));
}

/**
 * The places of a page's entries, and of the one after it. A cursor is a place in the list, so
 * entries that are added meanwhile neither repeat nor hide any.
 */
function placesOf(total: number, matchAt: (rank: number) => number, input: Input<"listEntries">) {
  const { order, offset = 0, cursor, limit = DEFAULT_PAGE } = input;
  const step = order === "newest" ? -1 : 1;
  const placeAt = (rank: number) => matchAt(step > 0 ? rank : total - 1 - rank);
  let start = offset;
  if (cursor !== undefined) {
    const first = numberOfCursor(cursor);
    while (start < total && step * placeAt(start) < step * first) start++;
  }
  const length = Math.min(limit + 1, total - start);
  const places = Array.from({ length }, (_, row) => placeAt(start + row));
  return { places: places.slice(0, limit), next: places[limit] };
}

export const listEntries: Handler<"listEntries"> = async (context, input) => {
  const { store, catalog, entryIndexes } = context;
  const { name, list: kind, search } = input;
  if (input.offset !== undefined && input.cursor !== undefined) {
    throw badRequest("offset", "offset and cursor are both given", "give one of them");
  }
  const state = await catalog.get(name);
  const list = requireList(state, kind);
  const index = await entryIndexes.of(state, kind);
  const matches = search ? await index.search(search, () => readReasons(store, list)) : undefined;
  const total = (matches ?? index.entries).length;
  const { places, next } = placesOf(total, (rank) => matches?.[rank] ?? rank, input);
  const page = places.map((place) => {
    const entry = index.entries[place] as Uint8Array;
    return { id: entryIdOf(entry), index: place, entry: toHex(entry) };
  });
  return { items: await withNotes(store.sql, list, page), next: next?.toString(), total };
};
