/** Giving a credential: one for each token, and the same one again for the same request. */

import { concatBytes, digestOf, fromHex, type Input, joinNonceOf } from "@anonattest/api";
import { AnonattestError, inspectFile } from "@anonattest/sdk/daa";
import type { Handler } from "../context.js";
import { badRequest, rejected } from "../errors.js";
import { type GroupState, listFilesOf, readAgain } from "../groups/state.js";
import type { JoinRow, Sql } from "../store/schema.js";
import type { Vault } from "../store/vault.js";
import { countMembers, requireAdmitting, withIssuerKey } from "./issuer.js";
import { answerResponse, hasJoinedBefore, spendJoin } from "./secure-join.js";
import { findToken, requireOpen, setTokenState } from "./tokens.js";

const purposeOf = (digest: string) => `credential ${digest}`;

const digestOfRequest = ({ row }: GroupState, request: Uint8Array) =>
  digestOf(concatBytes(fromHex(row.id), request));

/** Throws if the token cannot admit the request. `stored` is the reply that it has had already. */
async function admissionOf(sql: Sql, vault: Vault, state: GroupState, input: Input<"enrol">) {
  const digest = digestOfRequest(state, input.request);
  // In this order, a token that is seen used has its enrolment there to be seen.
  const token = input.token === undefined ? undefined : await findToken(sql, state, input.token);
  const tokenId = token?.id ?? null;
  const query = sql.selectFrom("enrolments").select(["token_id", "credential"]);
  const earlier = await query.where("digest", "=", digest).executeTakeFirst();
  if (earlier?.token_id === tokenId) {
    return { digest, tokenId, stored: await vault.unseal(purposeOf(digest), earlier.credential) };
  }
  if (token) requireOpen(token);
  return { digest, tokenId };
}

async function answer(
  sql: Sql,
  vault: Vault,
  state: GroupState,
  { request, token }: Input<"enrol">,
): Promise<{ credential: Uint8Array; join?: JoinRow }> {
  const { scheme } = state.row;
  const kind = scheme === "daa" ? (await inspectFile(request)).kind : undefined;
  if (kind === "joinResponse") return answerResponse(sql, vault, state, request);
  if (kind === "joinHello") {
    throw badRequest("request", "this is a signer's hello", "begin a join with it instead");
  }
  if (token === undefined) {
    throw badRequest("token", "a join request needs a token", "ask the operator for one");
  }
  const nonce = joinNonceOf(scheme, token);
  const credential = await withIssuerKey(vault, state, (files) =>
    state.scheme.issueCredential({ ...files, ...listFilesOf(state) }, request, nonce),
  ).catch((error) => {
    if (!(error instanceof AnonattestError) || error.reason !== "join-proof") throw error;
    const { code: status, reason, explanation } = error;
    const hint = "give the token, and the group, that the device made its request with";
    throw rejected("request", { status, reason, explanation, hint });
  });
  return { credential };
}

/** A request that does not hold spends nothing, and never takes the store's lock. */
export const enrol: Handler<"enrol"> = async ({ store, catalog }, input) => {
  const state = requireAdmitting(await catalog.get(input.name));
  const vault = await store.vaultOf(await store.row());
  const storedReply = async () => (await admissionOf(store.sql, vault, state, input)).stored;
  const first = await storedReply();
  if (first) return { credential: first };

  let answered: Awaited<ReturnType<typeof answer>>;
  try {
    answered = await answer(store.sql, vault, state, input);
  } catch (error) {
    // The same response, sent twice at once, finds its join gone.
    const credential = await storedReply();
    if (credential) return { credential };
    throw error;
  }
  const { credential, join } = answered;

  return store.change("device", async (change) => {
    const { sql, now } = change;
    requireAdmitting(await readAgain(change, state));
    const { digest, tokenId, stored } = await admissionOf(sql, change.vault, state, input);
    if (stored) return { credential: stored };
    if (join) await spendJoin(sql, join, tokenId);
    if (tokenId) await setTokenState(sql, tokenId, "used");
    if (!join || !(await hasJoinedBefore(sql, join))) await countMembers(sql, state, 1);
    await sql
      .insertInto("enrolments")
      .values({
        digest,
        group_id: state.row.id,
        token_id: tokenId,
        endorsement_key: join?.endorsement_key ?? null,
        signing_key: join?.signing_key ?? null,
        credential: await change.vault.seal(purposeOf(digest), credential.slice()),
        created_at: now,
      })
      .execute();
    const details = { token: tokenId ?? undefined, endorsementKey: join?.endorsement_key };
    await change.audit("member.enrol", { group: input.name, details });
    return { credential };
  });
};
