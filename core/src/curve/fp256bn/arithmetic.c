/* The arithmetic of FP256BN: the curve's constants and specifics around the shared sources, lowest
 * layer first. Each scheme's translation unit begins with it. */
/* clang-format off */
#undef ANONATTEST_BLS12_381
#include "config.h"

#include "curve/fp256bn/generated/integers.h"
#include "curve/groups.h"
#ifdef ANONATTEST_FIELD_SIMD128
#include "curve/fp256bn/generated/simd128.h"
#elif defined(ANONATTEST_SPECIAL_REDUCTION)
#include "curve/fp256bn/generated/word32_plain.h"
#else
#include "curve/fp256bn/generated/word32_montgomery.h"
#endif

#include "curve/fp256bn/reduce.c"
#include "field/field.c"
#include "field/power_by_bits.c"

#include "curve/fq6.c"
#include "curve/fq12.c"
#include "curve/g1.c"
#include "curve/g2.c"
#include "curve/split.c"
#include "curve/lines.c"
#include "curve/cyclotomic.c"
#include "curve/fp256bn/twist.c"
#include "curve/fp256bn/pairing.c"
#include "curve/field_encoding.c"
#include "curve/fp256bn/encoding.c"

#include "multiples/multiples.c"
