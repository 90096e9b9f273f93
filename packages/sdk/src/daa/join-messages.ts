/** What the SDK reads for itself in the join's messages: see core/include/anonattest/daa/formats.h. */

import { toHex } from "../bytes.js";
import { misfitError } from "../check.js";
import { JOIN_NONCE_BYTES, PROOF_BYTES, RSA_HELLO_BYTES, SIZES } from "../constants/daa.js";
import { type Curve, isTpmCurve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { curveInHeader, OWN_HEADER_BYTES } from "../files/header.js";
import type { EndorsementKeyKind } from "../files/kinds.js";
import { type Bytes, toBytes } from "../inputs.js";
import { copyOf } from "../secret.js";
import { check } from "./check.js";
import { type DaaWorkspace, withWorkspace } from "./core.js";
import { ECC } from "./tpm/constants.js";

export interface EndorsementKey {
  /** Its TPM 2.0 public area (TPMT_PUBLIC), or on BLS12-381 a header and its point. */
  bytes: Uint8Array;
  kind: EndorsementKeyKind;
  /** The SHA-256 of `bytes`, in hex: the key's name in a TPM, without the leading 000b. */
  fingerprint: string;
}

/** What each message begins with: its version, or a whole header. */
const HEAD_BYTES = { fp256bn: 1, "bls12-381": OWN_HEADER_BYTES };
/** In the public area of an elliptic endorsement key: the low byte of its TPM_ECC_CURVE. */
const CURVE_OFFSET = 51;

function kindOf(hello: Uint8Array, key: Uint8Array, curve: Curve): EndorsementKeyKind {
  if (!isTpmCurve(curve)) return "bls12-381";
  if (hello.length === RSA_HELLO_BYTES) return "rsa2048";
  return key[CURVE_OFFSET] === ECC.NIST_P256 ? "p256" : "bn-p256";
}

/** @internal Validates a hello, and gives copies of its two public areas. */
export function readHello(workspace: DaaWorkspace, hello: Uint8Array) {
  const { curve } = workspace;
  const bytes = workspace.call([], (core) => {
    const span = workspace.reserveWords(2);
    const result = core.anonattest_daa_hello_read(span, workspace.putSpan(hello));
    check(result, "hello", hello, { kind: "joinHello", curve });
    return workspace.takeSpan(span);
  });
  const signingKey = hello.slice(
    HEAD_BYTES[curve],
    HEAD_BYTES[curve] + SIZES[curve].KEY_AREA_BYTES,
  );
  return { bytes, kind: kindOf(hello, bytes, curve), signingKey };
}

/** @internal */
export async function fingerprintOf(publicArea: Uint8Array): Promise<string> {
  const subtle = globalThis.crypto?.subtle;
  if (!subtle) throw new AnonattestError("webcrypto-unavailable");
  const digest = await subtle.digest("SHA-256", publicArea as Uint8Array<ArrayBuffer>);
  return toHex(new Uint8Array(digest));
}

/**
 * The endorsement key that a signer's hello names, as an issuer's `admit` will see it.
 *
 * @example
 * allowed.add((await endorsementKeyOf(await signer.hello())).fingerprint);
 */
export async function endorsementKeyOf(hello: Bytes): Promise<EndorsementKey> {
  const copy = toBytes(hello, "hello").slice();
  const { bytes, kind } = await withWorkspace({ curve: curveInHeader(copy) }, (workspace) =>
    readHello(workspace, copy),
  );
  return { bytes, kind, fingerprint: await fingerprintOf(bytes) };
}

/** @internal In hex: the nonce of a challenge or a response, which names its join. */
export function joinIdOf(message: Uint8Array, curve: Curve): string {
  return toHex(message.subarray(HEAD_BYTES[curve], HEAD_BYTES[curve] + JOIN_NONCE_BYTES));
}

/** @internal A copy of a response, and views of what precedes its tag and of its proof. */
export function toResponse(value: unknown, curve: Curve) {
  const { REQUEST_BYTES, RESPONSE_BYTES } = SIZES[curve];
  const response = toBytes(value, "response").slice();
  if (response.length !== RESPONSE_BYTES) {
    const context = { kind: "joinResponse", scheme: "daa", curve } as const;
    throw misfitError("join-size", "response", response, context);
  }
  const untagged = response.subarray(0, HEAD_BYTES[curve] + JOIN_NONCE_BYTES + REQUEST_BYTES);
  return { response, untagged, proof: untagged.subarray(-PROOF_BYTES) };
}

/** @internal A copy of a credential that has its proof, as the end of a join needs. */
export function toIssued(value: unknown, curve: Curve): Uint8Array {
  const { CREDENTIAL_BYTES, ISSUED_BYTES } = SIZES[curve];
  const input = "credential";
  const credential = toBytes(value, input);
  if (credential.length === ISSUED_BYTES) return copyOf(credential);
  if (credential.length !== CREDENTIAL_BYTES)
    throw misfitError("key-size", input, credential, { scheme: "daa", curve });
  throw new AnonattestError("key-size", {
    input,
    explanation: "the credential lacks the issuer's proof",
    hint: isTpmCurve(curve)
      ? "append the 64 bytes that Xaptum's ecdaa calls the credential signature"
      : "use the whole file that the issuer returned",
  });
}
