/** Reading the audit log. */

import type { AuditEntry, Input } from "@anonattest/api";
import { type SelectQueryBuilder, sql } from "kysely";
import type { Context, Handler } from "../context.js";
import { requireList } from "../groups/lists.js";
import { isoTime } from "../ids.js";
import { sleep } from "../sleep.js";
import { DEFAULT_PAGE, numberOfCursor, type PageQuery, readPage, toPage } from "../store/paging.js";
import type { AuditRow, Tables } from "../store/schema.js";
import { holdsText } from "../store/search.js";

type Row = AuditRow & { version?: number | null };
type Query = SelectQueryBuilder<Tables, "audit", Row>;

const SEARCHED_COLUMNS = ["actor", "action", "group_name", "reason"];
const SCANNED_AT_ONCE = 5000;

function describe(row: Row): AuditEntry {
  return {
    sequence: row.sequence,
    at: isoTime(row.at),
    actor: row.actor,
    action: row.action,
    group: row.group_name ?? undefined,
    reason: row.reason ?? undefined,
    details: JSON.parse(row.details),
    version: row.version ?? undefined,
  };
}

/** A list's history goes by its owner, as a GroupRL is changed through any group that shares it. */
async function entriesAbout(
  { store, catalog }: Context,
  { name, list }: Input<"listAudit">,
): Promise<Query> {
  const all = store.sql.selectFrom("audit").selectAll();
  if (!list) return name ? all.where("group_name", "=", name) : all;
  let published = store.sql.selectFrom("publications").where("kind", "=", list);
  if (name)
    published = published.where("owner", "=", requireList(await catalog.get(name), list).owner);
  const version = published
    .select(({ fn }) => fn.max("version").as("version"))
    .where("publications.sequence", "=", sql.ref<number>("audit.sequence"));
  return all.select(version.as("version")).where("sequence", "in", published.select("sequence"));
}

/**
 * For filters that no index serves. Each enrolment has an entry, so they may pass over millions, and
 * no attestation is answered while SQLite runs a statement.
 */
async function scan({ store }: Context, query: Query, { limit = DEFAULT_PAGE, cursor }: PageQuery) {
  const end = (await store.row()).revision + 1;
  let before = cursor === undefined ? end : Math.min(numberOfCursor(cursor), end);
  const rows: Row[] = [];
  for (;;) {
    const stretch = query.where("sequence", "<", before);
    before -= SCANNED_AT_ONCE;
    const found = stretch.where("sequence", ">=", before).orderBy("sequence", "desc");
    rows.push(...(await found.limit(limit + 1 - rows.length).execute()));
    if (rows.length > limit || before <= 1) return toPage(rows, "sequence", limit, describe);
    await sleep(0);
  }
}

export const listAudit: Handler<"listAudit"> = async (context, input) => {
  const { action, actor, search, since, until } = input;
  let query = await entriesAbout(context, input);
  if (action) {
    const prefix = `${action}.`;
    query = query.where(sql`substr(action || '.', 1, ${sql.lit(prefix.length)})`, "=", prefix);
  }
  if (actor) query = query.where("actor", "=", actor);
  if (since) query = query.where("at", ">=", Date.parse(since));
  if (until) query = query.where("at", "<", Date.parse(until));
  if (search) {
    const { kind } = context.store.database;
    query = query.where(({ or }) =>
      or(SEARCHED_COLUMNS.map((column) => holdsText(kind, column, search))),
    );
  }
  if (!input.list && (action || actor || since || until || search)) {
    return scan(context, query, input);
  }
  const order = { by: "sequence", direction: "desc", parse: numberOfCursor } as const;
  return readPage(query, order, input, describe);
};
