/** The authority in Node, for a process that opens the store itself. server.ts puts it on a socket. */

import { KeyObject, sign } from "node:crypto";
import { userInfo } from "node:os";
import { ApiError } from "@anonattest/api";
import type { Sign } from "../attestation/jwt-signer.js";
import { type Restored, type RestoreOptions, restore } from "../backup/restore.js";
import type { Caller, Observer } from "../context.js";
import { type Authority, type AuthorityOptions, openAuthority } from "../index.js";
import type { Database } from "../store/schema.js";
import { databaseAt, masterKeyAt, type StoreLocation } from "./location.js";

export { defaultFolder, type StoreLocation } from "./location.js";

/** Set by the build, from the root package. */
declare const ANONATTEST_VERSION: string;

function localName(): string {
  try {
    return `local:${userInfo().username}`;
  } catch {
    // A container's user may have no name.
    return "local";
  }
}

const signInThisThread: Sign = (key, data) =>
  sign("sha256", data, { key: KeyObject.from(key), dsaEncoding: "ieee-p1363" });

export async function openAt(
  location: StoreLocation,
  options: Pick<AuthorityOptions, "create" | "settings" | "observer">,
): Promise<Authority> {
  return openAuthority({
    ...options,
    version: ANONATTEST_VERSION,
    database: await databaseAt(location, options.create),
    sign: signInThisThread,
    masterKey: (isNew) => masterKeyAt(location, isNew),
  });
}

/** Whoever has the store and its master key is an admin, and needs no token. */
export async function openLocal(location: StoreLocation, { create }: { create: boolean }) {
  let fault: unknown;
  const observer: Observer = {
    onRequest({ error }) {
      if (error?.code === "internal") fault = error.cause;
    },
    onVerdict() {},
  };
  const { app, close } = await openAt(location, { create, observer });
  const trusted: Caller = { name: localName(), role: "admin" };
  async function fetch(url: string, init: RequestInit): Promise<Response> {
    const response = await app.request(url, init, { trusted });
    if (response.status !== 500) return response;
    // There is no server's log to look in.
    const hint = "this is a fault in anonattest: please report it";
    throw new ApiError("internal", String(Object(fault).stack ?? fault), hint);
  }
  return { fetch, close };
}

export async function restoreAt(
  location: StoreLocation,
  options: Pick<RestoreOptions, "readLines" | "saveReplaced">,
): Promise<Restored> {
  let database: Database | undefined;
  return restore({
    ...options,
    actor: localName(),
    masterKey: () => masterKeyAt(location, false),
    async openDatabase() {
      database = await databaseAt(location, true);
      return database;
    },
  }).finally(() => database?.sql.destroy());
}
