/** Constants of core/include/anonattest/daa, without their prefixes. A test compares the two. */

import { perCurve } from "../curves.js";

export const GROUP_ID_BYTES = 32;
export const PROOF_BYTES = 96;
export const JOIN_NONCE_BYTES = 32;
export const BLOB_BYTES = 68;
export const MAX_NONCE_BYTES = 65535;
export const CONTAINER_OVERHEAD = 76;
export const MAC_KEY_BYTES = 32;

export const SIZES = perCurve({
  FILE_HEADER_BYTES: [0, 12],
  POINT_BYTES: [65, 48],
  GROUP_KEY_BYTES: [258, 204],
  ISSUER_PUBLIC_BYTES: [354, 300],
  ISSUER_KEY_BYTES: [64, 76],
  REQUEST_BYTES: [161, 156],
  CREDENTIAL_BYTES: [260, 204],
  ISSUED_BYTES: [324, 268],
  SIGNATURE_BYTES: [356, 300],
  KEY_AREA_BYTES: [90, 48],
  HELLO_BYTES: [213, 120],
  CHALLENGE_BYTES: [169, 160],
  RESPONSE_BYTES: [226, 232],
  PENDING_BYTES: [194, 188],
  MEMBERSHIP_BYTES: [130, 124],
});

// FP256BN only.
export const RSA_HELLO_BYTES = 405;
export const RSA_CHALLENGE_BYTES = 357;
