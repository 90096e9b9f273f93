/** What the SDK reads for itself in the join's messages: see core/include/anonattest/daa/formats.h. */

import { AnonattestError, misfitError } from "../errors.js";
import { toHex } from "../hex.js";
import { type Bytes, toBytes } from "../inputs.js";
import { copyOf } from "../secret.js";
import { check } from "./check.js";
import {
  CREDENTIAL_BYTES,
  ISSUED_BYTES,
  JOIN_NONCE_BYTES,
  KEY_AREA_BYTES,
  POINT_BYTES,
  REQUEST_BYTES,
  RESPONSE_BYTES,
  RSA_HELLO_BYTES,
} from "./constants.js";
import { type DaaWorkspace, withWorkspace } from "./core.js";

/** "bn-p256" is that of a software signer or a device. */
export type EndorsementKeyKind = "bn-p256" | "p256" | "rsa2048";

export interface EndorsementKey {
  /** Its TPM 2.0 public area (TPMT_PUBLIC). */
  bytes: Uint8Array;
  kind: EndorsementKeyKind;
  /** The SHA-256 of `bytes`, in hex: the key's name in a TPM, without the leading 000b. */
  fingerprint: string;
}

const VERSION_BYTES = 1;
const NONCE_END = VERSION_BYTES + JOIN_NONCE_BYTES;
/** In the public area of an elliptic endorsement key: the low byte of its TPM_ECC_CURVE. */
const CURVE_OFFSET = 51;
const TPM_ECC_NIST_P256 = 0x03;

/** @internal Validates a hello, and gives copies of its two public areas. */
export function readHello(workspace: DaaWorkspace, hello: Uint8Array) {
  const bytes = workspace.call([], (core) => {
    const span = workspace.reserveWords(2);
    const result = core.anonattest_daa_hello_read(span, workspace.putSpan(hello));
    check(result, "hello", hello, { kind: "joinHello" });
    return workspace.takeSpan(span);
  });
  const ellipticKind = bytes[CURVE_OFFSET] === TPM_ECC_NIST_P256 ? "p256" : "bn-p256";
  const kind: EndorsementKeyKind = hello.length === RSA_HELLO_BYTES ? "rsa2048" : ellipticKind;
  return { bytes, kind, signingKey: hello.slice(VERSION_BYTES, VERSION_BYTES + KEY_AREA_BYTES) };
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
  const { bytes, kind } = await withWorkspace({}, (workspace) => readHello(workspace, copy));
  return { bytes, kind, fingerprint: await fingerprintOf(bytes) };
}

/** @internal In hex: the nonce of a challenge or a response, which names its join. */
export function joinIdOf(message: Uint8Array): string {
  return toHex(message.subarray(VERSION_BYTES, NONCE_END));
}

/** @internal A copy of a response, and views of what precedes its tag and of its proof. */
export function toResponse(value: unknown) {
  const response = toBytes(value, "response").slice();
  if (response.length !== RESPONSE_BYTES) {
    throw misfitError("join-size", "response", response, { kind: "joinResponse", scheme: "daa" });
  }
  const untagged = response.subarray(0, NONCE_END + REQUEST_BYTES);
  return { response, untagged, proof: untagged.subarray(NONCE_END + POINT_BYTES) };
}

/** @internal A copy of a credential that has its proof, as the end of a join needs. */
export function toIssued(value: unknown): Uint8Array {
  const input = "credential";
  const credential = toBytes(value, input);
  if (credential.length === ISSUED_BYTES) return copyOf(credential);
  if (credential.length !== CREDENTIAL_BYTES)
    throw misfitError("key-size", input, credential, { scheme: "daa" });
  throw new AnonattestError("key-size", {
    input,
    explanation: "the credential lacks the issuer's proof",
    hint: "append the 64 bytes that Xaptum's ecdaa calls the credential signature",
  });
}
