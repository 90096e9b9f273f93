/** Kysely over any synchronous SQLite: libsql in Node, or sqlite-wasm in a tab. */

import { ApiError } from "@anonattest/api";
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type TransactionSettings,
} from "kysely";
import { sleep } from "../sleep.js";
import type { Sql } from "./schema.js";

export interface SqliteEngine {
  /** Gives blobs as `Uint8Array`. It throws `SqliteBusy` rather than wait for another process. */
  run(sql: string, parameters: readonly unknown[]): unknown[];
  readonly inTransaction: boolean;
  close(): void;
}

export class SqliteBusy extends Error {}

const LONGEST_WAIT_MILLISECONDS = 60_000;
const LONGEST_PAUSE_MILLISECONDS = 50;

/** Waits without blocking the thread, and at random intervals so that rivals do not keep step. */
export async function whenNotBusy<Value>(attempt: () => Value, wait = sleep): Promise<Value> {
  for (let waited = 0; waited < LONGEST_WAIT_MILLISECONDS; ) {
    try {
      return attempt();
    } catch (error) {
      if (!(error instanceof SqliteBusy)) throw error;
    }
    const pause = 1 + Math.random() * Math.min(waited, LONGEST_PAUSE_MILLISECONDS);
    await wait(pause);
    waited += pause;
  }
  const detail = "another process has kept the store locked for a minute";
  throw new ApiError("store-unavailable", detail, "let it finish, or end it", { retryAfter: 5 });
}

/** One connection, lent in turn. */
class SqliteDriver implements Driver, DatabaseConnection {
  readonly #engine: SqliteEngine;
  readonly #queue: (() => void)[] = [];
  #isLent = false;

  constructor(engine: SqliteEngine) {
    this.#engine = engine;
  }

  async init(): Promise<void> {}

  async acquireConnection(): Promise<DatabaseConnection> {
    if (this.#isLent) await new Promise<void>((resolve) => this.#queue.push(resolve));
    this.#isLent = true;
    return this;
  }

  async releaseConnection(): Promise<void> {
    const next = this.#queue.shift();
    if (next) next();
    else this.#isLent = false;
  }

  /**
   * A writer takes the lock at once: one that asked for it later could not wait for it. While it
   * waits, readers have the connection.
   */
  async beginTransaction(_: DatabaseConnection, settings: TransactionSettings): Promise<void> {
    const begin = settings.accessMode === "read only" ? "begin" : "begin immediate";
    await whenNotBusy(
      () => this.#engine.run(begin, []),
      async (milliseconds) => {
        await this.releaseConnection();
        await sleep(milliseconds);
        await this.acquireConnection();
      },
    );
  }

  async commitTransaction(): Promise<void> {
    await this.#command("commit");
  }

  /** A full disk may have rolled it back already, and that error is the one to report. */
  async rollbackTransaction(): Promise<void> {
    if (this.#engine.inTransaction) await this.#command("rollback");
  }

  async destroy(): Promise<void> {
    await this.acquireConnection();
    this.#engine.close();
    await this.releaseConnection();
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    return { rows: (await whenNotBusy(() => this.#engine.run(sql, parameters))) as Row[] };
  }

  streamQuery(): never {
    throw new Error("the store reads in pages, never in streams");
  }

  #command(text: string): Promise<unknown> {
    return this.executeQuery(CompiledQuery.raw(text));
  }
}

/** SQLite can roll a schema back, though Kysely assumes not. */
class AtomicSqliteAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true;
  }
}

/** Every write must be in a transaction, so that only its beginning can find the store busy. */
export function overSqlite(engine: SqliteEngine): Sql {
  return new Kysely({
    dialect: {
      createDriver: () => new SqliteDriver(engine),
      createAdapter: () => new AtomicSqliteAdapter(),
      createQueryCompiler: () => new SqliteQueryCompiler(),
      createIntrospector: (db) => new SqliteIntrospector(db),
    },
  });
}
