/** From what an operator was shown to a signature that a member is known to have made. */

import { ApiError, faultOfPseudonym, type Input } from "@anonattest/api";
import { readKept } from "../attestation/log.js";
import { badRequest, rejected } from "../errors.js";
import { bareFilesOf, type GroupState, groupFilesOf } from "../groups/state.js";
import type { Revocation } from "../schemes/scheme.js";
import type { Sql } from "../store/schema.js";

type Evidence = Omit<Input<"revokePseudonym">, "name" | "reason" | "pseudonym">;

/** Throws unless exactly one of these fields is given. */
export function requireOneOf(input: Record<string, unknown>, names: string[]): void {
  const given = names.filter((name) => input[name] !== undefined);
  if (given.length === 1) return;
  const detail = given.length > 1 ? `${given.join(" and ")} are both given` : "nothing is given";
  throw new ApiError("bad-request", detail, `give one of ${names.join(", ")}`);
}

/** Its signature is kept only if it was verified, under the group's basename if there is one. */
async function keptSignature(sql: Sql, { row }: GroupState, id: string): Promise<Revocation> {
  const { name, signature, status } = await readKept(sql, id);
  if (name !== row.name) {
    const detail = `that attestation was made in the group ${name}`;
    throw badRequest("attestation", detail, "revoke it there");
  }
  if (signature) return { signature };
  const detail = `that attestation was ${status}, so no member is known to have made it`;
  throw new ApiError("not-applicable", detail, "choose one that was valid");
}

/**
 * No list is consulted, so the signature may have been made against any SigRL. A SigRL takes one
 * under any base, and a pseudonym only counts under the group's basename.
 */
export async function verifyEvidence(
  sql: Sql,
  state: GroupState,
  kind: "sigRl" | "verifierRl",
  evidence: Evidence,
): Promise<Revocation> {
  const { attestation, signature, message, nonce, raw } = evidence;
  if (attestation !== undefined) {
    if (!message && !nonce && !raw) return keptSignature(sql, state, attestation);
    throw badRequest("attestation", "an attestation has its own message", "give nothing else");
  }
  if (!signature || !message) {
    throw badRequest("message", "the signature's message is missing", "give it, even if empty");
  }
  const files = kind === "sigRl" ? groupFilesOf(state) : bareFilesOf(state);
  const verdict = await state.scheme.verify(files, { signature, message, nonce, raw });
  if (verdict.status === "valid") return { signature };
  throw rejected("signature", verdict);
}

export function pseudonymIn({ row }: GroupState, pseudonym: string): Revocation {
  const fault = faultOfPseudonym(row, pseudonym.length);
  if (!fault) return { pseudonym };
  throw badRequest("pseudonym", fault, "give it as a verdict of that group shows it");
}
