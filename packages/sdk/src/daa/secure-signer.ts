/** All that passes between a host and the holder of its key. It is plain bytes, to suit a wire. */

import type { Curve } from "../curves.js";

/** What a signature is about. An empty nonce or basename is none. */
export interface SignerMessage {
  readonly payload: Uint8Array;
  readonly nonce: Uint8Array;
  readonly basename: Uint8Array;
  /** Whether the payload is signed without the envelope. */
  readonly raw: boolean;
}

export interface RespondRequest {
  /** X and Y: 258 bytes, or 204 on BLS12-381. */
  readonly groupKey: Uint8Array;
  /** The same with the issuer's proof, which the host has checked: 354 bytes, or 300. */
  readonly group: Uint8Array;
  readonly challenge: Uint8Array;
}

export interface AcceptRequest {
  readonly groupKey: Uint8Array;
  /** With its proof: 324 bytes, or 268 on BLS12-381. */
  readonly credential: Uint8Array;
}

export interface ProveRequest {
  /** The 32-byte factor that hides the credential. It is secret, and wiped after the call. */
  readonly blinding: Uint8Array;
  /** The credential times `blinding`, for a signer that keeps none: R, S, T and W. */
  readonly randomized: Uint8Array;
  readonly groupId: Uint8Array;
  readonly message: SignerMessage;
}

/**
 * The part of a member that holds the key: a TPM, a device or software. It reads the fields that it
 * needs and changes none. A host makes one call at a time, and checks each answer.
 */
export interface SecureSigner {
  /** If the signer says which curve it is on, a host of another refuses it at once. */
  readonly curve?: Curve | undefined;
  /** The join's first message, which names the signing key and the endorsement key. */
  hello(): Promise<Uint8Array>;
  /** The answer to the issuer's challenge. */
  respond(request: RespondRequest): Promise<Uint8Array>;
  /** Called at the end of a join, and again each time that a joined host is loaded. */
  accept?(request: AcceptRequest): Promise<void>;
  /** The signer's share of a signature: c, s and n, and under a basename K. */
  prove(request: ProveRequest): Promise<Uint8Array>;
}
