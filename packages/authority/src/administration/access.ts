/** Bearer tokens for the API. Only their digests are stored or compared. */

import { type AccessToken, ApiError, digestOf, toHex, toUtf8 } from "@anonattest/api";
import type { Caller, Context, Handler } from "../context.js";
import { isoTime, newId, randomBytes } from "../ids.js";
import { readPage } from "../store/paging.js";
import type { AccessTokenRow, Sql } from "../store/schema.js";

/** It lets a scanner for secrets know a token. */
const PREFIX = "anonattest_";
const TOKEN_BYTES = 32;

export const newSecret = () => toHex(randomBytes(TOKEN_BYTES));
export const digestOfToken = (token: string) => digestOf(toUtf8(token));

function describe(row: AccessTokenRow): AccessToken {
  const { id, label, role, expires_at } = row;
  const isExpired = expires_at !== null && expires_at <= Date.now();
  return {
    id,
    label,
    role,
    status: row.voided ? "void" : isExpired ? "expired" : "active",
    createdAt: isoTime(row.created_at),
    expiresAt: expires_at === null ? undefined : isoTime(expires_at),
  };
}

export const ADMIN: Caller = { name: "admin", role: "admin", credential: { kind: "admin-token" } };

/** The store is asked each time, so a voided token stops at once on every replica. */
export async function holderOf(
  sql: Sql,
  by: "id" | "digest",
  value: string,
): Promise<Caller | undefined> {
  const row = await sql
    .selectFrom("access_tokens")
    .selectAll()
    .where(by, "=", value)
    .executeTakeFirst();
  if (!row || describe(row).status !== "active") return undefined;
  const { id, label, role, expires_at: expiresAt } = row;
  return { name: `token:${label}`, role, credential: { kind: "access-token", id, expiresAt } };
}

export async function callerWith(context: Context, token: string): Promise<Caller | undefined> {
  const { adminToken } = context.settings;
  const digest = digestOfToken(token);
  if (adminToken && digest === digestOfToken(adminToken)) return ADMIN;
  return holderOf(context.store.sql, "digest", digest);
}

export const createAccessToken: Handler<"createAccessToken"> = ({ store }, input, caller) =>
  store.change(caller.name, async ({ sql, now, audit }) => {
    const { label, role, lifetimeSeconds } = input;
    const token = PREFIX + newSecret();
    const row: AccessTokenRow = {
      id: newId(now),
      digest: digestOfToken(token),
      label,
      role,
      voided: 0,
      created_at: now,
      expires_at: lifetimeSeconds === undefined ? null : now + 1000 * lifetimeSeconds,
    };
    await sql.insertInto("access_tokens").values(row).execute();
    await audit("access.create", { details: { id: row.id, label, role } });
    return { ...describe(row), token };
  });

export const listAccessTokens: Handler<"listAccessTokens"> = ({ store }, query) => {
  const tokens = store.sql.selectFrom("access_tokens").selectAll();
  return readPage(tokens, { by: "id", direction: "desc" }, query, describe);
};

export const voidAccessToken: Handler<"voidAccessToken"> = ({ store }, { id }, caller) =>
  store.change(caller.name, async ({ sql, audit }) => {
    const query = sql.selectFrom("access_tokens").selectAll().where("id", "=", id);
    const row = await query.executeTakeFirst();
    if (!row) {
      const hint = "anonattest access list shows the ids";
      throw new ApiError("not-found", "there is no access token with that id", hint);
    }
    if (!row.voided) {
      await sql.updateTable("access_tokens").set({ voided: 1 }).where("id", "=", id).execute();
      await audit("access.void", { details: { id, label: row.label } });
    }
    return describe({ ...row, voided: 1 });
  });
