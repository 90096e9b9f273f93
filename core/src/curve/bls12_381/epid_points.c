/* Reading the points of signatures and lists, as many at a time as there are lanes. */
#include "epid/wire.h"

INLINED void read_signature_points(basic_signature *r, reader *in) {
  g1 points[3];
  in->sound &= g1_decode_all(points, read_bytes(in, 3 * G1_BYTES), 3);
  r->name = (pseudonym){points[0], points[1]};
  r->t = points[2];
}

OUTLINED bool pseudonyms_decode(pseudonym *r, const uint8_t *bytes, size_t count) {
  g1 points[2 * LANES];
  const bool sound = g1_decode_all(points, bytes, 2 * count);
  for (size_t i = 0; i < count; i++) {
    r[i] = (pseudonym){points[2 * i], points[2 * i + 1]};
  }
  return sound;
}

/* Any bytes will do for a group id. */
INTERNAL anonattest_result list_check_entries(const anonattest_epid_list *list) {
  bool sound = true;
  if (list->kind == ANONATTEST_EPID_SIG_RL) {
    sound = g1_validate_vartime(list->entries, (size_t)2 * list->count);
  } else if (list->kind == ANONATTEST_EPID_VERIFIER_RL) {
    sound = g1_validate_vartime(list->base, 1) && g1_validate_vartime(list->entries, list->count);
  }
  for (uint32_t i = 0; list->kind == ANONATTEST_EPID_PRIV_RL && i < list->count && sound; i++) {
    fp f;
    sound = fp_decode(&f, list_entry(list, i));
  }
  return sound ? ANONATTEST_OK : ANONATTEST_LIST_ENTRY;
}
