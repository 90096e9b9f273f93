/* The arithmetic of BLS12-381: the curve's constants and specifics around the shared sources,
 * lowest layer first. Each scheme's translation unit begins with it. */
/* clang-format off */
#ifndef ANONATTEST_BLS12_381
#define ANONATTEST_BLS12_381
#endif
/* These are for the prime of FP256BN, which the same library also holds. */
#undef ANONATTEST_ACCELERATOR_ENGINE
#undef ANONATTEST_ACCELERATOR_PKA
#undef ANONATTEST_SPECIAL_REDUCTION
#include "config.h"

#include "curve/bls12_381/generated/integers.h"
#include "curve/groups.h"
#ifdef ANONATTEST_FIELD_SIMD128
#include "curve/bls12_381/generated/simd128.h"
#else
#include "curve/bls12_381/generated/word32_montgomery.h"
#endif

#include "curve/bls12_381/reduce.c"
#include "field/field.c"
#include "field/power_by_windows.c"

#include "curve/fq6.c"
#include "curve/fq12.c"
#include "curve/g1.c"
#include "curve/g2.c"
#include "curve/split.c"
#include "curve/lines.c"
#include "curve/cyclotomic.c"
#include "curve/bls12_381/twist.c"
#include "curve/bls12_381/pairing.c"
#include "curve/bls12_381/cofactor.c"
#include "curve/field_encoding.c"
#include "curve/bls12_381/encoding.c"
#include "curve/bls12_381/hash_to_curve.c"

#include "multiples/multiples.c"
