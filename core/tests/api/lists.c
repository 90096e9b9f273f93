/* Writing, opening and updating revocation lists. */
#include "fixtures.h"

static anonattest_epid_list *some_list(anonattest_epid_list_kind kind, uint32_t count) {
  anonattest_epid_verifier verifier = {.group = set_scene().group};
  verifier.base = base_of(verifier.group, basename_of("shop"));
  return make_list(&verifier, kind, count, 0, NULL);
}

TEST(a_written_list_opens_as_it_was) {
  for (EACH_KIND(kind)) {
    for (uint32_t count = 0; count <= 3; count += 3) {
      anonattest_epid_list *list = some_list(kind, count);
      list->version = 0xFEDCBA98;
      list->entries = count > 0 ? list->entries : NULL;
      const anonattest_bytes file = write_list(list);
      anonattest_epid_list opened;
      EXPECT_OK(anonattest_epid_list_open(&opened, kind, file, NULL, list->gid));
      EXPECT(opened.kind == kind && opened.version == list->version && opened.count == count);
      EXPECT(!opened.gid == !list->gid && !opened.base == !list->base);
      EXPECT_OK(anonattest_epid_list_check_update(list, &opened));
    }
  }
}

TEST(the_size_and_the_count_of_a_list_must_agree) {
  for (EACH_KIND(kind)) {
    const anonattest_bytes file = write_list(some_list(kind, 3));
    const size_t entry = anonattest_epid_list_entry_size(kind);
    const size_t count_at = file.size - 3 * entry - 4;
    EXPECT_RESULT(ANONATTEST_PER_CURVE(ANONATTEST_FILE_SIZE, ANONATTEST_LIST_COUNT),
                  try_to_open(kind, slice(file, 0, file.size - 1), NULL));
    EXPECT_RESULT(ANONATTEST_FILE_SIZE, try_to_open(kind, (anonattest_bytes){NULL, 0}, NULL));
    EXPECT_RESULT(ANONATTEST_LIST_COUNT,
                  try_to_open(kind, slice(file, 0, file.size - entry), NULL));
    EXPECT_RESULT(ANONATTEST_LIST_COUNT, try_to_open(kind, filled(file, count_at, 4, 0), NULL));
    /* 2^31 + 3 entries take the room of 3, modulo 2^32. */
    EXPECT_RESULT(ANONATTEST_LIST_COUNT, try_to_open(kind, filled(file, count_at, 1, 0x80), NULL));
  }
}

TEST(a_list_of_another_group_is_refused) {
  for (EACH_KIND(kind)) {
    EXPECT_RESULT(kind == ANONATTEST_EPID_GROUP_RL ? ANONATTEST_OK : ANONATTEST_LIST_OTHER_GROUP,
                  try_to_open(kind, write_list(some_list(kind, 1)), random_bytes(GID)));
  }
}

TEST(an_entry_that_does_not_decode_is_neither_opened_nor_written) {
  for (anonattest_epid_list_kind kind = ANONATTEST_EPID_PRIV_RL; kind <= ANONATTEST_EPID_SIG_RL;
       kind++) {
    const anonattest_bytes sound = write_list(some_list(kind, 3));
    const anonattest_bytes file = filled(sound, sound.size - SCALAR, SCALAR, 0xFF);
    anonattest_epid_list list;
    EXPECT_RESULT(ANONATTEST_LIST_ENTRY, try_to_open(kind, file, NULL));
    EXPECT_OK(anonattest_epid_list_open_unchecked(&list, kind, file));
    EXPECT_RESULT(ANONATTEST_LIST_ENTRY,
                  anonattest_epid_list_write(allocate(file.size), file.size, &list));
  }
}

TEST(opening_after_an_earlier_list_validates_only_what_is_new) {
  const anonattest_epid_list *sound = some_list(ANONATTEST_EPID_SIG_RL, 3);
  const anonattest_bytes whole = write_list(sound);
  for (uint32_t spoilt = 0; spoilt < 3; spoilt++) {
    const anonattest_bytes file =
        flipped(whole, whole.size - (size_t)(2 - spoilt) * SIG_RL_ENTRY - 1);
    anonattest_epid_list earlier;
    anonattest_epid_list list;
    EXPECT_RESULT(ANONATTEST_LIST_ENTRY,
                  anonattest_epid_list_open_after(&list, sound->kind, file, NULL, NULL, sound));
    EXPECT_RESULT(ANONATTEST_LIST_ENTRY,
                  anonattest_epid_list_open_after(&list, sound->kind, file, NULL, NULL, NULL));
    EXPECT_OK(anonattest_epid_list_open_unchecked(&earlier, sound->kind, file));
    for (earlier.count = 0; earlier.count <= 3; earlier.count++) {
      EXPECT_RESULT(
          earlier.count > spoilt ? ANONATTEST_OK : ANONATTEST_LIST_ENTRY,
          anonattest_epid_list_open_after(&list, sound->kind, file, NULL, NULL, &earlier));
    }
    EXPECT(list.count == 3 && list.entries == earlier.entries);
  }
}

