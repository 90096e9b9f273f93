/** From what callers pass to an `anonattest_daa_message`. */

import { MAX_NONCE_BYTES, SIZES } from "../constants/daa.js";
import type { Curve } from "../curves.js";
import { AnonattestError } from "../errors.js";
import { type BytesOrText, checkOptions, textToBytes, toFlag, viewOfText } from "../inputs.js";
import type { Address } from "../runtime/workspace.js";
import type { DaaWorkspace } from "./core.js";
import type { SignerMessage } from "./secure-signer.js";

export interface SignOptions {
  /** Signatures under one basename can be linked to each other. Without one, or if it is empty, none can. */
  basename?: BytesOrText | undefined;
  /** The verifier's, which shows that the signature is fresh. It is empty if absent. */
  nonce?: BytesOrText | undefined;
  /** Signs the message without the envelope, as Xaptum's ecdaa does. It takes no nonce. */
  raw?: boolean | undefined;
}

const EMPTY = new Uint8Array(0);

/** @internal */
export function toBasename(value: unknown): Uint8Array {
  return value === undefined ? EMPTY : textToBytes(value, "basename");
}

/** @internal Refuses a nonce that would go unchecked. */
export function toNonce(value: unknown, raw: boolean): Uint8Array {
  const nonce = value === undefined ? EMPTY : viewOfText(value, "nonce");
  if (nonce.length <= (raw ? 0 : MAX_NONCE_BYTES)) return nonce;
  const explanation = raw
    ? "a raw message has no envelope, and so no place for a nonce"
    : `the nonce is larger than the limit of ${MAX_NONCE_BYTES} bytes`;
  throw new AnonattestError("message-nonce", { input: "nonce", explanation });
}

/** @internal The bytes may be the caller's own. */
export function toMessage(message: unknown, options: SignOptions): SignerMessage {
  checkOptions(options, "sign", ["basename", "nonce", "raw"]);
  const raw = toFlag(options.raw, "raw");
  return {
    payload: textToBytes(message, "message"),
    nonce: toNonce(options.nonce, raw),
    basename: toBasename(options.basename),
    raw,
  };
}

/** @internal The bytes that follow a proof or a signature on this message. */
export function pseudonymSizeOf({ basename }: SignerMessage, curve: Curve): number {
  return basename.length > 0 ? SIZES[curve].POINT_BYTES : 0;
}

/** @internal The fields of the structure. `basenameAt` lets many messages share one copy. */
export function messageWords(
  workspace: DaaWorkspace,
  { payload, nonce, basename, raw }: SignerMessage,
  basenameAt = workspace.put(basename),
): number[] {
  return [
    workspace.put(payload),
    payload.length,
    workspace.put(nonce),
    nonce.length,
    basenameAt,
    basename.length,
    Number(raw),
  ];
}

/** @internal */
export function putMessage(workspace: DaaWorkspace, message: SignerMessage): Address {
  return workspace.putWords(...messageWords(workspace, message));
}
