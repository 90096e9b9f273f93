/** Putting a backup in place of what a database holds, in one transaction. */

import { ApiError } from "@anonattest/api";
import { createJwtKey } from "../attestation/jwt-keys.js";
import { newId } from "../ids.js";
import { type AnySql, BACKED_UP, backupOf, LEFT_OUT } from "./backup.js";
import { type BackupRow, decodeBackup } from "./backup-format.js";
import { migrate, newerRelease } from "./migrate.js";
import { FORMAT } from "./migrations.js";
import { inChunks } from "./paging.js";
import type { Database, Sql, StoreRow } from "./schema.js";
import { lockRow, writeAudit } from "./store.js";
import { importMasterKey, Vault } from "./vault.js";

const BATCH_ROWS = 500;
const BATCH_CHARACTERS = 4 * 1024 * 1024;

export interface RestoreOptions {
  /** Called twice: the whole backup is checked before the database is opened. */
  readLines(): AsyncIterable<string>;
  masterKey(): Promise<Uint8Array>;
  /** The caller closes it. */
  openDatabase(): Promise<Database>;
  /** Must keep a backup of what is replaced. Without it, a store that has groups is refused. */
  saveReplaced?: ((backup: AsyncIterable<Uint8Array>) => Promise<void>) | undefined;
  actor: string;
}

export interface Restored {
  createdAt: string;
  heldGroups: string[];
}

/** Inserts a backup's rows, but keeps the newer lists of the same store. */
class Loader {
  readonly #sql: Sql;
  readonly #replaced: StoreRow | undefined;
  #batch: BackupRow[] = [];
  #size = 0;

  constructor(sql: Sql, replaced: StoreRow | undefined) {
    this.#sql = sql;
    this.#replaced = replaced;
  }

  async take(next: BackupRow, size: number): Promise<void> {
    if (next.table === "store") return this.#begin(next.row as unknown as StoreRow);
    const isFull = this.#batch.length === BATCH_ROWS || this.#size > BATCH_CHARACTERS;
    if (isFull || next.table !== this.#batch[0]?.table) await this.flush();
    this.#batch.push(next);
    this.#size += size;
  }

  async flush(): Promise<void> {
    const table = this.#batch[0]?.table;
    const rows = this.#batch.splice(0).map(({ row }) => row);
    this.#size = 0;
    if (!table) return;
    const sql = this.#sql as unknown as AnySql;
    for (const { owner, kind, version } of table === "lists" ? rows : []) {
      const list = sql.deleteFrom(table).where("owner", "=", owner).where("kind", "=", kind);
      await list.where("version", "<", version).execute();
    }
    await sql
      .insertInto(table)
      .values(rows)
      .onConflict((it) => it.doNothing())
      .execute();
  }

  /** The store's row is updated in place, as other processes are waiting for its lock. */
  async #begin(row: StoreRow): Promise<void> {
    const kept = row.id === this.#replaced?.id ? ["store", "lists", "revocations"] : ["store"];
    for (const table of [...Object.keys(BACKED_UP), ...LEFT_OUT]) {
      if (!kept.includes(table)) await (this.#sql as unknown as AnySql).deleteFrom(table).execute();
    }
    const fresh = { ...row, epoch: newId(Date.now()) };
    if (this.#replaced) await this.#sql.updateTable("store").set(fresh).execute();
    else await this.#sql.insertInto("store").values(fresh).execute();
  }
}

/** A backup cannot know what was spent, voided, retired or revoked after it was taken. */
async function distrust(sql: Sql, vault: Vault, disabledIds: string[]): Promise<string[]> {
  await createJwtKey({ sql, vault });
  for (const ids of inChunks(disabledIds)) {
    await sql.updateTable("groups").set({ disabled: 1 }).where("id", "in", ids).execute();
  }
  const tokens = sql.updateTable("enrolment_tokens");
  await tokens.set({ state: "void" }).where("state", "=", "open").execute();
  await sql.updateTable("access_tokens").set({ voided: 1 }).execute();
  await sql.updateTable("lists").set({ held: 1 }).where("kind", "=", "groupRl").execute();
  const groups = await sql.updateTable("groups").set({ held: 1 }).returning("name").execute();
  return groups.map(({ name }) => name).sort();
}

export async function restore(options: RestoreOptions): Promise<Restored> {
  let imported: Promise<CryptoKey> | undefined;
  const masterKey = () => {
    imported ??= options.masterKey().then(importMasterKey);
    return imported;
  };
  const { createdAt, vault } = await decodeBackup(options.readLines(), masterKey);
  const database = await options.openDatabase();
  await migrate(database);

  return database.sql.transaction().execute(async (sql) => {
    const replaced = await lockRow(sql, database.kind);
    if (replaced && replaced.format > FORMAT) throw newerRelease("store");
    const groups = await sql.selectFrom("groups").select(["id", "disabled"]).execute();
    if (replaced && groups.length > 0) {
      if (!options.saveReplaced) {
        throw new ApiError(
          "store-not-empty",
          "the store has groups, whose keys a restore would replace",
          "restore into a new store, or give --replace FILE to save this one there first",
        );
      }
      const replacedVault = await Vault.unwrap(await masterKey(), replaced.wrapped_key);
      await options.saveReplaced(backupOf(sql, replacedVault));
    }
    const loader = new Loader(sql, replaced);
    await decodeBackup(options.readLines(), masterKey, (row, size) => loader.take(row, size));
    await loader.flush();
    const disabledIds = groups.flatMap(({ id, disabled }) => (disabled ? id : []));
    const heldGroups = await distrust(sql, vault, disabledIds);
    await writeAudit(sql, options.actor, "store.restore", { details: { createdAt } });
    return { createdAt, heldGroups };
  });
}
