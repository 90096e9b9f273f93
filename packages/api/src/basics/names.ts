/** What curves, hashes, lists and files are called. */

/** The first is the default. */
export const CURVES = ["fp256bn", "bls12-381"] as const;

export type Curve = (typeof CURVES)[number];

export const HASHES = ["sha256", "sha384", "sha512", "sha512-256"] as const;
/** The name of each file of a group, which are those that Intel's tools expect. */
export const FILE_NAMES = {
  ca: "cacert.bin",
  publicKey: "pubkey.bin",
  privRl: "privrl.bin",
  sigRl: "sigrl.bin",
  groupRl: "grprl.bin",
  verifierRl: "verifierrl.bin",
} as const;

export const CURVE_NAMES: Record<Curve, string> = { fp256bn: "FP256BN", "bls12-381": "BLS12-381" };

export const LIST_NAMES = {
  privRl: "PrivRL",
  sigRl: "SigRL",
  groupRl: "GroupRL",
  verifierRl: "VerifierRL",
} as const;

export const LIST_KINDS = ["privRl", "sigRl", "groupRl", "verifierRl"] as const;
