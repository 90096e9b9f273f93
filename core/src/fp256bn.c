/* EPID on the curve FP256BN, as one translation unit. Only the public API leaves it. */
/* clang-format off */
#include "curve/fp256bn/arithmetic.c"

#include "curve/fp256bn/epid_hash_to_g1.c"
#include "curve/hash_to_g1.c"
#include "lists/key_scan.c"
#include "lists/index.c"
#include "lists/find.c"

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
#include "epid/index.c"
#include "epid/check_proofs.c"
#include "epid/verifier.c"
