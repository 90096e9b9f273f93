/* EPID on the curve FP256BN, as one translation unit. Only the public API leaves it. */
/* clang-format off */
#define SCHEME_LETTERS 'E', 'P'
#define HAS_SPLIT_KEYS true
#define LAST_GROUP_HASH SHA2_LAST_ALGORITHM
#include "curve/fp256bn/arithmetic.c"

#include "curve/fp256bn/epid_hash_to_g1.c"
#include "curve/fp256bn/hash_to_g1.c"
#include "epid/types.h"
#include "lists/lists.c"

#include "curve/fp256bn/header.c"
#include "curve/fp256bn/epid_transcript.c"
#include "epid/layouts/layouts.c"
#include "curve/fp256bn/epid_keys.c"
#include "curve/fp256bn/epid_points.c"
#include "curve/fp256bn/epid_files.c"

#include "epid/epid.c"
#include "curve/fp256bn/epid_intel.c"
