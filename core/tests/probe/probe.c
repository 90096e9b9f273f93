/* The probe of the arithmetic, and of EPID. */
#include "probe.h"

#include "fp256bn.c"

#include "operands.c"
#include "outcomes.c"

#include "arithmetic.c"
#include "protocol.c"

#define TYPED_ENTRY(type, name) {#name, run_##name},
static const operation OPERATIONS[] = {UNARY_OPERATIONS(TYPED_ENTRY) BINARY_OPERATIONS(TYPED_ENTRY)
                                           ARITHMETIC_OPERATIONS(ENTRY) PROTOCOL_OPERATIONS(ENTRY)};

#include "dispatch.c"
