import { misfitError } from "../check.js";
import { COUNT_BYTES, fixedSizeOfSignature } from "../files/epid-layouts.js";
import { curveInHeader } from "../files/header.js";
import { type Bytes, toBytes } from "../inputs.js";
import { LIMITS } from "../limits.js";

/**
 * A copy of a signature without its SigRL proofs. It still verifies where no SigRL is given, and
 * still revokes its signer. On BLS12-381 no signature verifies without its proofs, so there the
 * copy is whole.
 *
 * @example
 * await keep({ signature: withoutProofs(signature), message });
 */
export function withoutProofs(signature: Bytes): Uint8Array {
  const bytes = toBytes(signature, "signature", LIMITS.signature);
  const curve = curveInHeader(bytes);
  const size = fixedSizeOfSignature(bytes, curve);
  if (size === undefined) throw misfitError("signature-size", "signature", bytes);
  if (curve === "bls12-381") return bytes.slice();
  return new Uint8Array(bytes.subarray(0, size)).fill(0, -COUNT_BYTES);
}
