/** PostgreSQL, through pg. */

import { ApiError } from "@anonattest/api";
import { Kysely, PostgresDialect, type PostgresPoolClient } from "kysely";
import pg from "pg";
import type { Database, Sql } from "../store/schema.js";

const CONNECTIONS = 10;
const CONNECT_MILLISECONDS = 10_000;
/** A statement may wait this long for a lock. A server that is silent for longer is lost. */
const STATEMENT_MILLISECONDS = 60_000;
const SILENCE_MILLISECONDS = STATEMENT_MILLISECONDS + 5000;
/** Frees the store's lock if the replica that has it freezes or is cut off. */
const IDLE_TRANSACTION_MILLISECONDS = 45_000;
/** A backup holds no lock, and waits for its reader. */
const IDLE_BACKUP_MILLISECONDS = 600_000;

const DISK_FULL = "53100";
/**
 * The SQLSTATEs that are not faults of ours: the connection, a standby, a login, a missing database
 * or schema, a deadlock, a privilege, resources, a lock's timeout, and the operator.
 */
const UNAVAILABLE = /^(08|25|28|3D|3F|40|42501|53|55P03|57|58)/;

/** It names neither the URL nor the user's password. */
function translate(cause: unknown): unknown {
  const { code, message } = cause as NodeJS.ErrnoException;
  const isFromServer = cause instanceof pg.DatabaseError;
  if (isFromServer && code === DISK_FULL) {
    const hint = "free some space and try again; the store is as it was";
    return new ApiError("store-full", "the database's disk is full", hint, { cause });
  }
  if (isFromServer && !UNAVAILABLE.test(code ?? "")) return cause;
  return new ApiError(
    "store-unavailable",
    `the connection to PostgreSQL failed: ${message || code}`,
    "check the database and its URL, then try again; a change is made whole or not at all",
    { cause, retryAfter: 1 },
  );
}

/** Every bigint here is a time or a count, and so a safe integer. */
function parserOf(oid: number): (text: string) => unknown {
  const { builtins, getTypeParser } = pg.types;
  if (oid === builtins.INT8) return Number;
  const parse = getTypeParser(oid);
  return oid === builtins.BYTEA ? (text) => new Uint8Array(parse(text)) : parse;
}

/** A connection that has failed is never used again: its state is unknown. */
function lend(client: pg.PoolClient): PostgresPoolClient {
  let failure: ApiError | undefined;
  async function query(sql: string, parameters: unknown[]) {
    if (failure) throw failure;
    try {
      return await client.query(sql, parameters);
    } catch (cause) {
      const error = translate(cause);
      if (error instanceof ApiError && error.code === "store-unavailable") failure = error;
      throw error;
    }
  }
  return { query, release: () => client.release(failure) } as unknown as PostgresPoolClient;
}

function connect(url: string, max: number, idleMilliseconds: number): Sql {
  const pool = new pg.Pool({
    connectionString: url,
    max,
    application_name: "anonattest",
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_MILLISECONDS,
    statement_timeout: STATEMENT_MILLISECONDS,
    query_timeout: SILENCE_MILLISECONDS,
    idle_in_transaction_session_timeout: idleMilliseconds,
    types: { getTypeParser: parserOf as typeof pg.types.getTypeParser },
  });
  // Without a listener, a lost connection would end the process. Its next query reports it.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  async function borrow(): Promise<PostgresPoolClient> {
    try {
      return lend(await pool.connect());
    } catch (cause) {
      throw translate(cause);
    }
  }
  const dialect = new PostgresDialect({ pool: { connect: borrow, end: () => pool.end() } });
  return new Kysely({ dialect });
}

export function openPostgres(url: string): Database {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    const hint = "give one such as postgres://user@host/name, or use --data for SQLite";
    throw new ApiError("bad-request", "the database is not a PostgreSQL URL", hint);
  }
  return {
    kind: "postgres",
    sql: connect(url, CONNECTIONS, IDLE_TRANSACTION_MILLISECONDS),
    connectAgain: async () => connect(url, 1, IDLE_BACKUP_MILLISECONDS),
  };
}
