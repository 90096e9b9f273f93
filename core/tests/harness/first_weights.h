#ifndef FIRST_WEIGHTS_H
#define FIRST_WEIGHTS_H

#include "anonattest/daa/verifier.h"

/* The two weights of a batch's first signature, as scalars. No verdict shows them, so DAA's probe
 * lends them to the tests. */
void first_weights(uint8_t bytes[64], const anonattest_daa_verifier *verifier,
                   const anonattest_daa_claim *claims, size_t count, const uint8_t *entropy);

#endif
