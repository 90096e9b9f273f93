/* The schemes for which this image can be provisioned. The build defines each FIRMWARE_HAS_ as 0 or
 * 1, and the linker drops what only the others call. */
#ifndef FIRMWARE_SCHEMES_H
#define FIRMWARE_SCHEMES_H

#include "common.h"

/* An image has one curve. To it, a record of the other is of a scheme that it lacks. */
#define SCHEME_EPID ANONATTEST_PER_CURVE(SCHEME_EPID_FP256BN, SCHEME_EPID_BLS12_381)
#define SCHEME_DAA ANONATTEST_PER_CURVE(SCHEME_DAA_FP256BN, SCHEME_DAA_BLS12_381)
#define SCHEME_DAA_SIGNER                                                                          \
  ANONATTEST_PER_CURVE(SCHEME_DAA_SIGNER_FP256BN, SCHEME_DAA_SIGNER_BLS12_381)

/* Sets of schemes. */
enum {
  FOR_EPID = 1 << SCHEME_EPID,
  FOR_DAA_MEMBER = 1 << SCHEME_DAA,
  FOR_DAA_SIGNER = 1 << SCHEME_DAA_SIGNER,
  FOR_DAA = FOR_DAA_MEMBER | FOR_DAA_SIGNER,
  IMAGE_SCHEMES = FIRMWARE_HAS_EPID * FOR_EPID | FIRMWARE_HAS_DAA * FOR_DAA_MEMBER |
                  FIRMWARE_HAS_DAA_SIGNER * FOR_DAA_SIGNER
};

/* A macro, so that for a set that the image lacks it is false at compile time. */
#define SCHEME_IS(scheme, set)                                                                     \
  ((IMAGE_SCHEMES & (set)) != 0 && (scheme) < 8 && ((IMAGE_SCHEMES & (set)) >> (scheme) & 1) != 0)

#endif
