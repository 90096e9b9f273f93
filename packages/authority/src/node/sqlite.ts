/** A SQLite file, through libsql. */

import { closeSync, openSync } from "node:fs";
import { ApiError } from "@anonattest/api";
import type Libsql from "libsql";
import type { Database, Sql } from "../store/schema.js";
import { overSqlite, SqliteBusy, type SqliteEngine, whenNotBusy } from "../store/sqlite.js";

const CACHED_STATEMENTS = 1000;

/** The primary result codes that are not faults of ours. */
const SQLITE = {
  busy: 5,
  readOnly: 8,
  io: 10,
  corrupt: 11,
  full: 13,
  cannotOpen: 14,
  protocol: 15,
  notADatabase: 26,
};

export const diskFull = (cause: unknown) =>
  new ApiError(
    "store-full",
    "the store's disk is full, or cannot be written",
    "free some space and try again; the store is as it was",
    { cause },
  );

function translate(cause: unknown): unknown {
  const code = Object(cause).rawCode & 0xff;
  if (code === SQLITE.busy || code === SQLITE.protocol) return new SqliteBusy();
  if (code === SQLITE.full || code === SQLITE.io) return diskFull(cause);
  if (code === SQLITE.corrupt || code === SQLITE.notADatabase) {
    const detail = "the store's file is damaged, or is not a SQLite database";
    return new ApiError("store-damaged", detail, "restore a backup into a new folder", { cause });
  }
  if (code !== SQLITE.readOnly && code !== SQLITE.cannotOpen) return cause;
  const hint =
    "the data folder, authority.db and its -wal and -shm files must be writable, on a disk with room";
  return new ApiError("store-unavailable", "the store cannot be opened to write", hint, { cause });
}

/** libsql aborts the whole process on any other type. */
function toParameter(value: unknown): unknown {
  if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.length);
  if (value === null || typeof value === "string" || Number.isSafeInteger(value)) return value;
  throw new TypeError(`SQLite cannot store this ${typeof value}`);
}

function toRow(row: Record<string, unknown>): Record<string, unknown> {
  for (const name in row) {
    const value = row[name];
    if (value instanceof ArrayBuffer) row[name] = new Uint8Array(value);
  }
  return row;
}

class LibsqlEngine implements SqliteEngine {
  readonly #connection: Libsql.Database;
  readonly #statements = new Map<string, { statement: Libsql.Statement; isReader: boolean }>();

  constructor(connection: Libsql.Database) {
    this.#connection = connection;
  }

  get inTransaction(): boolean {
    return this.#connection.inTransaction;
  }

  run(sql: string, parameters: readonly unknown[]): unknown[] {
    const bound = parameters.map(toParameter);
    try {
      const { statement, isReader } = this.#prepare(sql);
      if (isReader) return (statement.all(bound) as Record<string, unknown>[]).map(toRow);
      // libsql leaves a prepared statement running if it was busy, and that blocks every commit.
      if (bound.length === 0) this.#connection.exec(sql);
      else statement.run(bound);
      return [];
    } catch (error) {
      throw translate(error);
    }
  }

  /** libsql closes a file only once its statements are collected, so the log is emptied here. */
  close(): void {
    if (!this.#connection.open) return;
    try {
      this.#connection.exec("pragma wal_checkpoint(truncate)");
    } catch {
      // The log stays, and the next process reads it.
    }
    this.#statements.clear();
    this.#connection.close();
  }

  #prepare(sql: string) {
    const cached = this.#statements.get(sql);
    if (cached) return cached;
    if (this.#statements.size === CACHED_STATEMENTS) this.#statements.clear();
    const statement = this.#connection.prepare(sql);
    const prepared = { statement, isReader: statement.reader };
    this.#statements.set(sql, prepared);
    return prepared;
  }
}

async function connect(path: string): Promise<Sql> {
  const { default: Connection } = await import("libsql");
  const engine = new LibsqlEngine(new Connection(path));
  // With secure_delete, a signature that is past its time does not linger in a free page.
  for (const pragma of ["journal_mode = wal", "synchronous = full", "secure_delete = on"]) {
    await whenNotBusy(() => engine.run(`pragma ${pragma}`, []));
  }
  return overSqlite(engine);
}

/** SQLite gives its log the mode of the file. Closing a file drops every lock on it, so only a new one is opened. */
function createPrivately(path: string): void {
  try {
    closeSync(openSync(path, "wx", 0o600));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
  }
}

/** `path` must be absolute, or libsql could take it for a URL. */
export async function openSqlite(path: string): Promise<Database> {
  createPrivately(path);
  return { kind: "sqlite", sql: await connect(path), connectAgain: () => connect(path) };
}
