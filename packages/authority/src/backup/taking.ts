/** Reading a whole store, a page at a time. */

import { sql } from "kysely";
import type { AnySql, Sql, Tables } from "../store/schema.js";
import type { Store } from "../store/store.js";
import type { Vault } from "../store/vault.js";
import { type BackupRow, encodeBackup } from "./format.js";

/** A restore voids these. */
export const LEFT_OUT = ["challenges", "joins", "jwt_keys", "sessions"] as const;

/**
 * Each other table's primary key, and a page size that keeps a page small in memory. `store` is
 * first, as a restore expects.
 */
export const BACKED_UP: Record<
  Exclude<keyof Tables, (typeof LEFT_OUT)[number]>,
  { key: string[]; page: number }
> = {
  store: { key: ["singleton"], page: 1000 },
  groups: { key: ["id"], page: 1000 },
  lists: { key: ["owner", "kind"], page: 1 },
  revocations: { key: ["owner", "kind", "id"], page: 1000 },
  enrolment_tokens: { key: ["id"], page: 1000 },
  endorsements: { key: ["group_id", "fingerprint"], page: 1000 },
  enrolments: { key: ["digest"], page: 1000 },
  attestations: { key: ["id"], page: 1000 },
  attestation_counts: { key: ["seconds", "at", "group_id", "status"], page: 1000 },
  access_tokens: { key: ["id"], page: 1000 },
  audit: { key: ["sequence"], page: 1000 },
  publications: { key: ["kind", "sequence", "owner"], page: 1000 },
};

async function* pagesOf(db: Sql): AsyncGenerator<BackupRow[]> {
  const now = Date.now();
  for (const [table, { key, page }] of Object.entries(BACKED_UP)) {
    const columns = sql.join(key.map((name) => sql.ref(name)));
    const all = (db as unknown as AnySql).selectFrom(table).selectAll().orderBy(columns);
    for (let query = all; ; ) {
      const rows = await query.limit(page).execute();
      const kept = rows.filter((row) => table !== "attestations" || Number(row.expires_at) > now);
      if (kept.length > 0) yield kept.map((row) => ({ table: table as keyof Tables, row }));
      const last = rows[page - 1];
      if (!last) break;
      query = all.where(sql<boolean>`(${columns}) > (${sql.join(key.map((name) => last[name]))})`);
    }
  }
}

/** `sql` must be a transaction. */
export const backupOf = (sql: Sql, vault: Vault) => encodeBackup(vault, pagesOf(sql));

/** One moment's state, on a connection of its own so that the store stays in service. */
export async function* takeBackup(store: Store): AsyncGenerator<Uint8Array> {
  const connection = await store.database.connectAgain();
  try {
    const snapshot = await connection
      .startTransaction()
      .setIsolationLevel("repeatable read")
      .setAccessMode("read only")
      .execute();
    try {
      yield* backupOf(snapshot, await store.vaultOf(await store.row(snapshot)));
    } finally {
      await snapshot.rollback().execute();
    }
  } finally {
    await connection.destroy();
  }
}
