/** A signature as evidence, which needs none of its SigRL proofs. */

import { misfitError } from "../check.js";
import {
  COUNT_BYTES,
  fixedSizeOfSignature,
  PLAIN_SIGNATURES,
  statedSize,
} from "../files/epid-layouts.js";
import { curveInHeader, kindInHeader } from "../files/header.js";
import { type Bytes, checkLimit, toBytes } from "../inputs.js";

const input = "signature";

/**
 * A copy of a signature without its SigRL proofs. It still verifies where no SigRL is given, and
 * still revokes its signer. On BLS12-381 no signature verifies without its proofs, so there the
 * copy is whole.
 *
 * @example
 * await keep({ signature: withoutProofs(signature), message });
 */
export function withoutProofs(signature: Bytes): Uint8Array {
  const head = cutProofs(signature);
  return curveInHeader(head) === "fp256bn" ? head : toBytes(signature, input).slice();
}

/**
 * Like `withoutProofs`, but short on both curves. `padProofs` makes it a signature again.
 *
 * @example
 * const verdict = verifier.verify(padProofs(cutProofs(signature)), message);
 */
export function cutProofs(signature: Bytes): Uint8Array {
  const bytes = toBytes(signature, input);
  const curve = curveInHeader(bytes);
  const size = fixedSizeOfSignature(bytes, curve);
  if (size === undefined) throw misfitError("signature-size", input, bytes);
  const head = bytes.slice(0, size);
  // On BLS12-381 the count is signed, so it stays.
  return curve === "fp256bn" ? head.fill(0, -COUNT_BYTES) : head;
}

/**
 * A copy with zeros for the proofs that `cutProofs` left counted. It verifies where no SigRL is
 * given. Any other bytes are copied as they are.
 */
export function padProofs(cut: Bytes): Uint8Array {
  const bytes = toBytes(cut, input);
  const layout = PLAIN_SIGNATURES[curveInHeader(bytes)];
  const isHead = kindInHeader("epid2", bytes) === "signature" && bytes.length === layout[0];
  const size = isHead ? statedSize(bytes, layout) : bytes.length;
  checkLimit(size, input);
  const signature = new Uint8Array(size);
  signature.set(bytes);
  return signature;
}
