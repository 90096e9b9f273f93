import type { BytesOrText } from "./body.js";
import type { ProvisionOptions, SignOptions } from "./types.js";

export interface DaaProvisionOptions
  extends Pick<ProvisionOptions, "basenames" | "eraseKey" | "seed"> {
  /** For a whole member: with the issuer's proof, and signed by `ca`. */
  group: Uint8Array;
  /** Required for a whole member, and refused for a signer, whose host checks the group. */
  ca?: Uint8Array | undefined;
  /** Makes it the secure signer alone, for a host that holds the credential. */
  signerOnly?: boolean | undefined;
  /** Up to 255 bytes, from which the key is derived. Required unless there is a `key`. */
  issuerName?: BytesOrText | undefined;
  /** Each gives another key. The default is 0. */
  counter?: number | undefined;
  /** Allows messages without the envelope. */
  allowRaw?: boolean | undefined;
  /** A factory-made key, in place of a join: a member's key file, or a bare key with `credential`. */
  key?: Uint8Array | undefined;
  credential?: Uint8Array | undefined;
  /**
   * With `eraseKey`, keeps the DAAseed, so that the same name and counter give the same key. Only
   * the group, the name and the counter may then change.
   */
  keepSeed?: boolean | undefined;
}

export interface DaaSignOptions extends SignOptions {
  /** The verifier's. */
  nonce?: BytesOrText | undefined;
  /** Signs the message without the envelope, if the device's policy allows that. */
  raw?: boolean | undefined;
}

/** An `Issuer` of the SDK is one. */
export interface DaaIssuer {
  challenge(hello: Uint8Array): Promise<Uint8Array>;
  issueCredential(response: Uint8Array): Promise<Uint8Array>;
}

/** What a device needs of the SDK's request. An empty nonce or basename is none. */
export interface ProveRequest {
  readonly blinding: Uint8Array;
  readonly message: {
    readonly payload: Uint8Array;
    readonly nonce: Uint8Array;
    readonly basename: Uint8Array;
    readonly raw: boolean;
  };
}

/** Ticks, for a 64-byte message. A signer alone times its share, and cannot verify. */
export interface DaaBenchmark {
  sign: number;
  signWithBasename: number;
  verify?: number;
}
