/* The files of the vectors. */
#include "daa_fixtures.h"

TEST(the_groups_of_the_vectors) {
  const anonattest_daa_group *group = load_group(vector("issuer.bin"));
  EXPECT(same(BYTES(anonattest_daa_group_key(group), GROUP_KEY), vector("group.bin")));
  EXPECT_RESULT(ANONATTEST_GROUP_SUBGROUP,
                try_group(vector("group-outside-subgroup-group.bin"), NULL));
}
