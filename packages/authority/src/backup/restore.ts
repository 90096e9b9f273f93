/** Putting a backup in place of what a database holds, in one transaction. */

import { ApiError } from "@anonattest/api";
import { createJwtKey } from "../attestation/jwt-keys.js";
import { adopt, openGiven } from "../groups/adoption.js";
import { bareFilesOf, isImported, readGroup } from "../groups/state.js";
import { inChunks } from "../store/chunks.js";
import { migrate, newerRelease } from "../store/migrate.js";
import { FORMAT } from "../store/migrations.js";
import type { Database, Sql } from "../store/schema.js";
import { type Change, lockRow, lockTables, writeAudit } from "../store/store.js";
import { importMasterKey, Vault } from "../store/vault.js";
import { decodeBackup } from "./format.js";
import { BackupLoader } from "./loader.js";
import { backupOf } from "./taking.js";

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

/** The store and its backup may have parted ways, and each revoked keys since. */
async function keepRevoked(change: Change, privRls: Map<string, Uint8Array>): Promise<void> {
  for (const [id, privRl] of privRls) {
    const query = change.sql.selectFrom("groups").select("name").where("id", "=", id);
    const group = await query.executeTakeFirst();
    const state = group && (await readGroup(change.sql, group.name));
    if (!state || isImported(state)) continue;
    await adopt(change, state, await openGiven(state.scheme, bareFilesOf(state), { privRl }));
  }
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
    await lockTables(sql, database.kind, [
      "challenges",
      "joins",
      "attestations",
      "attestation_counts",
    ]);
    const groups = await sql
      .selectFrom("groups")
      .select(["id", "created_at", "disabled"])
      .execute();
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
    const loader = new BackupLoader(sql, replaced, groups);
    await decodeBackup(options.readLines(), masterKey, (row, size) => loader.take(row, size));
    await loader.finish();
    const disabledIds = groups.flatMap(({ id, disabled }) => (disabled ? id : []));
    const heldGroups = await distrust(sql, vault, disabledIds);
    const change: Change = {
      sql,
      row: await sql.selectFrom("store").selectAll().executeTakeFirstOrThrow(),
      vault,
      now: Date.now(),
      audit: (action, note) => writeAudit(sql, options.actor, action, note),
    };
    await keepRevoked(change, loader.displacedKeys);
    await change.audit("store.restore", { details: { createdAt } });
    return { createdAt, heldGroups };
  });
}
