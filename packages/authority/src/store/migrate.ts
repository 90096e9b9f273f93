import { ApiError } from "@anonattest/api";
import { Migrator, sql } from "kysely";
import { MIGRATIONS } from "./migrations.js";
import type { Database } from "./schema.js";

export function newerRelease(what: "store" | "backup"): ApiError {
  const detail = `the ${what} was written by a newer release of anonattest, and is left as it is`;
  return new ApiError("store-newer", detail, "upgrade anonattest");
}

const FIND_HISTORY = {
  sqlite: sql`select 1 from sqlite_master where name = 'kysely_migration'`,
  postgres: sql`select 1 from pg_tables where tablename = 'kysely_migration' and schemaname = current_schema()`,
};

/** How many migrations the store has had. It only reads, and throws if one is unknown. */
export async function formatOf(database: Database, migrations = MIGRATIONS): Promise<number> {
  if ((await FIND_HISTORY[database.kind].execute(database.sql)).rows.length === 0) return 0;
  const history = sql<{ name: string }>`select name from kysely_migration`;
  const { rows } = await history.execute(database.sql);
  if (rows.every(({ name }) => Object.hasOwn(migrations, name))) return rows.length;
  throw newerRelease("store");
}

/** Kysely would otherwise take the history of another schema of the database for this one's. */
async function schemaOf({ kind, sql: db }: Database) {
  if (kind === "sqlite") return {};
  const { rows } = await sql<{ name: string | null }>`select current_schema() as name`.execute(db);
  return rows[0]?.name ? { migrationTableSchema: rows[0].name } : {};
}

/** Applies all that are missing, or none. Any number of processes may do so at once. */
export async function migrate(database: Database, migrations = MIGRATIONS): Promise<void> {
  if ((await formatOf(database, migrations)) === Object.keys(migrations).length) return;
  const steps = Object.entries(migrations).map(([name, migration]) => [
    name,
    { up: (db: Parameters<typeof migration>[0]) => migration(db, database.kind) },
  ]);
  const { error } = await new Migrator({
    db: database.sql,
    provider: { getMigrations: async () => Object.fromEntries(steps) },
    ...(await schemaOf(database)),
  }).migrateToLatest();
  if (!error) return;
  const { message } = error as Error;
  if (!/already exists/.test(message)) throw error;
  const detail = `the database is in use by something else: ${message}`;
  throw new ApiError("store-damaged", detail, "give anonattest an empty database or schema");
}
