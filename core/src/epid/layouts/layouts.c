/* The order of fields, which both curves share. */
#include "epid/layouts/keys.c"
#include "epid/layouts/lists.c"
#include "epid/layouts/signature.c"
