/**
 * A browser's session. Its secret has two halves: a bearer token that the page keeps, and a cookie
 * that no script can read. So a script cannot carry a session away, and the cookie, which browsers
 * also send to the host's other ports, opens nothing.
 */

import { API_LIMITS, ApiError } from "@anonattest/api";
import type { Caller, Context, Handler } from "../context.js";
import { isoTime, newId } from "../ids.js";
import type { SessionRow, Sql, StoreRow } from "../store/schema.js";
import { ADMIN, digestOfToken, holderOf, newSecret } from "./access.js";

const PREFIX = "anonattest_session_";
/** The `parent` of a session that the admin token of the settings made. */
const ADMIN_PARENT = "admin";
const COOKIE_NAME_DIGITS = 16;

export const isSessionToken = (token: string) => token.startsWith(PREFIX);

/** A host's ports share their cookies. Stores that come from one backup share an id, but no epoch. */
const cookieNameOf = ({ epoch }: StoreRow) => `anonattest_${epoch.slice(-COOKIE_NAME_DIGITS)}`;

/**
 * The admin token goes into the digest, so that a change of it ends its sessions, and the store
 * holds nothing to test a guess of it against.
 */
function digestOfCookie({ settings }: Context, parent: string, cookie: string): string {
  return digestOfToken(JSON.stringify([cookie, parent === ADMIN_PARENT && settings.adminToken]));
}

/** Undefined unless both halves are right, and the token that made the session still holds. */
export async function callerInSession(
  context: Context,
  token: string,
  cookies: Record<string, string>,
): Promise<Caller | undefined> {
  const { store } = context;
  const cookie = cookies[cookieNameOf(await store.row())];
  if (cookie === undefined) return undefined;
  const row = await store.sql
    .selectFrom("sessions")
    .selectAll()
    .where("digest", "=", digestOfToken(token))
    .where("expires_at", ">", Date.now())
    .executeTakeFirst();
  if (!row || row.cookie_digest !== digestOfCookie(context, row.parent, cookie)) return undefined;
  const parent = row.parent === ADMIN_PARENT ? ADMIN : await holderOf(store.sql, "id", row.parent);
  return parent && { ...parent, credential: { kind: "session", id: row.id } };
}

function parentOf({ credential }: Caller): { id: string; expiresAt: number | null } {
  if (credential?.kind === "access-token") return credential;
  if (credential?.kind === "admin-token") return { id: ADMIN_PARENT, expiresAt: null };
  const hint = "send ANONATTEST_ADMIN_TOKEN, or a token from anonattest access create, to a server";
  if (credential) throw new ApiError("forbidden", "a session cannot make another", hint);
  throw new ApiError("not-applicable", "whoever has the store itself needs no session", hint);
}

/** The bound is for each token, so that a reader who signs in often ends nobody else's session. */
async function makeRoom(sql: Sql, parent: string): Promise<void> {
  const newest = sql
    .selectFrom("sessions")
    .select("id")
    .where("parent", "=", parent)
    .orderBy("id", "desc")
    .limit(API_LIMITS.sessionsPerToken - 1);
  await sql
    .deleteFrom("sessions")
    .where("parent", "=", parent)
    .where("id", "not in", newest)
    .execute();
}

export const createSession: Handler<"createSession"> = async (context, _, caller) => {
  const parent = parentOf(caller);
  return context.store.change(caller.name, async ({ sql, row: store, now, audit }) => {
    const [token, cookie] = [PREFIX + newSecret(), newSecret()];
    const latest = now + 1000 * API_LIMITS.sessionSeconds;
    const row: SessionRow = {
      id: newId(now),
      digest: digestOfToken(token),
      cookie_digest: digestOfCookie(context, parent.id, cookie),
      parent: parent.id,
      expires_at: Math.min(latest, parent.expiresAt ?? latest),
    };
    await makeRoom(sql, parent.id);
    await sql.insertInto("sessions").values(row).execute();
    await audit("access.sign-in", { details: { session: row.id, role: caller.role } });
    return {
      value: { token, expiresAt: isoTime(row.expires_at), caller },
      cookie: { name: cookieNameOf(store), value: cookie, seconds: API_LIMITS.sessionSeconds },
    };
  });
};

export const endSession: Handler<"endSession"> = async ({ store }, _, { name, credential }) => {
  if (credential?.kind !== "session") {
    const hint =
      "send a session's token with its cookie; anonattest access void ends an access token";
    throw new ApiError("not-applicable", "the caller has no session", hint);
  }
  return store.change(name, async ({ sql, row, audit }) => {
    const deletion = sql.deleteFrom("sessions").where("id", "=", credential.id).returning("id");
    if (await deletion.executeTakeFirst()) {
      await audit("access.sign-out", { details: { session: credential.id } });
    }
    return { value: {}, cookie: { name: cookieNameOf(row), value: "", seconds: 0 } };
  });
};
