/* Searching revocation lists, for both schemes. */
/* clang-format off */
#include "lists/key_scan.c"
#include "lists/index.c"
#include "lists/find.c"
