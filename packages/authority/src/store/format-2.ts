/**
 * Filling the tables that format 2 added, from a store or a backup of format 1. A migration calls
 * this, so it may use only the columns that format 2 has.
 */

import type { ListKind } from "@anonattest/api";
import { idPrefix, timeOfId } from "../ids.js";
import { inChunks } from "./chunks.js";
import type { AuditRow, GroupRow, PublicationRow, Sql } from "./schema.js";
import { bucketAt, type Counted, firstBucketOf, PERIODS, tally } from "./tally.js";

const AUDIT_PAGE = 1000;

/** The database counts them, a bucket at a time, so that no statement is long. */
async function countKeptAttestations(sql: Sql): Promise<void> {
  const now = Date.now();
  const { hour, day, month } = PERIODS;
  const counted: Counted[] = [];
  for (let from = firstBucketOf(month, now); ; ) {
    const rest = sql.selectFrom("attestations").where("id", ">=", idPrefix(from));
    const next = await rest.select("id").orderBy("id").limit(1).executeTakeFirst();
    if (!next) break;
    const at = timeOfId(next.id) as number;
    const period = at < bucketAt(day, firstBucketOf(hour, now)) ? day : hour;
    from = bucketAt(period, at) + 1000 * period.seconds;
    const rows = await rest
      .where("id", "<", idPrefix(from))
      .select(({ fn }) => ["group_id", "status", fn.countAll<number>().as("count")])
      .groupBy(["group_id", "status"])
      .execute();
    for (const row of rows) counted.push({ ...row, at });
  }
  for (const rows of inChunks(tally(counted))) {
    await sql.insertInto("attestation_counts").values(rows).execute();
  }
}

async function* auditInOrder(sql: Sql): AsyncGenerator<AuditRow> {
  const query = sql.selectFrom("audit").selectAll().orderBy("sequence").limit(AUDIT_PAGE);
  for (let after: number | undefined = 0; after !== undefined; ) {
    const rows: AuditRow[] = await query.where("sequence", ">", after).execute();
    yield* rows;
    after = rows[AUDIT_PAGE - 1]?.sequence;
  }
}

type Group = Pick<GroupRow, "id" | "scheme" | "basename" | "group_rl_owner" | "created_at">;

/** The versions that an entry shows its group's lists to have, changed or not. */
function versionsAfter({ action, details }: AuditRow, group: Group): [ListKind, number][] {
  const { list, version, versions = {} } = JSON.parse(details);
  if (list) return [[list, version]];
  if (action !== "group.create") return Object.entries(versions) as [ListKind, number][];
  const kinds: ListKind[] = group.scheme === "epid" ? ["privRl", "sigRl"] : ["privRl"];
  if (group.basename) kinds.push("verifierRl");
  return kinds.map((kind) => [kind, 0]);
}

/** An entry published a list if it is the first to show that version. */
async function findPublications(sql: Sql): Promise<void> {
  const rows = await sql
    .selectFrom("groups")
    .select(["name", "id", "scheme", "basename", "group_rl_owner", "created_at", "issuer_key"])
    .execute();
  const groups = new Map(rows.map((row) => [row.name, row]));
  // The store's own GroupRL began with the store, before any entry.
  const latest = new Map(
    rows.filter((row) => row.issuer_key).map((row) => [`groupRl ${row.group_rl_owner}`, 0]),
  );
  const found: PublicationRow[] = [];
  for await (const entry of auditInOrder(sql)) {
    const group = groups.get(entry.group_name ?? "");
    // A group that was removed may have had the same name.
    if (!group || entry.at < group.created_at) continue;
    for (const [kind, version] of versionsAfter(entry, group)) {
      const owner = kind === "groupRl" ? group.group_rl_owner : group.id;
      if (latest.get(`${kind} ${owner}`) === version) continue;
      latest.set(`${kind} ${owner}`, version);
      found.push({ kind, sequence: entry.sequence, owner, version });
    }
  }
  for (const chunk of inChunks(found)) await sql.insertInto("publications").values(chunk).execute();
}

export async function fillFormat2(sql: Sql): Promise<void> {
  await countKeptAttestations(sql);
  await findPublications(sql);
}
