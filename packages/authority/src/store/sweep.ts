import type { ExpressionBuilder } from "kysely";
import { idPrefix } from "../ids.js";
import { sleep } from "../sleep.js";
import type { AnySql, Sql, Tables } from "./schema.js";
import { firstBucketOf, PERIODS } from "./tally.js";

/** Short transactions, with a pause after each, so that requests are not held up. */
const CHUNK_ROWS = 500;

/** Each bucket outlives its period by one, for a replica whose clock is behind. */
async function sweepCounts(sql: Sql, now: number): Promise<void> {
  for (const period of Object.values(PERIODS)) {
    const { seconds } = period;
    const limit = firstBucketOf(period, now) - 1000 * seconds;
    const isPast = ({ eb }: ExpressionBuilder<Tables, "attestation_counts">) =>
      eb("seconds", "=", seconds).and("at", "<", limit);
    const past = sql.selectFrom("attestation_counts").select("at").where(isPast).limit(1);
    if (!(await past.executeTakeFirst())) continue;
    await sql
      .transaction()
      .execute((it) => it.deleteFrom("attestation_counts").where(isPast).execute());
  }
}

/** Deletes what is past its time. Replicas may do so at once. */
export async function sweep(sql: Sql, signal?: AbortSignal): Promise<void> {
  const now = Date.now();
  const db = sql as unknown as AnySql;
  const expiries = [
    ["challenges", "id", idPrefix(now)],
    ["joins", "expires_at", now],
    ["attestations", "expires_at", now],
    ["sessions", "expires_at", now],
  ] as const;
  for (const [table, column, limit] of expiries) {
    const expired = db.selectFrom(table).select("id").where(column, "<", limit).limit(CHUNK_ROWS);
    while (!signal?.aborted) {
      const ids = (await expired.execute()).map(({ id }) => id);
      if (ids.length === 0) break;
      await db.transaction().execute((it) => it.deleteFrom(table).where("id", "in", ids).execute());
      if (ids.length < CHUNK_ROWS) break;
      await sleep(1);
    }
  }
  await sweepCounts(sql, now);
}
