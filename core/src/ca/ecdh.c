/* Key agreement on P-256, for a TPM's endorsement key. */
#include "ca/p256.h"

static choice point_decode(point *r, const uint8_t *bytes) {
  integer x;
  integer y;
  integer_decode(&x, bytes);
  integer_decode(&y, bytes + INTEGER_BYTES);
  return point_from_affine(r, &x, &y);
}

/* Writes j G + k Q. Q is optional, and k with it. */
static void write_combination(uint8_t *bytes, const integer *j, const integer *k, const point *q) {
  integer xy[2];
  combine_points(&xy[0], &xy[1], j, k, q);
  words_to_bytes(bytes, xy[0].word, WORDS);
  words_to_bytes(bytes + INTEGER_BYTES, xy[1].word, WORDS);
  WIPE(xy);
}

bool anonattest_p256_is_point(const uint8_t bytes[64]) {
  point decoded;
  return point_decode(&decoded, bytes);
}

void anonattest_p256_agree(uint8_t own[64], uint8_t shared[64], const uint8_t k[32],
                           const uint8_t peer[64]) {
  const integer zero = {{0}};
  integer secret;
  point q;
  integer_decode(&secret, k);
  (void)point_decode(&q, peer);
  write_combination(own, &secret, NULL, NULL);
  write_combination(shared, &zero, &secret, &q);
  WIPE(secret);
}
