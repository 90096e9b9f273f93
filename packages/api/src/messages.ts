/** What a device signs, and how a token enters a join. Both sides compute these. */

import { sha256 } from "@noble/hashes/sha2.js";
import { concatBytes, fromHex, toUtf8 } from "./encoding.js";

const PURPOSE = toUtf8("anonattest/att/1");
const DIGEST_BYTES = 32;
export const CHALLENGE_RANDOM_BYTES = 32;
export const CHALLENGE_MESSAGE_BYTES = PURPOSE.length + DIGEST_BYTES + CHALLENGE_RANDOM_BYTES;

export interface ChallengeTerms {
  /** In hex. */
  groupId: string;
  audience?: string | undefined;
  nonce?: string | undefined;
}

function withLength(field: Uint8Array): Uint8Array {
  return concatBytes(Uint8Array.of(field.length >> 8, field.length), field);
}

/**
 * A challenge's `message`: the purpose, SHA-256(group id, audience, nonce), and the random bytes.
 * Each hashed field follows its size in two bytes, and an absent one is empty.
 */
export function challengeMessage(terms: ChallengeTerms, random: Uint8Array): Uint8Array {
  const { groupId, audience = "", nonce = "" } = terms;
  const fields = [fromHex(groupId), toUtf8(audience), toUtf8(nonce)];
  return concatBytes(PURPOSE, sha256(concatBytes(...fields.map(withLength))), random);
}

/** What to sign: EPID appends the payload, and DAA has `message` as its envelope's nonce. */
export function signedForm(
  scheme: "epid" | "daa",
  message: Uint8Array,
  payload: Uint8Array,
): { message: Uint8Array; nonce?: Uint8Array } {
  if (scheme === "daa") return { message: payload, nonce: message };
  return { message: concatBytes(message, payload) };
}

export const ENROLMENT_TOKEN_BYTES = 32;

/** An enrolment token is its join's nonce: EPID takes its 32 bytes, and DAA's bare join its hex. */
export function joinNonceOf(scheme: "epid" | "daa", token: string): Uint8Array {
  return scheme === "daa" ? toUtf8(token.toLowerCase()) : fromHex(token);
}
