import { ClientError } from "../errors.js";

/** For a join that has no endorsement key by which to be admitted. */
export function requireNonce(nonce: Uint8Array | undefined): Uint8Array {
  if (nonce) return nonce;
  const cause = "this signer can join only with an enrolment token";
  throw new ClientError("token-missing", cause, "ask the group's operator for one");
}
