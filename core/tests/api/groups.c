/* Group files, and the containers that they come in. */
#include "fixtures.h"

TEST(a_ca_vouches_only_for_files_that_it_signed) {
  const anonattest_bytes file = sample(SIGNED_GROUP);
  const anonattest_bytes ca = vector("ca.bin");
  const anonattest_bytes other_ca = vector("other-ca.bin");
  EXPECT_OK(try_to_load(file, &ca));
  EXPECT_RESULT(ANONATTEST_CA_SIGNATURE, try_to_load(file, &other_ca));
  EXPECT_RESULT(ANONATTEST_CA_CERTIFICATE, try_to_load(file, &file));
  EXPECT_RESULT(ANONATTEST_FILE_UNSIGNED, try_to_load(sample(BARE_GROUP), &ca));
  EXPECT_OK(try_to_load(flipped(file, file.size - 1), NULL));
}

TEST(a_container_needs_its_header_and_size) {
  const anonattest_bytes file = sample(SIGNED_GROUP);
  for (size_t offset = 0; offset < 4; offset++) {
    EXPECT_RESULT(ANONATTEST_PER_CURVE(ANONATTEST_FILE_HEADER, ANONATTEST_FILE_CURVE),
                  try_to_load(flipped(file, offset), NULL));
  }
  for (size_t size = 0; size < file.size; size++) {
    if (size != ANONATTEST_EPID_GROUP_BYTES) {
      EXPECT_RESULT(ANONATTEST_FILE_SIZE, try_to_load(slice(file, 0, size), NULL));
    }
  }
  EXPECT_RESULT(ANONATTEST_FILE_SIZE, try_to_load((anonattest_bytes){NULL, 0}, NULL));
  EXPECT_RESULT(ANONATTEST_FILE_SIZE,
                anonattest_ca_sign(allocate(file.size), ANONATTEST_FILE_GROUP, file,
                                   vector("ca-secret.bin").data, entropy()));
}

TEST(a_bare_group_may_begin_like_a_container) {
  const uint8_t gid[GID] = {0x02, 0x00, 0x00, ANONATTEST_FILE_GROUP};
  uint8_t file[ANONATTEST_EPID_GROUP_BYTES];
  uint8_t key[ANONATTEST_EPID_ISSUER_KEY_BYTES];
  EXPECT_OK(anonattest_epid_group_create(file, key, gid, entropy()));
  const anonattest_epid_group *group = load_group((anonattest_bytes){file, sizeof file});
  EXPECT(memcmp(anonattest_epid_group_id(group), gid, GID) == 0);
}

TEST(each_part_of_a_group_is_checked) {
  const anonattest_bytes file = sample(BARE_GROUP);
  EXPECT_RESULT(ANONATTEST_GROUP_SCHEMA, try_to_load(filled(file, HEADER, 1, 0x10), NULL));
  EXPECT_RESULT(ANONATTEST_GROUP_HASH, try_to_load(filled(file, HEADER + 1, 1, 4), NULL));
  const size_t starts[] = {GROUP_H1, GROUP_H2, GROUP_W, file.size};
  for (size_t i = 0; i < 3; i++) {
    const size_t size = starts[i + 1] - starts[i];
    EXPECT_RESULT(ANONATTEST_GROUP_POINT, try_to_load(filled(file, starts[i], 1, 5), NULL));
    EXPECT_RESULT(ANONATTEST_GROUP_POINT, try_to_load(with_identity(file, starts[i], size), NULL));
    EXPECT_RESULT(ANONATTEST_GROUP_POINT, try_to_load(filled(file, starts[i], size, 0xFF), NULL));
  }
}

TEST(a_new_group_needs_a_known_schema_and_hash) {
  uint8_t file[ANONATTEST_EPID_GROUP_BYTES];
  uint8_t key[ANONATTEST_EPID_ISSUER_KEY_BYTES];
  EXPECT_RESULT(ANONATTEST_GROUP_SCHEMA,
                anonattest_epid_group_create(file, key, (const uint8_t[GID]){0x10}, entropy()));
  EXPECT_RESULT(ANONATTEST_GROUP_HASH,
                anonattest_epid_group_create(file, key, (const uint8_t[GID]){0, 4}, entropy()));
}

TEST(h1_and_h2_are_hashes_of_the_reserved_label) {
  const uint8_t gid[GID] = {
      0, ON_FP256BN ? ANONATTEST_SHA384 : ANONATTEST_SHA256, 1, 2, 3, [GID - 1] = 4};
  uint8_t file[ANONATTEST_EPID_GROUP_BYTES];
  uint8_t key[ANONATTEST_EPID_ISSUER_KEY_BYTES];
  EXPECT_OK(anonattest_epid_group_create(file, key, gid, entropy()));
  const anonattest_epid_group *group = load_group((anonattest_bytes){file, sizeof file});

  uint8_t name[] = ANONATTEST_EPID_RESERVED_LABEL "h1................";
  const anonattest_bytes bytes = {name, sizeof name - 1};
  memcpy(name + bytes.size - GID, gid, GID);
  EXPECT(memcmp(base_of(group, &bytes), file + GROUP_H1, POINT) == 0);
  name[bytes.size - GID - 1] = '2';
  EXPECT(memcmp(base_of(group, &bytes), file + GROUP_H2, POINT) == 0);
}
