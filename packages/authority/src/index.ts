/** The authority, with no Node API. node/ gives it a database, a master key and a socket. */

import { JwtSigner, type Sign } from "./attestation/jwt-signer.js";
import { Ledger } from "./attestation/ledger.js";
import { Pools } from "./attestation/pools.js";
import type { Context, Observer } from "./context.js";
import { Catalog } from "./groups/catalog.js";
import { type App, createApp } from "./http/app.js";
import { openStore, type StoreOptions } from "./open-store.js";
import { EntryIndexes } from "./revocation/entry-index.js";
import { DEFAULT_SETTINGS, type Settings } from "./settings.js";
import { sweep } from "./store/sweep.js";

export { type Restored, type RestoreOptions, restore } from "./backup/restore.js";
export type { Caller, Observer } from "./context.js";
export type { Settings } from "./settings.js";
export type { Database } from "./store/schema.js";
export { overSqlite, SqliteBusy, type SqliteEngine } from "./store/sqlite.js";

export interface AuthorityOptions extends StoreOptions {
  /** The release, as the API reports it. */
  version: string;
  settings?: Partial<Settings> | undefined;
  observer?: Observer | undefined;
  /** In place of WebCrypto's, for tokens. */
  sign?: Sign | undefined;
}

export interface Authority {
  readonly app: App;
  /** Deletes what has expired, and stops idle workers. A host calls it now and then. */
  tidy(signal?: AbortSignal): Promise<void>;
  /** Also closes the database. */
  close(): Promise<void>;
}

/** If the store cannot be opened, the database is closed. */
export async function openAuthority(options: AuthorityOptions): Promise<Authority> {
  const { database, version, observer } = options;
  const store = await openStore(options).catch(async (error) => {
    await database.sql.destroy();
    throw error;
  });
  const settings = { ...DEFAULT_SETTINGS, ...options.settings };
  const pools = new Pools(settings);
  const context: Context = {
    version,
    settings,
    store,
    catalog: new Catalog(store),
    published: new Map(),
    entryIndexes: new EntryIndexes(),
    ledger: new Ledger(store.sql, settings.maxChallenges),
    pools,
    jwtSigner: new JwtSigner(store, settings, options.sign),
    observer,
  };
  return {
    app: createApp(context),
    async tidy(signal) {
      await pools.closeIdle();
      // It throws if a newer release has taken the store over.
      await store.stamp();
      await sweep(store.sql, signal);
    },
    async close() {
      await pools.close();
      await store.sql.destroy();
    },
  };
}
