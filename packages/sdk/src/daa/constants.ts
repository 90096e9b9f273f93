/** Constants of core/include/anonattest/daa, without their prefixes. A test compares the two. */

export const SCALAR_BYTES = 32;
export const POINT_BYTES = 65;
export const GROUP_ID_BYTES = 32;
export const GROUP_KEY_BYTES = 258;
export const ISSUER_PUBLIC_BYTES = 354;
export const ISSUER_KEY_BYTES = 64;
export const REQUEST_BYTES = 161;
export const CREDENTIAL_BYTES = 260;
export const ISSUED_BYTES = 324;
export const PROOF_BYTES = 96;
export const SIGNATURE_BYTES = 356;
export const KEY_AREA_BYTES = 90;
export const JOIN_NONCE_BYTES = 32;
export const BLOB_BYTES = 68;
export const HELLO_BYTES = 213;
export const RSA_HELLO_BYTES = 405;
export const CHALLENGE_BYTES = 169;
export const RSA_CHALLENGE_BYTES = 357;
export const RESPONSE_BYTES = 226;
export const MAX_NONCE_BYTES = 65535;
export const CONTAINER_OVERHEAD = 76;
export const PENDING_BYTES = 194;
export const SEED_BYTES = 32;
export const MEMBERSHIP_BYTES = 130;
export const MAC_KEY_BYTES = 32;
