/* Each value has one encoding: what would be the same value after a reduction is refused. */
#include "fixtures.h"
#include "moduli.h"

static anonattest_result try_entry(anonattest_epid_list_kind kind, anonattest_bytes entry) {
  const anonattest_epid_list list = {kind, .count = 1, .gid = random_bytes(GID),
                                     .entries = entry.data};
  const size_t size = anonattest_epid_list_size(kind, 1);
  return anonattest_epid_list_write(allocate(size), size, &list);
}

TEST(the_largest_scalar_is_one_below_the_order) {
  EXPECT_OK(try_entry(ANONATTEST_EPID_PRIV_RL, flipped(ORDER, SCALAR - 1)));
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY, try_entry(ANONATTEST_EPID_PRIV_RL, ORDER));
}

/* -f B has the same x as f B. */
TEST(the_negative_of_a_key_revokes_nobody) {
  scene s = set_scene();
  const anonattest_bytes negative = shifted(ORDER, 0, -1, slice(sample(MEMBER_KEY), KEY_F, SCALAR));
  s.verifier.priv_rl = make_list(&s.verifier, ANONATTEST_EPID_PRIV_RL, 1, 0, negative.data);
  EXPECT_OK(verify(&s.verifier, sign(&s.signer)));
}

/* One whose coordinates leave room for the prime. */
static anonattest_bytes small_point(void) {
#ifdef ANONATTEST_BLS12_381
  const anonattest_epid_group *group = set_scene().group;
  for (;;) {
    const uint8_t *point = base_of(group, &(anonattest_bytes){entropy(), SCALAR});
    if ((point[0] & 0x1F) < 5) {
      return (anonattest_bytes){point, POINT};
    }
  }
#else
  static const uint8_t GENERATOR[POINT] = {[SCALAR - 1] = 1, [POINT - 1] = 2};
  return (anonattest_bytes){GENERATOR, POINT};
#endif
}

TEST(a_coordinate_plus_the_prime_is_refused) {
  const anonattest_bytes point = small_point();
  const anonattest_bytes entry = joined(point, point);
  EXPECT_OK(try_entry(ANONATTEST_EPID_SIG_RL, entry));
  for (size_t at = 0; at < entry.size; at += PRIME.size) {
    EXPECT_RESULT(ANONATTEST_LIST_ENTRY,
                  try_entry(ANONATTEST_EPID_SIG_RL, shifted(entry, at, 1, PRIME)));
  }
}

/* Only a point outside G2 is known that has room for it, so the result shows how far it got. */
TEST(a_coordinate_on_the_twist_plus_the_prime_is_refused) {
  const anonattest_bytes group = sample(BARE_GROUP);
#ifdef ANONATTEST_BLS12_381
  static const uint8_t X_IS_TWO[2 * POINT] = {0x80, [2 * POINT - 1] = 2};
  const anonattest_bytes point = {X_IS_TWO, sizeof X_IS_TWO};
#else
  const anonattest_bytes point = json_field("../crafted.json", "epidTwist", "canonical");
#endif
  const anonattest_bytes file = patched(group, GROUP_W, point);
  EXPECT_RESULT(ANONATTEST_GROUP_SUBGROUP, try_to_load(file, NULL));
  for (size_t part = 0; part < 2; part++) {
    EXPECT_RESULT(ANONATTEST_GROUP_POINT,
                  try_to_load(shifted(file, GROUP_W + part * PRIME.size, 1, PRIME), NULL));
  }
}

#ifdef ANONATTEST_BLS12_381
TEST(a_point_without_the_flag_of_compression_is_refused) {
  const anonattest_bytes point = small_point();
  const anonattest_bytes entry = joined(point, filled(point, 0, 1, point.data[0] & 0x7F));
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY, try_entry(ANONATTEST_EPID_SIG_RL, entry));
}

/* Every scalar of this curve has room for that. */
TEST(a_scalar_of_a_proof_plus_the_order_is_refused) {
  scene s = set_scene();
  s.signer.sig_rl = s.verifier.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  s.verifier.lists_first = true;
  const anonattest_bytes signature = sign(&s.signer);
  for (size_t at = PLAIN_HEAD + POINT; at < signature.size; at += SCALAR) {
    EXPECT_RESULT(ANONATTEST_PROOF_FAILED, verify(&s.verifier, shifted(signature, at, 1, ORDER)));
  }
}
#endif
