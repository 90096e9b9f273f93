/* Revocation lists, for both schemes. The unit has its scheme's types before this. */
/* clang-format off */
#include "lists/key_scan.c"
#include "lists/index.c"
#include "lists/find.c"
#include "lists/scheme.c"
