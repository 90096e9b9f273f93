/* Many signatures at once, and the weights that keep one from covering for another. */
#include "daa_fixtures.h"
#include "first_weights.h"

enum { CLAIMS = 6 }; /* every lane, and then some that are used again */

static void expect_only_refused(size_t index, anonattest_result result, const scene *s,
                                const anonattest_daa_claim claims[CLAIMS]) {
  anonattest_daa_report reports[CLAIMS];
  const size_t size = anonattest_daa_batch_size(CLAIMS);
  EXPECT_OK(anonattest_daa_verify_batch(reports, allocate(size), size, &s->verifier, claims, CLAIMS,
                                        entropy()));
  for (size_t i = 0; i < CLAIMS; i++) {
    EXPECT_RESULT(i == index ? result : ANONATTEST_OK, reports[i].result);
  }
}

TEST(a_false_credential_is_found_among_true_ones) {
  const scene s = set_scene();
  const anonattest_daa_claim good = sign(&s, "", entropy());
  anonattest_daa_claim claims[CLAIMS] = {good, good, good, good, good, good};
  claims[4].signature = patched(good.signature, SIGNATURE_R, BYTES(base_of("another R"), POINT));
  expect_only_refused(4, ANONATTEST_CREDENTIAL_MISMATCH, &s, claims);
}

TEST(each_claim_of_a_batch_has_its_own_basename) {
  const scene s = set_scene();
  const anonattest_daa_claim shop = sign(&s, "shop", entropy());
  const anonattest_daa_claim claims[CLAIMS] = {
      shop, shop, shop, shop, sign(&s, "bank", entropy()), sign(&s, "sho", entropy())};
  expect_only_refused(CLAIMS, ANONATTEST_OK, &s, claims);
}

static anonattest_bytes weights_of(const scene *s, anonattest_daa_claim second,
                                   const uint8_t *randomness) {
  const anonattest_daa_claim claims[] = {{s->issued}, second};
  uint8_t *weights = allocate((size_t)2 * SCALAR);
  first_weights(weights, &s->verifier, claims, 2, randomness);
  return BYTES(weights, (size_t)2 * SCALAR);
}

TEST(weights_have_128_bits_that_no_forger_can_foresee) {
  enum { HALF = SCALAR / 2, TOP = 4 };
  const scene s = set_scene();
  const anonattest_daa_claim claim = sign(&s, "", entropy());
  const anonattest_daa_claim altered = {flipped(claim.signature, SIGNATURE_R + 9)};
  const uint8_t *randomness = entropy();
  const anonattest_bytes weights = weights_of(&s, claim, randomness);

  EXPECT(!is_zero(weights.data + HALF, TOP) && !is_zero(weights.data + SCALAR + HALF, TOP));
  EXPECT(!same(slice(weights, 0, SCALAR), slice(weights, SCALAR, SCALAR)));
  EXPECT(!same(weights, weights_of(&s, claim, entropy())));
  EXPECT(!same(weights, weights_of(&s, altered, randomness)));
}
