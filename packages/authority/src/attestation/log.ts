/** The attestations that are kept, so that an operator can revoke from one. */

import { ApiError, type LoggedAttestation } from "@anonattest/api";
import { padProofs } from "@anonattest/sdk/epid";
import type { Handler } from "../context.js";
import { readGroupRow } from "../groups/state.js";
import { isoTime, timeOfId } from "../ids.js";
import { readPage } from "../store/paging.js";
import type { AttestationRow, Sql } from "../store/schema.js";

type Summary = Omit<AttestationRow, "group_id" | "signature" | "message" | "payload">;

/** One that is past its time is gone for every purpose, even before a sweep deletes it. */
const kept = (sql: Sql) =>
  sql
    .selectFrom("attestations")
    .select(["id", "status", "reason", "audience", "subject", "expires_at"])
    .select((row) =>
      row
        .selectFrom("groups")
        .select("name")
        .whereRef("groups.id", "=", "attestations.group_id")
        .$castTo<{ name: string }>()
        .as("name"),
    )
    .$narrowType<{ name: string }>()
    .where("expires_at", ">", Date.now())
    // A verification may end just after its group was removed.
    .where("group_id", "in", sql.selectFrom("groups").select("groups.id"));

function describe(row: Summary & { name: string }): LoggedAttestation {
  return {
    id: row.id,
    status: row.status,
    reason: row.reason,
    group: row.name,
    at: isoTime(timeOfId(row.id) as number),
    expiresAt: isoTime(row.expires_at),
    audience: row.audience ?? undefined,
    subject: row.subject ?? undefined,
  };
}

export async function readKept(sql: Sql, id: string) {
  const query = kept(sql).select(["signature", "message", "payload"]).where("id", "=", id);
  const row = await query.executeTakeFirst();
  if (row) return { ...row, signature: row.signature && padProofs(row.signature) };
  const hint = "it may be past its time: anonattest attestations list shows those that are kept";
  throw new ApiError("not-found", "no attestation with that id is kept", hint);
}

export const getAttestation: Handler<"getAttestation"> = async ({ store }, { id }) => {
  const row = await readKept(store.sql, id);
  return {
    ...describe(row),
    signature: row.signature ?? undefined,
    message: row.message ?? undefined,
    payload: row.payload ?? undefined,
  };
};

export const listAttestations: Handler<"listAttestations"> = async ({ store: { sql } }, input) => {
  const { name, status, subject } = input;
  let query = kept(sql);
  if (name) query = query.where("group_id", "=", (await readGroupRow(sql, name)).id);
  if (status) query = query.where("status", "=", status);
  if (subject) query = query.where("subject", "=", subject.toLowerCase());
  return readPage(query, { by: "id", direction: "desc" }, input, describe);
};
