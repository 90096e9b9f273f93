/** All that an agent needs of whatever holds a member's key. */

import type { Curve, SchemeName } from "@anonattest/api";

/** What the agent has pinned and checked, and what it stores for the signer. */
export interface SignerContext {
  readonly scheme: SchemeName;
  /** An agent always gives it. Without it, the curve is FP256BN. */
  readonly curve?: Curve | undefined;
  /** Signed by `ca`. */
  readonly group: Uint8Array;
  /** In hex. */
  readonly groupId: string;
  readonly ca: Uint8Array;
  /** The allow-list. */
  readonly basenames: readonly Uint8Array[];
  /** What the signer last gave the agent to store. The agent wipes it. */
  readonly saved?: Uint8Array | undefined;
}

export interface JoinMessage {
  /** A hello is answered with a challenge, and a request with a credential. */
  readonly kind: "hello" | "request";
  readonly message: Uint8Array;
}

/** The agent has checked every field. */
export interface SignRequest {
  readonly message: Uint8Array;
  /** DAA: that of the envelope. */
  readonly nonce?: Uint8Array | undefined;
  readonly basename: Uint8Array | undefined;
  /** EPID: the signed list to sign against. */
  readonly sigRl: { readonly file: Uint8Array; readonly version: number } | undefined;
}

export interface LoadedKey {
  /** Rejects with the `code` "revoked-signature" if the key is on the SigRL. */
  sign(request: SignRequest): Promise<Uint8Array>;
  wipe?(): void;
}

/** An agent makes one call at a time. `finish` and `adopt` give the next `saved`, if any. */
export interface Signer {
  /** It is stored, so that a state never meets another kind of signer. */
  readonly kind: string;
  /** `nonce` comes from the token, if there is one. A repeat must keep the secret of the first. */
  begin(
    context: SignerContext,
    nonce: Uint8Array | undefined,
  ): Promise<JoinMessage & { readonly saved?: Uint8Array }>;
  /** For a signer that begins with a hello. */
  respond?(context: SignerContext, challenge: Uint8Array): Promise<Uint8Array>;
  finish(context: SignerContext, credential: Uint8Array): Promise<Uint8Array | undefined>;
  /** Takes a member key file in place of a join. */
  adopt?(context: SignerContext, key: Uint8Array): Promise<Uint8Array | undefined>;
  /** Whether it can sign in this group with nothing saved. */
  isMember?(context: SignerContext): Promise<boolean>;
  load(context: SignerContext): Promise<LoadedKey>;
}
