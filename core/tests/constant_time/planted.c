/* Two leaks that valgrind must report. Their secret has been through the library. */
#include "fixtures.h"
#include "taint.h"

static const uint8_t *derived_secret(void) {
  uint8_t *f = allocate(ANONATTEST_EPID_JOIN_SECRET_BYTES);
  EXPECT_OK(anonattest_epid_join_secret(f, secret_entropy()));
  return f;
}

/* The keys on a list are public, and validating one branches. */
TEST(planted_branch) {
  (void)write_list(&(anonattest_epid_list){
      .kind = ANONATTEST_EPID_PRIV_RL, .count = 1, .gid = entropy(), .entries = derived_secret()});
}

TEST(planted_lookup) {
  const volatile uint8_t *table = allocate(256);
  EXPECT(table[*derived_secret()] != 0);
}
