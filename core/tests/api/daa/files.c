/* Groups and lists, bare and in containers. */
#include "daa_fixtures.h"

enum { HEADER_VERSION = 8, HEADER_KIND, HEADER_CURVE, HEADER_ZERO, HEADER_END };

TEST(a_bare_group_is_validated) {
  const anonattest_bytes file = set_scene().file;
  EXPECT_RESULT(ANONATTEST_FILE_SIZE, try_group(BYTES(NULL, 0), NULL));
  EXPECT_RESULT(ANONATTEST_FILE_SIZE, try_group(slice(file, 0, GROUP - 1), NULL));
  for (size_t point = HEADER; point < GROUP_KEY; point += TWIST_POINT) {
    EXPECT_RESULT(ANONATTEST_GROUP_POINT, try_group(filled(file, point, 1, 5), NULL));
    EXPECT_RESULT(ANONATTEST_GROUP_POINT, try_group(filled(file, point + POINT, 9, 0xFF), NULL));
    EXPECT_RESULT(ANONATTEST_GROUP_POINT, try_group(with_identity(file, point, TWIST_POINT), NULL));
  }
  for (size_t scalar = GROUP_KEY; scalar < GROUP; scalar += SCALAR) {
    EXPECT_RESULT(ANONATTEST_GROUP_PROOF, try_group(flipped(file, scalar + 9), NULL));
    EXPECT_RESULT(ANONATTEST_GROUP_PROOF, try_group(filled(file, scalar, SCALAR, 0xFF), NULL));
  }
  EXPECT_RESULT(ANONATTEST_GROUP_PROOF,
                try_group(filled(file, GROUP_KEY, GROUP - GROUP_KEY, 0), NULL));
  const size_t small = anonattest_daa_group_size() - 1;
  EXPECT_RESULT(ANONATTEST_MEMORY, anonattest_daa_group_load(allocate(small), small, file, NULL));
}

TEST(a_group_in_a_container) {
  const anonattest_bytes bare = set_scene().file;
  const authority ca = make_ca();
  const authority other = make_ca();
  const anonattest_bytes file = sign_group(bare, &ca);
  const anonattest_daa_group *proven = load_group(file);
  const anonattest_daa_group *unproven = load_group(sign_group(slice(bare, 0, GROUP_KEY), &ca));
  EXPECT(anonattest_daa_group_is_proven(proven) && !anonattest_daa_group_is_proven(unproven));
  EXPECT(same(BYTES(anonattest_daa_group_key(proven), GROUP_KEY), slice(bare, 0, GROUP_KEY)));
  EXPECT(memcmp(anonattest_daa_group_id(proven), anonattest_daa_group_id(unproven), SCALAR) == 0);

  EXPECT_OK(try_group(file, &ca.certificate));
  EXPECT_RESULT(ANONATTEST_FILE_UNSIGNED, try_group(bare, &ca.certificate));
  EXPECT_RESULT(ANONATTEST_CA_SIGNATURE, try_group(file, &other.certificate));
  EXPECT_RESULT(ANONATTEST_CA_SIGNATURE, try_group(flipped(file, HEADER_END), &ca.certificate));
  EXPECT_RESULT(ANONATTEST_FORMAT_VERSION, try_group(filled(file, HEADER_VERSION, 1, 2), NULL));
  for (size_t at = HEADER_KIND; at < HEADER_END; at++) {
    const bool names_curve = !ON_FP256BN && at == HEADER_CURVE;
    EXPECT_RESULT(names_curve ? ANONATTEST_FILE_CURVE : ANONATTEST_FILE_HEADER,
                  try_group(flipped(file, at), NULL));
  }
  for (size_t size = 0; size < file.size; size++) {
    const bool fits = size == GROUP_KEY + ANONATTEST_DAA_CONTAINER_OVERHEAD;
    EXPECT(fits || try_group(slice(file, 0, size), NULL) == ANONATTEST_FILE_SIZE);
  }
}

