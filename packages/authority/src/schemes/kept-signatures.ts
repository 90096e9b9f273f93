/** An EPID signature as the log keeps it: without its proofs, whose number its signer chooses. */

import { curveOf, withoutProofs } from "@anonattest/sdk/epid";

/** On BLS12-381. The head ends in the count of proofs, and no signature of DAA has its size. */
const HEAD_BYTES = 324;
const COUNT_BYTES = 4;
const PROOF_BYTES = 144;

/** On BLS12-381 the count is signed, so it stays. */
export function toKeptSignature(signature: Uint8Array): Uint8Array {
  if (curveOf(signature) === "fp256bn") return withoutProofs(signature);
  return new Uint8Array(signature.subarray(0, HEAD_BYTES));
}

/** Of either scheme. Zeros stand for proofs, so that it verifies where no SigRL is given. */
export function fromKeptSignature(kept: Uint8Array): Uint8Array {
  if (kept.length !== HEAD_BYTES) return kept;
  const count = new DataView(kept.buffer, kept.byteOffset).getUint32(HEAD_BYTES - COUNT_BYTES);
  const signature = new Uint8Array(HEAD_BYTES + count * PROOF_BYTES);
  signature.set(kept);
  return signature;
}
