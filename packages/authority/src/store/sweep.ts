import { sleep } from "../batcher.js";
import { idPrefix } from "../ids.js";
import type { AnySql } from "./backup.js";
import type { Sql } from "./schema.js";

/** Short transactions, with a pause after each, so that requests are not held up. */
const CHUNK_ROWS = 500;

/** Deletes what is past its time. Replicas may do so at once. */
export async function sweep(sql: Sql, signal?: AbortSignal): Promise<void> {
  const now = Date.now();
  const db = sql as unknown as AnySql;
  const expiries = [
    ["challenges", "id", idPrefix(now)],
    ["joins", "expires_at", now],
    ["attestations", "expires_at", now],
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
}
