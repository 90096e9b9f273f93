/** One attestation: a challenge, the checks of it, the signature and the verdict. */

import {
  API_LIMITS,
  ApiError,
  type Attestation,
  areEqual,
  CHALLENGE_RANDOM_BYTES,
  type Challenge,
  type ChallengeTerms,
  challengeMessage,
  signedForm,
} from "@anonattest/api";
import { type BytesOrText, bytesOf } from "../arguments.js";
import type { Client } from "../client.js";
import { ClientError } from "../errors.js";
import { ATTEMPTS, patiently, SMALL_REPLY_BYTES } from "../retrying.js";
import type { LoadedKey } from "../signers/signer.js";
import { SIG_RL_ENTRY_BYTES, type SigRlGuard } from "./sig-rl-guard.js";
import type { AgentState } from "./state.js";
import { basenamesOf, checkBasename } from "./terms.js";

export interface AttestOptions {
  /** What the device reports. The server sees it, so it should not identify the device. */
  payload?: BytesOrText | undefined;
  /** The relying party. It becomes the token's `aud`. */
  audience?: string | undefined;
  /** The relying party's. It becomes the token's `nonce`. */
  nonce?: string | undefined;
  /** For this call, in place of the allow-list of the enrolment. */
  basenames?: readonly BytesOrText[] | undefined;
  signal?: AbortSignal | undefined;
}

/** The server's verdict. It has no `id` if the device was on the SigRL, and so sent nothing. */
export type AttestResult = Omit<Attestation, "id"> & { id?: string };

export interface Attester {
  readonly client: Client;
  readonly key: LoadedKey;
  readonly guard: SigRlGuard;
  /** As it is now: the guard replaces it. */
  state(): AgentState;
}

function checkMessage({ message }: Challenge, terms: ChallengeTerms): void {
  const random = message.subarray(-CHALLENGE_RANDOM_BYTES);
  const isWhole = random.length === CHALLENGE_RANDOM_BYTES;
  if (isWhole && areEqual(message, challengeMessage(terms, random))) return;
  const cause = "the challenge is not for this device's group, audience and nonce";
  const hint = "check that the URL is that of the server which enrolled the device";
  throw new ClientError("message-mismatch", cause, hint);
}

function payloadOf({ payload = "" }: AttestOptions): Uint8Array {
  const bytes = bytesOf(payload, "payload");
  if (bytes.length <= API_LIMITS.payload) return bytes;
  const cause = `the payload is larger than the limit of ${API_LIMITS.payload} bytes`;
  throw new ClientError("too-large", cause, "send its digest instead");
}

function listedResult(version: number): AttestResult {
  return {
    status: "revoked-signature",
    reason: "member-listed",
    explanation: "this device made a signature that is on the SigRL, so it sent none",
    hint: "ask the group's operator to lift the entry, or to admit the device again",
    authenticated: true,
    checkedLists: { sigRl: version },
  };
}

async function attestOnce(
  attester: Attester,
  payload: Uint8Array,
  options: AttestOptions,
): Promise<AttestResult> {
  const { client, key, guard } = attester;
  const { audience, nonce, basenames, signal } = options;
  const state = attester.state();
  const { name, scheme, groupId } = state;
  const challenge = await patiently(
    (limits) => client.createChallenge({ name, audience, nonce }, limits),
    signal,
    SMALL_REPLY_BYTES + 2 * SIG_RL_ENTRY_BYTES * guard.maxEntries,
  );
  const { id, message, basename } = challenge;
  checkMessage(challenge, { groupId, audience, nonce });
  checkBasename(basename, basenames ? basenamesOf(basenames) : state.basenames);
  const sigRl = await guard.admit(state, challenge.sigRl);

  let signature: Uint8Array;
  try {
    signature = await key.sign({ ...signedForm(scheme, message, payload), basename, sigRl });
  } catch (error) {
    if (sigRl && Object(error).code === "revoked-signature") return listedResult(sigRl.version);
    throw error;
  }
  const answer = { name, challenge: id, signature, ...(payload.length > 0 && { payload }) };
  return patiently((limits) => client.attest(answer, limits), signal);
}

/** It is spent if a reply was lost after the store had taken the attestation. */
const CHALLENGE_GONE = ["challenge-expired", "challenge-spent"];

/** Starts again, a few times, if the list changed or the challenge went while it signed. */
export async function attest(attester: Attester, options: AttestOptions): Promise<AttestResult> {
  const payload = payloadOf(options);
  for (let attempt = 1; attempt < ATTEMPTS; attempt++) {
    try {
      const result = await attestOnce(attester, payload, options);
      if (result.status !== "list-mismatch") return result;
    } catch (error) {
      if (!(error instanceof ApiError && CHALLENGE_GONE.includes(error.code))) throw error;
    }
  }
  return attestOnce(attester, payload, options);
}
