/** The authority's database, on sqlite-wasm. */

import { ApiError } from "@anonattest/api";
import { type Database, overSqlite, type SqliteEngine } from "@anonattest/authority";
import loadSqlite, { type BindingSpec, type Sqlite3Static } from "@sqlite.org/sqlite-wasm";
import { STORE_NAME, whenReleased } from "./storage.js";

type Connection = InstanceType<Sqlite3Static["oo1"]["DB"]>;

function engineOver(connection: Connection, { capi }: Sqlite3Static): SqliteEngine {
  return {
    get inTransaction() {
      return capi.sqlite3_get_autocommit(connection) === 0;
    },
    run(sql, parameters) {
      try {
        const bind = parameters.length > 0 ? (parameters as BindingSpec) : undefined;
        return connection.selectObjects(sql, bind);
      } catch (cause) {
        const code = Object(cause).resultCode & 0xff;
        if (code !== capi.SQLITE_FULL && code !== capi.SQLITE_IOERR) throw cause;
        const hint = "free some space on this device and try again; the store is as it was";
        throw new ApiError("store-full", "the browser cannot write the demo's store", hint, {
          cause,
        });
      }
    },
    close: () => connection.close(),
  };
}

export async function openDatabase(): Promise<Database> {
  // The other file systems need headers that a static host does not send, and warn without them.
  const vfs = { kvvfs: true, opfs: true, "opfs-vfs": true, "opfs-wl": true };
  Object.assign(globalThis, { sqlite3ApiConfig: { disable: { vfs } } });
  const sqlite = await loadSqlite();
  // By default, a pool that fails to open deletes its files.
  const options = {
    directory: `${STORE_NAME}/pool`,
    preserveOnInitFailure: true,
    forceReinitIfPreviouslyFailed: true,
    verbosity: 0,
  };
  const pool = await whenReleased(() => sqlite.installOpfsSAHPoolVfs(options));
  const engine = engineOver(new pool.OpfsSAHPoolDb("/authority.db"), sqlite);
  engine.run("pragma secure_delete = on", []);
  return {
    kind: "sqlite",
    sql: overSqlite(engine),
    connectAgain() {
      const hint = "export each group, or use anonattest serve";
      throw new ApiError("not-applicable", "the demo makes no backups", hint);
    },
  };
}
