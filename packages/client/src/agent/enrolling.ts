/** A whole join over HTTP, from wherever an earlier one stopped. */

import { ApiError, type ProblemCode } from "@anonattest/api";
import type { Client } from "../client.js";
import { patiently } from "../retrying.js";
import { digestOfToken, type Joining, tokenOf } from "./joining.js";
import { settleTerms, type TermsOptions } from "./terms.js";

export interface JoinOptions extends TermsOptions {
  /** 64 hex digits. A DAA signer that has an endorsement key may be admitted without one. */
  token?: string | undefined;
}

export interface EnrolOptions extends JoinOptions {
  /** DAA, in place of a token: that of the endorsement key, and then any intermediates. */
  certificates?: Uint8Array[] | undefined;
}

/** The server will never answer that request, so nothing is lost by making another. */
const FINAL_REFUSALS: readonly ProblemCode[] = [
  "token-unknown",
  "token-expired",
  "token-spent",
  "challenge-spent",
  "challenge-expired",
  "endorsement-refused",
  "rejected",
];

export async function enrol(joining: Joining, client: Client, options: EnrolOptions) {
  const { name, certificates, signal } = options;
  const { state } = joining;
  const pending = state?.join;
  const token = tokenOf(options.token) ?? (certificates ? undefined : pending?.token);
  const isRepeat = state?.name === name && state.tokenDigest === digestOfToken(token);
  if (!isRepeat) joining.refuseIfEnrolled();
  const terms = await settleTerms(options, client, state);
  if ((state && !pending) || (await joining.catchUp())) return;

  const send = (request: Uint8Array, token: string | undefined) =>
    patiently((limits) => client.enrol({ name, request, token }, limits), signal);

  // Whatever token is given now, the pending one may have been spent on a reply that was lost.
  if (pending?.request) {
    const reply = await send(pending.request, pending.token).catch((error) => {
      const isFinal = error instanceof ApiError && FINAL_REFUSALS.includes(error.code);
      const canDiffer = token !== pending.token || pending.challenge;
      if (!isFinal || !canDiffer) throw error;
    });
    if (reply) return joining.finish(reply.credential);
  }

  let { kind, message } = await joining.begin(terms, token);
  if (kind === "hello") {
    const hello = { name, hello: message, token, certificates };
    const { challenge } = await patiently((limits) => client.beginJoin(hello, limits), signal);
    message = await joining.respond(challenge);
  }
  return joining.finish((await send(message, token)).credential);
}
