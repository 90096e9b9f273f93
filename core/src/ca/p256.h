/* What ca.c, the unit that holds P-256, offers to the other units. */
#ifndef ANONATTEST_CA_P256_H
#define ANONATTEST_CA_P256_H

#include "anonattest/ca.h"

#define CA_SIGNATURE_BYTES 64

/* Checks the signature with which a file ends. */
anonattest_result anonattest_ca_authenticate(anonattest_bytes file, anonattest_bytes certificate);

/* Signs the first `size` bytes of a file, and puts the signature after them. */
anonattest_result anonattest_ca_append_signature(uint8_t *file, size_t size, const uint8_t *secret,
                                                 const uint8_t *entropy);

/* A point is x, then y, in 32 big-endian bytes each. */
bool anonattest_p256_is_point(const uint8_t bytes[64]);

/* Diffie-Hellman: own = k G, and shared = k peer, for a secret k and a valid peer. */
void anonattest_p256_agree(uint8_t own[64], uint8_t shared[64], const uint8_t k[32],
                           const uint8_t peer[64]);

#endif
