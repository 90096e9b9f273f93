/* Two leaks that valgrind must report. Their secret has been through the library. */
#include "daa_fixtures.h"
#include "taint.h"

static const uint8_t *derived_key(void) {
  uint8_t *key = allocate(SCALAR);
  EXPECT_OK(anonattest_daa_derive_key(key, secret_entropy(), text("issuer"), 0));
  return key;
}

/* The keys on a list are public, and validating one branches. */
TEST(planted_branch) {
  EXPECT_OK(try_list(
      ROGUES, bare_list(&(anonattest_daa_list){ROGUES, .count = 1, .entries = derived_key()}),
      NULL));
}

TEST(planted_lookup) {
  const volatile uint8_t *table = allocate(256);
  EXPECT(table[*derived_key()] != 0);
}
