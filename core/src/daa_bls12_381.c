/* ECC-DAA on the curve BLS12-381, as one translation unit. Only the public API leaves it. */
/* clang-format off */
#define SCHEME_NAME "DAA"
#define SCHEME_LETTERS 'D', 'A'
#define MAX_PAIRINGS 3
#define ONE_TERM_AT_A_TIME /* under compact, for the secure signer's stack */
#include "curve/bls12_381/arithmetic.c"

#include "daa/types.h"
#include "lists/lists.c"
#include "cipher/aes.c"

#include "curve/bls12_381/header.c"
#include "curve/bls12_381/daa_encoding.c"
#include "curve/bls12_381/daa_transcript.c"
#include "daa/layouts.c"
#include "daa/channel.c"
#include "curve/bls12_381/daa_hello.c"

#include "daa/daa.c"
