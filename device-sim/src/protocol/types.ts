import type { BytesOrText } from "./body.js";
import type { LISTS, OUTCOMES, STATUSES } from "./constants.js";

export interface ProvisionOptions {
  ca: Uint8Array;
  /** Signed by that CA. */
  group: Uint8Array;
  /** Those that it may sign under. The default is none: only random bases. */
  basenames?: readonly BytesOrText[] | "any" | undefined;
  /** The lowest SigRL version to accept. Above 0, the device signs only once it has a list. */
  floor?: number | undefined;
  /** A factory-made key, in place of a join. */
  key?: Uint8Array | undefined;
  /** The key's, from the SDK's `exportPrecomputation`. It spares the device four pairings. */
  precomputation?: Uint8Array | undefined;
  /** Allows other terms to erase the device's key. Without it, they are refused. */
  eraseKey?: boolean | undefined;
  /** 32 secret bytes, never used before. The default comes from the system's generator. */
  seed?: Uint8Array | undefined;
}

/** "erased" means stored, and the former key erased. A repeat after damage gives "unchanged". */
export type ProvisionOutcome = (typeof OUTCOMES)[number] | "unknown";

export interface JoinRequest {
  nonce: Uint8Array;
  request: Uint8Array;
}

export interface SignOptions {
  /** Signatures under one basename can be linked to each other. Without one, none can. */
  basename?: BytesOrText | undefined;
}

export interface Timed {
  /** The library's work alone, in the identity's `tickUnit`. */
  ticks: number;
}

export interface Signed extends Timed {
  signature: Uint8Array;
  /** Whether it used up the presignature. */
  presigned: boolean;
}

export interface VerifyOptions extends SignOptions {
  group: Uint8Array;
  signature: Uint8Array;
  message: BytesOrText;
  ca?: Uint8Array | undefined;
  privRl?: Uint8Array | undefined;
  sigRl?: Uint8Array | undefined;
  groupRl?: Uint8Array | undefined;
  verifierRl?: Uint8Array | undefined;
}

export interface DeviceVerdict extends Timed {
  /** Accept the signature only if this is "valid". */
  status: Exclude<(typeof STATUSES)[number], "refused">;
  /** The library's code, which the SDK's `explainResult` puts into words. */
  result: number;
  checkedLists: (typeof LISTS)[number][];
  /** The index of the list entry that revoked the signature. */
  entry?: number;
  /** For people. Present if the signature is malformed because it is not of the device's curve. */
  explanation?: string;
}

/** Ticks, for a 64-byte message with a random base and no list. */
export interface Benchmark {
  sign: number;
  presign: number;
  /** To sign after presigning. */
  onlineSign: number;
  verify: number;
}
