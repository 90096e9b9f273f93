/* Reading the points of signatures and lists, one after another. */
#include "epid/wire.h"

INLINED void read_signature_points(basic_signature *r, reader *in) {
  read_g1(&r->name.b, in);
  read_g1(&r->name.k, in);
  read_g1(&r->t, in);
}

INTERNAL bool pseudonym_decode(pseudonym *r, const uint8_t *bytes) {
  reader in = {bytes, 1};
  read_g1(&r->b, &in);
  read_g1(&r->k, &in);
  return in.sound;
}

INLINED bool pseudonyms_decode(pseudonym *r, const uint8_t *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (!pseudonym_decode(&r[i], bytes + i * 2 * G1_BYTES)) {
      return false;
    }
  }
  return true;
}

/* Group ids and pseudonyms are only ever compared as bytes, so any will do. */
INTERNAL anonattest_result list_check_entries(const anonattest_epid_list *list) {
  for (uint32_t i = 0; i < list->count; i++) {
    fp f;
    pseudonym name;
    if ((list->kind == ANONATTEST_EPID_PRIV_RL && !fp_decode(&f, list_entry(list, i))) ||
        (list->kind == ANONATTEST_EPID_SIG_RL && !pseudonym_decode(&name, list_entry(list, i)))) {
      return ANONATTEST_LIST_ENTRY;
    }
  }
  return ANONATTEST_OK;
}
