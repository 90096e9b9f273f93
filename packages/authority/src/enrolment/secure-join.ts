/** The two steps of a DAA secure signer's join. Between them it lives in the store, sealed. */

import { ApiError } from "@anonattest/api";
import { createIssuer, endorsementKeyOf, type PendingJoin } from "@anonattest/sdk/daa";
import type { Handler } from "../context.js";
import { overloaded } from "../errors.js";
import type { GroupState } from "../groups/state.js";
import { isoTime } from "../ids.js";
import { withWiped } from "../schemes/scheme.js";
import type { JoinRow, Sql } from "../store/schema.js";
import type { Vault } from "../store/vault.js";
import { findEndorsement, requireRoomFor } from "./endorsements.js";
import { requireAdmitting, requireDaa, withIssuerKey } from "./issuer.js";
import { findToken, requireOpen } from "./tokens.js";

/** Long enough to carry files to a factory. Admission is checked again at the end. */
const JOIN_SECONDS = 7 * 24 * 3600;
/** Anyone can repeat a hello, so the oldest of one applicant give way. */
const JOINS_PER_APPLICANT = 8;
const MOST_JOINS = 100_000;

const purposeOf = (id: string) => `join ${id}`;

async function insertJoin(sql: Sql, join: JoinRow): Promise<void> {
  const { group_id, token_id, endorsement_key } = join;
  const earlier = await sql
    .selectFrom("joins")
    .select("id")
    .where((row) =>
      token_id
        ? row("token_id", "=", token_id)
        : row.and({ group_id, endorsement_key }).and("endorsement", "is not", null),
    )
    .orderBy("expires_at", "desc")
    .execute();
  const dropped = earlier.slice(JOINS_PER_APPLICANT - 1).map(({ id }) => id);
  if (dropped.length > 0) await sql.deleteFrom("joins").where("id", "in", dropped).execute();
  const { count } = await sql
    .selectFrom("joins")
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .executeTakeFirstOrThrow();
  if (count >= MOST_JOINS) throw overloaded("too many joins are unfinished", 60);
  await sql.insertInto("joins").values(join).execute();
}

export const beginJoin: Handler<"beginJoin"> = async ({ store, catalog }, input) => {
  const { sql } = store;
  const { hello, certificates } = input;
  const state = requireDaa(requireAdmitting(await catalog.get(input.name)), "its join is one step");
  const group_id = state.row.id;
  const token = input.token === undefined ? undefined : await findToken(sql, state, input.token);
  if (token) requireOpen(token);
  const key = await endorsementKeyOf(hello);
  const applicant = {
    group_id,
    token_id: token?.id ?? null,
    endorsement: token ? null : await findEndorsement(sql, group_id, key, certificates),
    endorsement_key: key.fingerprint,
    signing_key: "",
  };
  const expires_at = Date.now() + 1000 * JOIN_SECONDS;
  const vault = await store.vaultOf(await store.row());

  const admission = {
    async admit(_: unknown, { signingKey }: { signingKey: string }) {
      applicant.signing_key = signingKey;
      if (!token) await requireRoomFor(sql, applicant);
      return true;
    },
    store: {
      async put({ id, pending }: PendingJoin) {
        const sealed = await vault.seal(purposeOf(id), pending);
        const join = { ...applicant, id, pending: sealed, expires_at };
        await sql.transaction().execute((sql) => insertJoin(sql, join));
      },
      take: () => undefined,
    },
  };
  const challenge = await withIssuerKey(vault, state, (files) =>
    withWiped(createIssuer({ ...files, ...admission }), (issuer) => issuer.challenge(hello)),
  );
  return { challenge, expiresAt: isoTime(Math.min(expires_at, token?.expires_at ?? expires_at)) };
};

/** Checks a response and makes its credential. The join is spent later, by `spendJoin`. */
export async function answerResponse(
  sql: Sql,
  vault: Vault,
  state: GroupState,
  response: Uint8Array,
): Promise<{ credential: Uint8Array; join: JoinRow }> {
  let join: JoinRow | undefined;
  async function take(id: string): Promise<PendingJoin | undefined> {
    const query = sql.selectFrom("joins").selectAll().where("id", "=", id);
    join = await query.where("group_id", "=", state.row.id).executeTakeFirst();
    if (!join) return undefined;
    const pending = await vault.unseal(purposeOf(id), join.pending);
    return { id, pending, expiresAt: join.expires_at };
  }
  const options = { privRl: state.lists.privRl?.file, store: { put: () => {}, take } };
  const credential = await withIssuerKey(vault, state, (files) =>
    withWiped(createIssuer({ ...files, ...options }), (issuer) => issuer.issueCredential(response)),
  );
  return { credential, join: join as JoinRow };
}

/** Under the store's lock. `tokenId` is that of the token which came with the response. */
export async function spendJoin(sql: Sql, join: JoinRow, tokenId: string | null): Promise<void> {
  if (join.token_id !== tokenId) {
    const hint = "send the same token with both steps, or none with either";
    throw new ApiError("token-unknown", "the join began with another token", hint);
  }
  if (!tokenId) await requireRoomFor(sql, join);
  const deletion = sql.deleteFrom("joins").where("id", "=", join.id).returning("id");
  if (await deletion.executeTakeFirst()) return;
  throw new ApiError("challenge-spent", "the join's challenge has been answered", "begin again");
}

export async function hasJoinedBefore(sql: Sql, join: JoinRow): Promise<boolean> {
  const { group_id, endorsement_key, signing_key } = join;
  const query = sql.selectFrom("enrolments").select("digest");
  const same = query.where((row) => row.and({ group_id, endorsement_key, signing_key }));
  return (await same.executeTakeFirst()) !== undefined;
}
