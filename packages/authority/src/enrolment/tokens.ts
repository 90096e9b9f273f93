/** Enrolment tokens. Only their digests are stored. */

import {
  ApiError,
  digestOf,
  ENROLMENT_TOKEN_BYTES,
  type EnrolmentToken,
  fromHex,
  toHex,
} from "@anonattest/api";
import type { Handler } from "../context.js";
import { type GroupState, readGroup, readGroupRow } from "../groups/state.js";
import { isoTime, newId, randomBytes } from "../ids.js";
import { inChunks } from "../store/chunks.js";
import { readPage } from "../store/paging.js";
import type { EnrolmentTokenRow, Sql } from "../store/schema.js";
import { requireAdmitting } from "./issuer.js";

const DEFAULT_LIFETIME_SECONDS = 24 * 3600;
const FRESH_TOKEN = "ask the operator for a fresh token";

function describe(row: EnrolmentTokenRow): EnrolmentToken {
  const isExpired = row.state === "open" && row.expires_at <= Date.now();
  return {
    id: row.id,
    label: row.label ?? undefined,
    status: isExpired ? "expired" : row.state,
    createdAt: isoTime(row.created_at),
    expiresAt: isoTime(row.expires_at),
  };
}

const tokensOf = (sql: Sql, groupId: string) =>
  sql.selectFrom("enrolment_tokens").selectAll().where("group_id", "=", groupId);

/** In any state. */
export async function findToken(sql: Sql, { row }: GroupState, token: string) {
  const digest = digestOf(fromHex(token));
  const found = await tokensOf(sql, row.id).where("digest", "=", digest).executeTakeFirst();
  if (found) return found;
  const hint = `check the token and the group's name, or ${FRESH_TOKEN}`;
  throw new ApiError("token-unknown", `this is not a token of the group ${row.name}`, hint);
}

export function requireOpen(row: EnrolmentTokenRow): void {
  const { status, expiresAt } = describe(row);
  if (status === "open") return;
  if (status === "used") {
    throw new ApiError("token-spent", "the token has admitted another request", FRESH_TOKEN);
  }
  const detail = status === "void" ? "the token was voided" : `the token expired at ${expiresAt}`;
  throw new ApiError("token-expired", detail, FRESH_TOKEN);
}

export async function setTokenState(sql: Sql, id: string, state: "used" | "void"): Promise<void> {
  await sql.updateTable("enrolment_tokens").set({ state }).where("id", "=", id).execute();
}

export const createTokens: Handler<"createTokens"> = ({ store }, input, caller) =>
  store.change(caller.name, async ({ sql, now, audit }) => {
    const { name, count = 1, lifetimeSeconds = DEFAULT_LIFETIME_SECONDS, label } = input;
    const group = requireAdmitting(await readGroup(sql, name)).row;
    const made = Array.from({ length: count }, () => {
      const token = randomBytes(ENROLMENT_TOKEN_BYTES);
      const row: EnrolmentTokenRow = {
        id: newId(now),
        digest: digestOf(token),
        group_id: group.id,
        label: label ?? null,
        state: "open",
        created_at: now,
        expires_at: now + 1000 * lifetimeSeconds,
      };
      return { row, token: toHex(token) };
    });
    for (const rows of inChunks(made.map(({ row }) => row))) {
      await sql.insertInto("enrolment_tokens").values(rows).execute();
    }
    await audit("token.create", { group: name, details: { count, label } });
    return { tokens: made.map(({ row, token }) => ({ ...describe(row), token })) };
  });

export const listTokens: Handler<"listTokens"> = async ({ store: { sql } }, query) => {
  const { id } = await readGroupRow(sql, query.name);
  return readPage(tokensOf(sql, id), { by: "id", direction: "desc" }, query, describe);
};

export const voidToken: Handler<"voidToken"> = ({ store }, { name, id }, caller) =>
  store.change(caller.name, async ({ sql, audit }) => {
    const group = await readGroupRow(sql, name);
    const row = await tokensOf(sql, group.id).where("id", "=", id).executeTakeFirst();
    if (!row) {
      const hint = `anonattest token list ${name} shows the ids`;
      throw new ApiError("not-found", `${name} has no token with that id`, hint);
    }
    if (row.state === "used") {
      const hint = "the device is a member now: revoke it instead";
      throw new ApiError("token-spent", "the token has been used", hint);
    }
    if (row.state === "open") {
      await setTokenState(sql, id, "void");
      await audit("token.void", { group: name, details: { id } });
    }
    return describe({ ...row, state: "void" });
  });
