import { misfitError } from "../errors.js";
import { COUNT_BYTES, fixedSizeOfSignature } from "../files/epid-layouts.js";
import { type Bytes, toBytes } from "../inputs.js";
import { LIMITS } from "../limits.js";

/**
 * A copy of a signature without its SigRL proofs. It still verifies where no SigRL is given, and
 * still revokes its signer.
 *
 * @example
 * await keep({ signature: withoutProofs(signature), message });
 */
export function withoutProofs(signature: Bytes): Uint8Array {
  const bytes = toBytes(signature, "signature", LIMITS.signature);
  const size = fixedSizeOfSignature(bytes);
  if (size === undefined) throw misfitError("signature-size", "signature", bytes);
  return new Uint8Array(bytes.subarray(0, size)).fill(0, -COUNT_BYTES);
}
