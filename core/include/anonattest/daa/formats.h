/* What the roles of ECC-DAA exchange. On FP256BN, keys, credentials and signatures have the bytes
 * of Xaptum's ecdaa, and each format of our own begins with its version, 1. On BLS12-381 all are
 * ours, and begin with a header: see docs/bls12-381-formats.md. */
#ifndef ANONATTEST_DAA_FORMATS_H
#define ANONATTEST_DAA_FORMATS_H

#include "anonattest/common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANONATTEST_DAA_SCALAR_BYTES 32
#define ANONATTEST_DAA_POINT_BYTES ANONATTEST_PER_CURVE(65, 48)
#define ANONATTEST_DAA_GROUP_ID_BYTES 32                              /* SHA-256 of the group key */
#define ANONATTEST_DAA_GROUP_KEY_BYTES ANONATTEST_PER_CURVE(258, 204) /* X, Y */
#define ANONATTEST_DAA_ISSUER_PUBLIC_BYTES                                                         \
  ANONATTEST_PER_CURVE(354, 300) /* X, Y, and the proof c, sx, sy */
#define ANONATTEST_DAA_ISSUER_KEY_BYTES ANONATTEST_PER_CURVE(64, 76)   /* x, y */
#define ANONATTEST_DAA_REQUEST_BYTES ANONATTEST_PER_CURVE(161, 156)    /* Q, c, s, n */
#define ANONATTEST_DAA_CREDENTIAL_BYTES ANONATTEST_PER_CURVE(260, 204) /* A, B, C, D */
#define ANONATTEST_DAA_ISSUED_BYTES                                                                \
  ANONATTEST_PER_CURVE(324, 268) /* a credential, and its proof c, s */

/* With a basename, these two are followed by the pseudonym K. */
#define ANONATTEST_DAA_PROOF_BYTES 96                                 /* c, s, n */
#define ANONATTEST_DAA_SIGNATURE_BYTES ANONATTEST_PER_CURVE(356, 300) /* c, s, R, S, T, W, n */

/* The join's three messages. On FP256BN, keys in them are TPM 2.0 public areas:
 *
 *   hello      1, the signing key (90), the endorsement key (122, or 314 for RSA)
 *   challenge  1, nonce (32), blob (68), secret (68, or 256 for RSA): see TPM2_ActivateCredential
 *   response   1, nonce (32), request (161), tag (32) */
#define ANONATTEST_DAA_KEY_AREA_BYTES ANONATTEST_PER_CURVE(90, 48)
#define ANONATTEST_DAA_JOIN_NONCE_BYTES 32
#define ANONATTEST_DAA_BLOB_BYTES 68
#define ANONATTEST_DAA_HELLO_BYTES ANONATTEST_PER_CURVE(213, 120)
#define ANONATTEST_DAA_RSA_HELLO_BYTES 405
#define ANONATTEST_DAA_CHALLENGE_BYTES ANONATTEST_PER_CURVE(169, 160)
#define ANONATTEST_DAA_RSA_CHALLENGE_BYTES 357
#define ANONATTEST_DAA_RESPONSE_BYTES ANONATTEST_PER_CURVE(226, 232)

#define ANONATTEST_DAA_MAX_NONCE_BYTES 65535

/* What a signature is about. Use a designated initialiser. On FP256BN the bytes signed are the
 * envelope
 *   "DAA-MSG" || group id || size of the nonce (2 bytes) || nonce || payload,
 * which ties a signature to its group, its basename and its verifier. On BLS12-381 the challenge
 * itself does that, for a raw message too. */
typedef struct {
  anonattest_bytes payload;
  anonattest_bytes nonce;    /* the verifier's; may be empty */
  anonattest_bytes basename; /* empty for a signature that nobody can link */
  bool raw;                  /* sign the payload alone, as other libraries do. It takes no nonce */
} anonattest_daa_message;

/* The size of a signature on this message. */
static inline size_t anonattest_daa_signature_size(const anonattest_daa_message *message) {
  return ANONATTEST_DAA_SIGNATURE_BYTES +
         (message->basename.size > 0 ? ANONATTEST_DAA_POINT_BYTES : 0);
}

/* The point J of which a pseudonym is a multiple, and the counter at which hashing stopped.
 * `counter` is optional. The basename is not empty. */
anonattest_result anonattest_daa_hash_basename(uint8_t base[ANONATTEST_DAA_POINT_BYTES],
                                               uint32_t *counter, anonattest_bytes basename);

#ifdef __cplusplus
}
#endif

#endif