TEST(lists_in_containers) {
  const scene s = set_scene();
  const authority ca = make_ca();
  const anonattest_daa_list_kind kinds[] = {ROGUES, PSEUDONYMS};
  for (size_t i = 0; i < 2; i++) {
    const anonattest_daa_list_kind kind = kinds[i];
    const anonattest_daa_list *list = make_list(&s, kind, 2, NULL);
    const size_t size = 2 * anonattest_daa_list_entry_size(kind);
    anonattest_bytes file;
    anonattest_daa_list read;
    EXPECT_OK(sign_list(&file, list, &ca));
    EXPECT_OK(anonattest_daa_list_open(&read, kind, file, &ca.certificate, list->group_id));
    EXPECT(read.version == 1 && read.count == 2 && memcmp(read.entries, list->entries, size) == 0);
    EXPECT(kind == ROGUES ? read.base == NULL : memcmp(read.base, list->base, POINT) == 0);

    const size_t entries = (size_t)(read.entries - file.data);
    const anonattest_bytes bad_entry = filled(file, entries + size - SCALAR, SCALAR, 0xFF);
    EXPECT_RESULT(ANONATTEST_LIST_ENTRY, try_list(kind, bad_entry, NULL));
    EXPECT_OK(anonattest_daa_list_open_unchecked(&read, kind, bad_entry));
    EXPECT_RESULT(ANONATTEST_LIST_ENTRY, sign_list(&(anonattest_bytes){0}, &read, &ca));
    EXPECT_RESULT(ANONATTEST_CA_SIGNATURE, try_list(kind, bad_entry, &ca.certificate));
    EXPECT_RESULT(ANONATTEST_LIST_COUNT, try_list(kind, filled(file, entries - 4, 4, 0xFF), NULL));
    EXPECT_RESULT(ANONATTEST_FILE_HEADER, try_list(kinds[1 - i], file, NULL));
    EXPECT_RESULT(ANONATTEST_LIST_OTHER_GROUP,
                  anonattest_daa_list_open(&read, kind, file, NULL, entropy()));
    EXPECT_RESULT(ANONATTEST_MEMORY, anonattest_daa_list_sign(allocate(file.size), file.size - 1,
                                                              list, ca.secret, entropy()));
    for (size_t cut = 1; cut < file.size; cut++) {
      EXPECT(try_list(kind, slice(file, 0, cut), NULL) != ANONATTEST_OK);
    }
    EXPECT_OK(sign_list(&file, make_list(&s, kind, 0, NULL), &ca));
    EXPECT_OK(try_list(kind, file, &ca.certificate));
  }
}

TEST(opening_after_an_earlier_list_validates_only_what_is_new) {
  const scene s = set_scene();
  const authority ca = make_ca();
  anonattest_daa_list earlier = *make_list(&s, PSEUDONYMS, 3, NULL);
  earlier.entries = flipped(BYTES(earlier.entries, (size_t)3 * POINT), POINT + 9).data;
  const size_t size = anonattest_daa_list_size(PSEUDONYMS, earlier.count);
  uint8_t *file = allocate(size);
  EXPECT_OK(anonattest_daa_list_sign_unchecked(file, size, &earlier, ca.secret, entropy()));
  for (earlier.count = 0; earlier.count <= 3; earlier.count++) {
    EXPECT_RESULT(earlier.count > 1 ? ANONATTEST_OK : ANONATTEST_LIST_ENTRY,
                  anonattest_daa_list_open_after(&(anonattest_daa_list){0}, PSEUDONYMS,
                                                 BYTES(file, size), &ca.certificate, NULL,
                                                 &earlier));
  }
}

TEST(the_base_of_a_list_must_be_a_point) {
  const scene s = set_scene();
  const authority ca = make_ca();
  anonattest_daa_list *list = make_list(&s, PSEUDONYMS, 0, NULL);
  anonattest_bytes file;
  EXPECT_OK(sign_list(&file, list, &ca));
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY,
                try_list(PSEUDONYMS, flipped(file, HEADER_END + SCALAR + 9), NULL));
  list->base = flipped(BYTES(list->base, POINT), 9).data;
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY, sign_list(&file, list, &ca));
  list->base = NULL;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, sign_list(&file, list, &ca));
}

