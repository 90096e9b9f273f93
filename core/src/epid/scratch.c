/* The verifier's optional scratch memory, which one list at a time has to itself. */
#include "epid/wire.h"

typedef struct {
  bulk_space b, k; /* of a signature's B and K. A scan of keys takes the first */
  nonrevoked_proof proofs[BULK_BATCH];
} scratch_space;

size_t anonattest_epid_scratch_size(void) {
  return sizeof(scratch_space);
}
