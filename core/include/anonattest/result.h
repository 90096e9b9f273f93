/* What every function of the library returns. Numbers never change their meaning. */
#ifndef ANONATTEST_RESULT_H
#define ANONATTEST_RESULT_H

/* The coarse outcome. 0 to 8 are also the exit codes of the command line. */
typedef enum {
  ANONATTEST_STATUS_VALID = 0,
  ANONATTEST_STATUS_INVALID = 1,
  ANONATTEST_STATUS_REVOKED_GROUP = 2,
  ANONATTEST_STATUS_REVOKED_KEY = 3,
  ANONATTEST_STATUS_REVOKED_SIGNATURE = 4,
  ANONATTEST_STATUS_REVOKED_PSEUDONYM = 5,
  ANONATTEST_STATUS_LIST_MISMATCH = 6,
  ANONATTEST_STATUS_UNTRUSTED = 7,
  ANONATTEST_STATUS_MALFORMED = 8,
  ANONATTEST_STATUS_REFUSED = 9 /* the call was at fault, not the data */
} anonattest_status;

/* The check that failed. The upper byte is the status. */
typedef enum {
  ANONATTEST_OK = 0x000,

  ANONATTEST_SIGNATURE_ENCODING = 0x101,  /* a point is outside G1, or a value out of range */
  ANONATTEST_SIGNATURE_IDENTITY = 0x102,  /* B, K or T is the identity */
  ANONATTEST_BASENAME_MISMATCH = 0x103,   /* B is not the hash of the verifier's basename */
  ANONATTEST_CHALLENGE_MISMATCH = 0x104,  /* another message or group, or a forgery */
  ANONATTEST_JOIN_ENCODING = 0x105,       /* F, c or s does not decode, or F is the identity */
  ANONATTEST_JOIN_BASE = 0x106,           /* a split request names the wrong base */
  ANONATTEST_JOIN_PROOF = 0x107,          /* another nonce or group, or a forgery */
  ANONATTEST_KEY_OTHER_GROUP = 0x108,     /* the key or credential has another group id */
  ANONATTEST_KEY_INVALID = 0x109,         /* the key does not satisfy the group's equation */
  ANONATTEST_CREDENTIAL_MISMATCH = 0x10A, /* DAA: this group's issuer did not make the credential */
  ANONATTEST_JOIN_SEALED = 0x10B,  /* the challenge is for another endorsement key or signing key */
  ANONATTEST_JOIN_NONCE = 0x10C,   /* the response is to no outstanding challenge */
  ANONATTEST_JOIN_TAG = 0x10D,     /* the response is not from the holder of the endorsement key */
  ANONATTEST_SIGNER_PROOF = 0x10E, /* a signer's proof does not hold for the host's credential */

  ANONATTEST_GROUP_LISTED = 0x201,
  ANONATTEST_KEY_LISTED = 0x301,
  ANONATTEST_PROOF_FAILED = 0x401,  /* a non-revoked proof does not decode or does not hold */
  ANONATTEST_MEMBER_LISTED = 0x402, /* the signer found itself on the SigRL */
  ANONATTEST_PSEUDONYM_LISTED = 0x501,

  ANONATTEST_LIST_OTHER_GROUP = 0x601,
  ANONATTEST_LIST_NEEDS_BASENAME = 0x602,
  ANONATTEST_LIST_OTHER_BASENAME = 0x603,
  ANONATTEST_SIG_RL_VERSION = 0x604, /* signer and verifier hold different versions */
  ANONATTEST_SIG_RL_COUNT = 0x605,   /* the same version, but not one proof for each entry */
  ANONATTEST_LIST_OLDER = 0x606,     /* an update to a lower version */
  ANONATTEST_LIST_CONFLICT = 0x607,  /* an update to other entries under the same version */

  ANONATTEST_CA_SIGNATURE = 0x701, /* the CA did not sign this file */

  ANONATTEST_FILE_SIZE = 0x801,      /* no file of this type has that size */
  ANONATTEST_FILE_HEADER = 0x802,    /* not version 2.0, or another type of file */
  ANONATTEST_FILE_UNSIGNED = 0x803,  /* a bare file, although a CA was given */
  ANONATTEST_CA_CERTIFICATE = 0x804, /* not a certificate for a point of P-256 */
  ANONATTEST_GROUP_SCHEMA = 0x805,
  ANONATTEST_GROUP_HASH = 0x806,     /* the group id names an unknown or omitted hash */
  ANONATTEST_GROUP_POINT = 0x807,    /* h1, h2 or w does not decode, or is the identity */
  ANONATTEST_GROUP_SUBGROUP = 0x808, /* w is on the twist but outside G2 */
  ANONATTEST_LIST_COUNT = 0x809,     /* the count disagrees with the size */
  ANONATTEST_LIST_ENTRY = 0x80A,     /* an entry does not decode, or holds the identity */
  ANONATTEST_SIGNATURE_SIZE = 0x80B, /* neither a plain nor a split signature has that size */
  ANONATTEST_KEY_SIZE = 0x80C,
  ANONATTEST_KEY_ENCODING = 0x80D, /* a part of a secret key or credential does not decode */
  ANONATTEST_JOIN_SIZE = 0x80E,
  ANONATTEST_PRECOMPUTATION = 0x80F,  /* stored pairing values do not decode */
  ANONATTEST_SIGNATURE_FIELD = 0x810, /* DAA: a point or scalar does not decode */
  ANONATTEST_GROUP_PROOF = 0x811,     /* the proof in an issuer's public key does not hold */
  ANONATTEST_FORMAT_VERSION = 0x812,  /* a format of our own, from a later release */
  ANONATTEST_ENDORSEMENT_KEY = 0x813, /* not one of the three kinds, or not a valid key */
  ANONATTEST_SIGNING_KEY = 0x814,     /* a hello's key is not a DAA key that stays in its chip */
  ANONATTEST_FILE_CURVE = 0x815,      /* no header of BLS12-381, as in a file of FP256BN */

  ANONATTEST_BASENAME_RESERVED = 0x901,     /* the issuer could recognise its pseudonyms */
  ANONATTEST_PRESIGNATURE_SPENT = 0x902,    /* used before, or wiped */
  ANONATTEST_PRESIGNATURE_MISMATCH = 0x903, /* made for another key or basename */
  ANONATTEST_ENTROPY = 0x904,               /* missing, or one byte repeated */
  ANONATTEST_MEMORY = 0x905,                /* too small or misaligned */
  ANONATTEST_ARGUMENT = 0x906, /* an object is not loaded, or belongs to another group or key */
  ANONATTEST_ACCELERATOR_FAULT = 0x907, /* it reported an error, or did not finish */
  ANONATTEST_GROUP_UNPROVEN = 0x908,    /* a join needs the issuer's public key with its proof */
  ANONATTEST_MESSAGE_NONCE = 0x909,     /* too long, or given with a raw message */
  ANONATTEST_TEXT_RESERVED = 0x90A,     /* a join text that begins as an envelope does */
  ANONATTEST_KEY_KIND = 0x90B           /* a split key, on a curve that has none */
} anonattest_result;

static inline anonattest_status anonattest_status_of(anonattest_result result) {
  return (anonattest_status)((unsigned)result >> 8);
}

#endif
