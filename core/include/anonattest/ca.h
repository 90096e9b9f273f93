/* The issuing CA and the files that it signs: a header, a body, and ECDSA on P-256 with SHA-256.
 * One CA serves both curves. A bare file of BLS12-381 has its header already, and a mark follows
 * it. */
#ifndef ANONATTEST_CA_H
#define ANONATTEST_CA_H

#include "anonattest/common.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANONATTEST_CA_SECRET_BYTES 32
#define ANONATTEST_CA_CERTIFICATE_BYTES 324
#define ANONATTEST_SIGNED_FILE_OVERHEAD 68

/* The type field of a signed file. */
typedef enum {
  ANONATTEST_FILE_GROUP = 0x0C,
  ANONATTEST_FILE_PRIV_RL = 0x0D,
  ANONATTEST_FILE_SIG_RL = 0x0E,
  ANONATTEST_FILE_GROUP_RL = 0x0F,
  ANONATTEST_FILE_CA_CERTIFICATE = 0x11
} anonattest_file_type;

/* Draws the secret key of a new CA. */
anonattest_result anonattest_ca_create(uint8_t secret[ANONATTEST_CA_SECRET_BYTES],
                                       const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Writes the self-signed certificate of a secret key. */
anonattest_result anonattest_ca_certify(uint8_t certificate[ANONATTEST_CA_CERTIFICATE_BYTES],
                                        const uint8_t secret[ANONATTEST_CA_SECRET_BYTES],
                                        const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Whether this is a certificate for a point of P-256. */
anonattest_result anonattest_ca_check(anonattest_bytes certificate);

/* Wraps a bare file. `file` receives body.size + ANONATTEST_SIGNED_FILE_OVERHEAD bytes. */
anonattest_result anonattest_ca_sign(uint8_t *file, anonattest_file_type type,
                                     anonattest_bytes body,
                                     const uint8_t secret[ANONATTEST_CA_SECRET_BYTES],
                                     const uint8_t entropy[ANONATTEST_ENTROPY_BYTES]);

/* Points `body` at the contents of `file`, without examining them.
 * With a certificate in `ca` (optional), the file must be signed by it. Without, it may be signed
 * or bare, and nothing is authenticated. The certificate is the trust anchor: its own signature is
 * not checked. */
anonattest_result anonattest_file_open(anonattest_bytes *body, anonattest_file_type type,
                                       anonattest_bytes file, const anonattest_bytes *ca);

#ifdef __cplusplus
}
#endif

#endif
