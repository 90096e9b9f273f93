/* The library for the curve FP256BN, as one translation unit: the curve's constants and specifics
 * around the shared sources, lowest layer first. Only the public API leaves it. */
/* clang-format off */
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

#include "curve/fq6.c"
#include "curve/fq12.c"
#include "curve/g1.c"
#include "curve/g2.c"
#include "curve/lines.c"
#include "curve/fp256bn/endomorphisms.c"
#include "curve/fp256bn/pairing.c"
#include "curve/fp256bn/encoding.c"
#include "curve/fp256bn/hash_to_g1.c"

#include "multiples/multiples.c"

#include "curve/fp256bn/epid_transcript.c"
#include "curve/fp256bn/epid_keys.c"
#include "curve/fp256bn/epid_signature.c"
#include "curve/fp256bn/epid_lists.c"

#include "epid/group.c"
#include "epid/key.c"
#include "epid/join.c"
#include "epid/issuer.c"
#include "epid/member.c"
#include "epid/basic_signature.c"
#include "epid/prove.c"
#include "epid/presign.c"
#include "epid/sign.c"
#include "epid/scratch.c"
#include "epid/key_scan.c"
#include "epid/index.c"
#include "epid/revocation.c"
#include "epid/check_proofs.c"
#include "epid/verifier.c"
