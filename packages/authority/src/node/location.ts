/** Where a store and its master key are. */

import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { ApiError } from "@anonattest/api";
import type { Database } from "../store/schema.js";
import { noStore } from "../store/store.js";
import { readMasterKey } from "./master-key.js";
import { diskFull, openSqlite } from "./sqlite.js";

const STORE_FILE = "authority.db";
const KEY_FILE = "master.key";

export interface StoreLocation {
  /** The default is `anonattest` in `$XDG_DATA_HOME` or `~/.local/share`. */
  data?: string | undefined;
  /** A PostgreSQL URL. With it, `data` holds only the master key. */
  database?: string | undefined;
  masterKeyFile?: string | undefined;
  /** In hex or base64. It comes before any file. */
  masterKey?: string | undefined;
}

export function defaultFolder(): string {
  return resolve(process.env.XDG_DATA_HOME || join(homedir(), ".local", "share"), "anonattest");
}

const folderOf = ({ data }: StoreLocation) => resolve(data ?? defaultFolder());

/** Restates the file system's errors. */
async function inFiles<Value>(use: () => Promise<Value>): Promise<Value> {
  try {
    return await use();
  } catch (cause) {
    const { code, syscall, message } = cause as NodeJS.ErrnoException;
    if (syscall === undefined) throw cause;
    if (code === "ENOSPC" || code === "EDQUOT" || code === "EFBIG") throw diskFull(cause);
    const hint = "check the data folder and the master key's file, and their permissions";
    throw new ApiError("store-missing", `the store cannot be reached: ${message}`, hint, { cause });
  }
}

const keyFileOf = (location: StoreLocation) =>
  location.masterKeyFile ?? join(folderOf(location), KEY_FILE);

export function masterKeyAt(location: StoreLocation, mayCreate: boolean): Promise<Uint8Array> {
  return inFiles(() => readMasterKey(location.masterKey, keyFileOf(location), mayCreate));
}

export async function databaseAt(location: StoreLocation, create: boolean): Promise<Database> {
  if (location.database !== undefined) {
    return (await import("./postgres.js")).openPostgres(location.database);
  }
  const folder = folderOf(location);
  const path = join(folder, STORE_FILE);
  if (!create && !existsSync(path)) throw noStore(`there is no store in ${folder}`);
  return inFiles(() => {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSqlite(path);
  });
}
