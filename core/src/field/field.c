/* The chosen back end, its checks, and what follows from it. */
#include "field/field.h"

#ifdef ANONATTEST_FIELD_SIMD128
#include "field/simd128/kernels.c"
#include "field/simd128/products.c"

#include "field/simd128/fqv.c"

#include "field/simd128/convert.c"
#include "field/simd128/fq2.c"
#include "field/simd128/invert.c"
#else
#ifdef ANONATTEST_ACCELERATOR_ENGINE
#include "field/word32/accelerator/engine.c"
#elif defined(ANONATTEST_ACCELERATOR_PKA)
#include "field/word32/accelerator/pka.c"
#else
#include "field/word32/software.c"
#endif

#include "field/word32/fq.c"
#include "field/word32/fq2.c"
#include "field/word32/fqv.c"
#endif

#ifdef ANONATTEST_CHECKED
#include "field/checked.h"
#endif

#include "field/derived.c"
