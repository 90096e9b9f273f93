/** Transactions. Every change takes one lock and writes one audit entry, on either database. */

import { ApiError, areEqual } from "@anonattest/api";
import { sql as text } from "kysely";
import { Batcher } from "../batcher.js";
import { newerRelease } from "./migrate.js";
import { FORMAT } from "./migrations.js";
import type { Database, Sql, StoreRow, Tables } from "./schema.js";
import { Vault } from "./vault.js";

const STAMP_INTERVAL_MILLISECONDS = 6;

export interface AuditNote {
  group?: string | undefined;
  reason?: string | undefined;
  details?: Record<string, unknown>;
}

/** A transaction that holds the store's lock. */
export interface Change {
  readonly sql: Sql;
  readonly row: StoreRow;
  readonly vault: Vault;
  readonly now: number;
  /** Whatever changes the store calls this, which also tells every replica to look again. */
  audit(action: string, note?: AuditNote): Promise<void>;
}

export const noStore = (detail: string) =>
  new ApiError(
    "store-missing",
    detail,
    "check --data or --database; anonattest group create makes a new store",
  );

function checked<Row extends Pick<StoreRow, "format">>(row: Row | undefined): Row {
  if (!row) throw noStore("the database holds no store");
  if (row.format > FORMAT) throw newerRelease("store");
  return row;
}

/** SQLite's transaction has the lock already. */
export function lockRow(sql: Sql, kind: Database["kind"]): Promise<StoreRow | undefined> {
  const query = sql.selectFrom("store").selectAll();
  return (kind === "postgres" ? query.forUpdate() : query).executeTakeFirst();
}

/**
 * Keeps out the servers that write these tables without the store's lock. Taking many of their rows
 * one by one could deadlock with those. Name them in the order in which the ledger writes them.
 */
export async function lockTables(sql: Sql, kind: Database["kind"], tables: (keyof Tables)[]) {
  if (kind === "sqlite") return;
  const names = text.join(tables.map((table) => text.table(table)));
  await text`lock table ${names} in exclusive mode`.execute(sql);
}

export async function writeAudit(sql: Sql, actor: string, action: string, note: AuditNote = {}) {
  const { revision } = await sql
    .updateTable("store")
    .set((row) => ({ revision: row("revision", "+", 1) }))
    .returning("revision")
    .executeTakeFirstOrThrow();
  await sql
    .insertInto("audit")
    .values({
      sequence: revision,
      at: Date.now(),
      actor,
      action,
      group_name: note.group ?? null,
      reason: note.reason ?? null,
      details: JSON.stringify(note.details ?? {}),
    })
    .execute();
}

export class Store {
  readonly database: Database;
  readonly sql: Sql;
  readonly #masterKey: CryptoKey;
  readonly #stamps: Batcher<void, string>;
  #vault: Vault | undefined;
  #lastChange: Promise<unknown> = Promise.resolve();

  constructor(database: Database, masterKey: CryptoKey) {
    this.database = database;
    this.sql = database.sql;
    this.#masterKey = masterKey;
    const query = this.sql.selectFrom("store").select(["format", "epoch", "revision"]).compile();
    this.#stamps = new Batcher(STAMP_INTERVAL_MILLISECONDS, async (calls) => {
      const { epoch, revision } = checked((await this.sql.executeQuery(query)).rows[0]);
      return calls.map(() => `${epoch}:${revision}`);
    });
  }

  /** Differs from an earlier stamp if any process has made a change since. */
  stamp(): Promise<string> {
    return this.#stamps.add();
  }

  async row(sql = this.sql): Promise<StoreRow> {
    return checked(await sql.selectFrom("store").selectAll().executeTakeFirst());
  }

  /** A restore may have brought another store's key. */
  async vaultOf({ wrapped_key }: StoreRow): Promise<Vault> {
    if (this.#vault && areEqual(this.#vault.wrappedKey, wrapped_key)) return this.#vault;
    const vault = await Vault.unwrap(this.#masterKey, wrapped_key);
    this.#vault = vault;
    return vault;
  }

  /** Sees the store as it stood at one moment. */
  read<Value>(use: (sql: Sql) => Promise<Value>): Promise<Value> {
    return this.sql
      .transaction()
      .setIsolationLevel("repeatable read")
      .setAccessMode("read only")
      .execute(use);
  }

  /** Resolves once the change is on disk. `use` must touch the store only through the change. */
  change<Value>(actor: string, use: (change: Change) => Promise<Value>): Promise<Value> {
    // Changes wait their turn here, so that those who wait hold no connection.
    const done = this.#lastChange.then(() => this.#changeNow(actor, use));
    this.#lastChange = done.catch(() => {});
    return done;
  }

  #changeNow<Value>(actor: string, use: (change: Change) => Promise<Value>): Promise<Value> {
    return this.sql.transaction().execute(async (sql) => {
      const row = checked(await lockRow(sql, this.database.kind));
      const audit = (action: string, note?: AuditNote) => writeAudit(sql, actor, action, note);
      return use({ sql, row, vault: await this.vaultOf(row), now: Date.now(), audit });
    });
  }
}
