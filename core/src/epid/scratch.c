/* The verifier's optional scratch memory, which one list at a time has to itself. */
#include "epid/wire.h"

/* Fewer multiples of one point do not repay a table. */
#define MIN_BULK_USES 12

/* One point's multiples, a batch at a time. */
typedef struct {
  g1_bulk bulk;
  fp scalars[BULK_BATCH];
  g1 multiples[BULK_BATCH];
} bulk_space;

typedef struct {
  bulk_space b, k; /* of a signature's B and K */
  nonrevoked_proof proofs[BULK_BATCH];
} scratch_space;

size_t anonattest_epid_scratch_size(void) {
  return sizeof(scratch_space);
}

INTERNAL anonattest_result scratch_check(const void *scratch, size_t size) {
  return scratch == NULL || memory_fits(scratch, size, sizeof(scratch_space)) ? ANONATTEST_OK
                                                                              : ANONATTEST_MEMORY;
}

/* The scratch memory, if there is some and so many entries are worth it. */
INTERNAL scratch_space *scratch_for(scratch_space *scratch, uint32_t entries) {
  return entries >= MIN_BULK_USES ? scratch : NULL;
}
