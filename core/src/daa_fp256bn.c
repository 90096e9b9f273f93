/* ECC-DAA on the curve FP256BN, as one translation unit. Only the public API leaves it. */
/* clang-format off */
#define MAX_PAIRINGS 3
#define ONE_TERM_AT_A_TIME /* under compact: the secure signer has 3 kB of stack */
#include "curve/fp256bn/arithmetic.c"

#include "curve/fp256bn/daa_hash_to_g1.c"
#include "curve/hash_to_g1.c"
#include "lists/key_scan.c"
#include "lists/index.c"
#include "lists/find.c"

#include "curve/fp256bn/daa_encoding.c"
#include "curve/fp256bn/daa_transcript.c"

#include "cipher/aes.c"
#include "cipher/rsa_oaep.c"

#include "daa/container.c"
#include "daa/group.c"
#include "daa/lists.c"
#include "daa/search.c"
#include "daa/proof.c"
#include "daa/credential.c"
#include "daa/public_areas.c"
#include "daa/channel.c"
#include "daa/join.c"
#include "daa/keys.c"
#include "daa/signer.c"
#include "daa/host.c"
#include "daa/tpm.c"
#include "daa/issuer_key.c"
#include "daa/issuer.c"
#include "daa/verifier.c"