TEST(writing_a_list_needs_room_and_all_its_fields) {
  anonattest_epid_list *list = some_list(ANONATTEST_EPID_VERIFIER_RL, 1);
  const size_t size = anonattest_epid_list_size(list->kind, list->count);
  uint8_t *file = allocate(size);
  EXPECT_RESULT(ANONATTEST_MEMORY, anonattest_epid_list_write(file, size - 1, list));
  list->base = NULL;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, anonattest_epid_list_write(file, size, list));
  list->kind = ANONATTEST_EPID_PRIV_RL;
  list->gid = NULL;
  EXPECT_RESULT(ANONATTEST_ARGUMENT, anonattest_epid_list_write(file, size, list));
}

TEST(an_unknown_kind_of_list_is_refused) {
  anonattest_epid_list *list = some_list(ANONATTEST_EPID_PRIV_RL, 0);
  const anonattest_bytes file = write_list(list);
  /* NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): that is the test */
  list->kind = ANONATTEST_EPID_VERIFIER_RL + 1;
  EXPECT(anonattest_epid_list_entry_size(list->kind) == 0);
  EXPECT(anonattest_epid_list_size(list->kind, 1) == 0);
  EXPECT_RESULT(ANONATTEST_ARGUMENT, try_to_open(list->kind, file, NULL));
  EXPECT_RESULT(ANONATTEST_ARGUMENT,
                anonattest_epid_list_write(allocate(file.size), file.size, list));
}

TEST(an_update_has_a_higher_version_or_changes_nothing) {
  for (EACH_KIND(kind)) {
    const anonattest_epid_list *current = some_list(kind, 2);
    const size_t size = 2 * anonattest_epid_list_entry_size(kind);
    anonattest_epid_list next = *current;
    next.entries = flipped((anonattest_bytes){current->entries, size}, size - 1).data;
    EXPECT_RESULT(ANONATTEST_LIST_CONFLICT, anonattest_epid_list_check_update(current, &next));
    next.entries = current->entries;
    next.count = 1;
    EXPECT_RESULT(ANONATTEST_LIST_CONFLICT, anonattest_epid_list_check_update(current, &next));
    next.version = UINT32_MAX;
    EXPECT_OK(anonattest_epid_list_check_update(current, &next));
    next.version = 0;
    EXPECT_RESULT(ANONATTEST_LIST_OLDER, anonattest_epid_list_check_update(current, &next));
  }
}

TEST(an_update_has_the_same_subject) {
  const anonattest_epid_list *current = some_list(ANONATTEST_EPID_VERIFIER_RL, 1);
  anonattest_epid_list next = *current;
  next.version++;
  next.base = random_bytes(POINT);
  EXPECT_RESULT(ANONATTEST_LIST_OTHER_BASENAME, anonattest_epid_list_check_update(current, &next));
  next.gid = random_bytes(GID);
  EXPECT_RESULT(ANONATTEST_LIST_OTHER_GROUP, anonattest_epid_list_check_update(current, &next));
  EXPECT_RESULT(ANONATTEST_ARGUMENT,
                anonattest_epid_list_check_update(current, some_list(ANONATTEST_EPID_SIG_RL, 1)));
}

TEST(opening_after_an_earlier_list_checks_the_group_and_the_kind) {
  const anonattest_epid_list *earlier = some_list(ANONATTEST_EPID_PRIV_RL, 1);
  const anonattest_bytes file = write_list(earlier);
  anonattest_epid_list list;
  EXPECT_RESULT(ANONATTEST_LIST_OTHER_GROUP,
                anonattest_epid_list_open_after(&list, earlier->kind, file, NULL, random_bytes(GID),
                                                earlier));
  EXPECT_RESULT(ANONATTEST_ARGUMENT,
                anonattest_epid_list_open_after(&list, earlier->kind, file, NULL, NULL,
                                                some_list(ANONATTEST_EPID_SIG_RL, 1)));
}
