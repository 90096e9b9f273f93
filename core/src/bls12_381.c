/* EPID on the curve BLS12-381, as one translation unit. Only the public API leaves it. */
/* clang-format off */
#define SCHEME_NAME "EPID"
#define SCHEME_LETTERS 'E', 'P'
#define HAS_SPLIT_KEYS false
#define LAST_GROUP_HASH ANONATTEST_SHA256
#include "curve/bls12_381/arithmetic.c"

#include "epid/types.h"
#include "lists/lists.c"

#include "curve/bls12_381/header.c"
#include "curve/bls12_381/epid_transcript.c"
#include "epid/layouts/layouts.c"
#include "curve/bls12_381/epid_keys.c"
#include "curve/bls12_381/epid_points.c"
#include "curve/bls12_381/epid_files.c"

#include "epid/epid.c"
