/* The probe of ECC-DAA. On BLS12-381 it has only the sums. */
#include "../probe.h"

#include "../../harness/pretend_fault.h"

/* The unit gets an accelerator in name only, which computes correctly but reports a fault if told.
 * The argument tells field.h's definitions, "(void)", from the calls, "()". */
bool fault_is_pending;
#define field_has_failed(argument) HAS_FAILED_##argument
#define HAS_FAILED_void never_fails(void)
#define HAS_FAILED_ fault_is_pending
#define field_release(argument) RELEASE_##argument
#define RELEASE_void releases_nothing(void)
#define RELEASE_ (fault_is_pending = false)

#ifdef ANONATTEST_BLS12_381
#include "daa_bls12_381.c"
#else
#include "daa_fp256bn.c"
#endif

#include "../../harness/first_weights.h"

void first_weights(uint8_t bytes[2 * FP_BYTES], const anonattest_daa_verifier *verifier,
                   const anonattest_daa_claim *claims, size_t count, const uint8_t *entropy) {
  random_stream stream;
  weights by;
  weights_stream(&stream, &(const batch){verifier, claims, .count = count}, entropy);
  weights_random(&by, &stream);
  fp_encode(write_fp(bytes, &by.a), &by.b);
}

#include "../operands.c"

#include "sums.c"
#ifdef ANONATTEST_BLS12_381
#define PART_OPERATIONS(X)
#define PROTOCOL_OPERATIONS(X)
#else
#include "../outcomes.c"

#include "parts.c"
#include "protocol.c"
#endif

static const operation OPERATIONS[] = {SUM_OPERATIONS(ENTRY) PART_OPERATIONS(ENTRY)
                                           PROTOCOL_OPERATIONS(ENTRY)};

#include "../dispatch.c"
