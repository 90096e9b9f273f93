/* ECC-DAA on the curve FP256BN, as one translation unit. Only the public API leaves it. */
/* clang-format off */
#define SCHEME_LETTERS 'D', 'A'
#define MAX_PAIRINGS 3
#define ONE_TERM_AT_A_TIME /* under compact: the secure signer has 3 kB of stack */
#include "curve/fp256bn/arithmetic.c"

#include "curve/fp256bn/daa_hash_to_g1.c"
#include "curve/fp256bn/hash_to_g1.c"
#include "daa/types.h"
#include "lists/lists.c"
#include "cipher/aes.c"
#include "cipher/rsa_oaep.c"

#include "curve/fp256bn/header.c"
#include "curve/fp256bn/daa_encoding.c"
#include "curve/fp256bn/daa_transcript.c"
#include "daa/layouts.c"
#include "daa/channel.c"
#include "curve/fp256bn/daa_hello.c"
#include "curve/fp256bn/daa_seed.c"

#include "daa/daa.c"
#include "curve/fp256bn/daa_tpm.c"
