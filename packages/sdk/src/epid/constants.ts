/** Constants of core/include/anonattest, without their prefixes. A test compares the two. */

export const SIGNED_FILE_OVERHEAD = 68;
export const GID_BYTES = 16;
export const POINT_BYTES = 64;
export const GROUP_BYTES = 272;
export const ISSUER_KEY_BYTES = 48;
export const JOIN_SECRET_BYTES = 32;
export const JOIN_NONCE_BYTES = 32;
export const PLAIN_REQUEST_BYTES = 128;
export const SPLIT_REQUEST_BYTES = 196;
export const CREDENTIAL_BYTES = 112;
export const KEY_BYTES = 144;
export const COMPRESSED_KEY_BYTES = 80;
export const MEMBER_PRECOMPUTATION_BYTES = 1536;
export const VERIFIER_PRECOMPUTATION_BYTES = 1552;

export const HASHES = { sha256: 0, sha384: 1, sha512: 2, "sha512-256": 3 } as const;
export const FILE_TYPES = { group: 0x0c, privRl: 0x0d, sigRl: 0x0e, groupRl: 0x0f } as const;
