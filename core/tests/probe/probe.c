/* The probe of either curve's arithmetic, and of EPID on FP256BN. */
#include "probe.h"

#ifdef ANONATTEST_BLS12_381
#include "bls12_381.c"
#else
#include "fp256bn.c"
#endif

#include "operands.c"

#include "arithmetic.c"
#ifdef ANONATTEST_BLS12_381
#include "only_bls12_381.c"
#define PROTOCOL_OPERATIONS(X)
#else
#include "only_fp256bn.c"
#include "outcomes.c"
#include "protocol.c"
#endif

#define TYPED_ENTRY(type, name) {#name, run_##name},
/* clang-format off */
static const operation OPERATIONS[] = {
    UNARY_OPERATIONS(TYPED_ENTRY) BINARY_OPERATIONS(TYPED_ENTRY) ARITHMETIC_OPERATIONS(ENTRY)
    CURVE_OPERATIONS(ENTRY) PROTOCOL_OPERATIONS(ENTRY)};
/* clang-format on */

#include "dispatch.c"
