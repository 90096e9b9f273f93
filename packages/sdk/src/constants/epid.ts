/** Constants of core/include/anonattest, without their prefixes. A test compares the two. */

import { perCurve } from "../curves.js";

export const SIGNED_FILE_OVERHEAD = 68;
export const GID_BYTES = 16;
export const JOIN_SECRET_BYTES = 32;
export const JOIN_NONCE_BYTES = 32;

export const SIZES = perCurve({
  FILE_HEADER_BYTES: [0, 12],
  POINT_BYTES: [64, 48],
  GROUP_BYTES: [272, 220],
  ISSUER_KEY_BYTES: [48, 60],
  PLAIN_REQUEST_BYTES: [128, 124],
  CREDENTIAL_BYTES: [112, 108],
  KEY_BYTES: [144, 140],
  MEMBER_PRECOMPUTATION_BYTES: [1536, 2316],
});

// FP256BN only.
export const SPLIT_REQUEST_BYTES = 196;
export const COMPRESSED_KEY_BYTES = 80;
export const VERIFIER_PRECOMPUTATION_BYTES = 1552;

export const HASHES = { sha256: 0, sha384: 1, sha512: 2, "sha512-256": 3 } as const;
export const FILE_TYPES = { group: 0x0c, privRl: 0x0d, sigRl: 0x0e, groupRl: 0x0f } as const;

export type Hash = keyof typeof HASHES;