TEST(bare_lists) {
  const scene s = set_scene();
  const authority ca = make_ca();
  const anonattest_bytes keys = bare_list(make_list(&s, ROGUES, 3, NULL));
  const anonattest_bytes no_keys = bare_list(make_list(&s, ROGUES, 0, NULL));
  const anonattest_bytes pseudonyms = bare_list(make_list(&s, PSEUDONYMS, 3, NULL));
  anonattest_daa_list list;
  EXPECT_OK(anonattest_daa_list_open(&list, ROGUES, keys, NULL, entropy()));
  EXPECT(list.count == 3 && list.version == 0 && list.group_id == NULL);
  EXPECT_OK(try_list(ROGUES, no_keys, NULL));
  EXPECT_RESULT(ANONATTEST_FILE_UNSIGNED, try_list(ROGUES, no_keys, &ca.certificate));
  EXPECT_OK(try_list(PSEUDONYMS, pseudonyms, &ca.certificate));
  EXPECT_RESULT(IF_OTHER_KIND(ANONATTEST_FILE_SIZE), try_list(ROGUES, pseudonyms, NULL));
  EXPECT_RESULT(IF_OTHER_KIND(ANONATTEST_FILE_SIZE), try_list(PSEUDONYMS, keys, NULL));
  EXPECT_RESULT(ANONATTEST_LIST_ENTRY,
                try_list(PSEUDONYMS, flipped(pseudonyms, HEADER + POINT), NULL));
  /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the test */
  const anonattest_daa_list_kind unknown = ROGUES + 1;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, try_list(unknown, keys, NULL));
  EXPECT(anonattest_daa_list_size(unknown, 0) == 0);
}

TEST(updating_a_list) {
  const scene s = set_scene();
  const anonattest_daa_list *current = make_list(&s, PSEUDONYMS, 2, NULL);
  const anonattest_daa_list bare = {.kind = PSEUDONYMS};
  anonattest_daa_list next = *current;
  EXPECT_OK(anonattest_daa_list_check_update(current, &next));
  EXPECT_OK(anonattest_daa_list_check_update(&bare, current));
  EXPECT_OK(anonattest_daa_list_check_update(&bare, &bare));
  EXPECT_RESULT(ANONATTEST_LIST_OLDER, anonattest_daa_list_check_update(current, &bare));
  next.entries = make_list(&s, PSEUDONYMS, 2, NULL)->entries;
  EXPECT_RESULT(ANONATTEST_LIST_CONFLICT, anonattest_daa_list_check_update(current, &next));
  next.version = 2;
  EXPECT_OK(anonattest_daa_list_check_update(current, &next));
  EXPECT_RESULT(ANONATTEST_LIST_OLDER, anonattest_daa_list_check_update(&next, current));
  next.base = base_of("bank");
  EXPECT_RESULT(ANONATTEST_LIST_OTHER_BASENAME, anonattest_daa_list_check_update(current, &next));
  next.group_id = entropy();
  EXPECT_RESULT(ANONATTEST_LIST_OTHER_GROUP, anonattest_daa_list_check_update(current, &next));
  next.kind = ROGUES;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, anonattest_daa_list_check_update(&bare, &next));
}

TEST(a_bare_list_has_no_part_of_an_entry) {
  const scene s = set_scene();
  const anonattest_bytes keys = bare_list(make_list(&s, ROGUES, 2, NULL));
  EXPECT_RESULT(ANONATTEST_FILE_SIZE, try_list(ROGUES, slice(keys, 0, keys.size - 1), NULL));
}

TEST(each_point_of_a_group_is_in_g2) {
  const anonattest_bytes key = slice(set_scene().file, 0, GROUP_KEY);
#ifdef ANONATTEST_BLS12_381
  const anonattest_bytes outside = slice(vector("../daa-bls12-381/group-y-plus-order-13.bin"),
                                         HEADER + TWIST_POINT, TWIST_POINT);
#else
  const anonattest_bytes outside =
      joined(text("\4"), json_field("../crafted.json", "daaTwist", "canonical"));
#endif
  for (size_t at = HEADER; at < GROUP_KEY; at += TWIST_POINT) {
    EXPECT_RESULT(ANONATTEST_GROUP_SUBGROUP, try_group(patched(key, at, outside), NULL));
  }
}
