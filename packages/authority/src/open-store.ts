/** From a database to a store: checked first, then migrated, and made if it is new. */

import { createJwtKey } from "./attestation/jwt-keys.js";
import { createStoreCa, publishFirstGroupRl } from "./groups/ca.js";
import { newId } from "./ids.js";
import { formatOf, migrate } from "./store/migrate.js";
import { FORMAT } from "./store/migrations.js";
import type { Database } from "./store/schema.js";
import { noStore, Store } from "./store/store.js";
import { importMasterKey, Vault } from "./store/vault.js";

export interface StoreOptions {
  database: Database;
  /** 32 bytes, which are then wiped. Only for a new store may it make them. */
  masterKey(isNew: boolean): Promise<Uint8Array>;
  /** Whether an empty database may become a store. */
  create: boolean;
}

/** Of several processes that do this at once, the first wins and the others change nothing. */
async function initialise({ sql }: Database, masterKey: CryptoKey): Promise<void> {
  const vault = await Vault.create(masterKey);
  const now = Date.now();
  const row = {
    singleton: 1 as const,
    id: crypto.randomUUID(),
    format: FORMAT,
    epoch: newId(now),
    revision: 0,
    wrapped_key: vault.wrappedKey,
    ...(await createStoreCa(vault)),
  };
  await sql.transaction().execute(async (sql) => {
    const insertion = sql.insertInto("store").values(row).returning("id");
    if (!(await insertion.onConflict((it) => it.doNothing()).executeTakeFirst())) return;
    await publishFirstGroupRl({ sql, row, vault, now }, "fp256bn");
    await createJwtKey({ sql, vault });
  });
}

/** A store from a newer release, or under another master key, is refused before any write. */
export async function openStore({ database, masterKey, create }: StoreOptions): Promise<Store> {
  const existing =
    (await formatOf(database)) > 0 &&
    (await database.sql.selectFrom("store").select("wrapped_key").executeTakeFirst());
  if (!existing && !create) throw noStore("the database holds no store");
  const key = await importMasterKey(await masterKey(!existing));
  if (existing) await Vault.unwrap(key, existing.wrapped_key);
  await migrate(database);
  if (!existing) await initialise(database, key);
  const store = new Store(database, key);
  await store.vaultOf(await store.row());
  return store;
}
