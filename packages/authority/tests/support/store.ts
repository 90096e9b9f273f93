import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { databaseAt } from "../../src/node/location.ts";

/** Reaches a store behind its authority's back. */
export async function withDatabase(location, use) {
  const database = await databaseAt(location, true);
  return use(database).finally(() => database.sql.destroy());
}

export const runSql = (location, text) =>
  withDatabase(location, async (database) => (await sql.raw(text).execute(database.sql)).rows);

/** Every row of every table. */
export function dump(location) {
  return withDatabase(location, async ({ sql: db }) => {
    const schema = location.database && (await sql`select current_schema()`.execute(db)).rows[0];
    const tables = await db.introspection.getTables({ withInternalKyselyTables: true });
    const rows = {};
    for (const { name } of tables.filter((table) => table.schema === schema?.current_schema)) {
      rows[name] = await db.selectFrom(name).selectAll().execute();
    }
    return rows;
  });
}

/** Whether any value in the store has these bytes, raw or as hex or base64. */
export async function storeHolds(location, bytes) {
  const wanted = Buffer.from(bytes);
  const forms = [wanted, wanted.toString("hex"), wanted.toString("base64").replace(/.?=+$/, "")];
  const values = Object.values(await dump(location)).flatMap((rows) => rows.flatMap(Object.values));
  return values
    .map((value) => Buffer.from(value instanceof Uint8Array ? value : String(value)))
    .some((value) => forms.some((form) => value.includes(form)));
}

export const masterKeyOf = ({ data }) => readFileSync(join(data, "master.key"), "utf8");

export const filesIn = (folder) =>
  Object.fromEntries(readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]));
