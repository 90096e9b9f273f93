/* Each format of docs/bls12-381-formats.md for EPID, by the function that reads it. */
#include "fixtures.h"
#include "headed_formats.h"

enum { ENTRIES = 5 }; /* every lane, and then a batch that is not full */

/* What the readers work with. */
static scene s;
static join j;
static anonattest_epid_list_kind list_kind;

static anonattest_result read_group(anonattest_bytes file) {
  return try_to_load(file, NULL);
}

static anonattest_result read_list(anonattest_bytes file) {
  return try_to_open(list_kind, file, NULL);
}

static anonattest_result read_issuer_key(anonattest_bytes file) {
  return try_issuer(j.group, file);
}

static anonattest_result read_request(anonattest_bytes file) {
  return issue(&j, file);
}

static anonattest_result read_credential(anonattest_bytes file) {
  return anonattest_epid_join_finish(allocate(ANONATTEST_EPID_KEY_BYTES), j.group, j.secret, file);
}

static anonattest_result read_key(anonattest_bytes file) {
  return try_member(j.group, file, NULL);
}

static anonattest_result read_precomputation(anonattest_bytes file) {
  return try_member(s.group, sample(MEMBER_KEY), file.data);
}

static anonattest_result read_signature(anonattest_bytes file) {
  return verify(&s.verifier, file);
}

TEST(the_format_of_a_group) {
  const anonattest_bytes file = sample(BARE_GROUP);
  expect_file_checked(read_group, file, 1, 0);
  expect_file_checked(read_group, sample(SIGNED_GROUP), 1, 1);
  expect_g1_checked(ANONATTEST_GROUP_POINT, read_group, file, GROUP_H1, 2);
  expect_g2_checked(read_group, file, GROUP_W);
  EXPECT_RESULT(ANONATTEST_GROUP_HASH, read_group(filled(file, HEADER + 1, 1, ANONATTEST_SHA384)));
}

TEST(the_formats_of_lists) {
  s.verifier.group = load_group(sample(BARE_GROUP));
  s.verifier.base = base_of(s.verifier.group, basename_of("shop"));
  for (EACH_KIND(kind)) {
    const anonattest_bytes file = write_list(make_list(&s.verifier, kind, ENTRIES, 0, NULL));
    const size_t size = ENTRIES * anonattest_epid_list_entry_size(kind);
    list_kind = kind;
    expect_file_checked(read_list, file, (uint8_t)(2 + kind), 0);
    if (kind == ANONATTEST_EPID_SIG_RL || kind == ANONATTEST_EPID_VERIFIER_RL) {
      expect_g1_checked(ANONATTEST_LIST_ENTRY, read_list, file, file.size - size, size / POINT);
    }
    if (kind == ANONATTEST_EPID_VERIFIER_RL) {
      expect_g1_checked(ANONATTEST_LIST_ENTRY, read_list, file, HEADER + GID, 1);
    }
  }
}

TEST(a_signed_list_is_the_bare_one_with_a_mark_and_a_signature_on_both) {
  const anonattest_file_type types[] = {ANONATTEST_FILE_PRIV_RL, ANONATTEST_FILE_SIG_RL,
                                        ANONATTEST_FILE_GROUP_RL};
  const anonattest_bytes ca = vector("ca.bin");
  const uint8_t *secret = vector("ca-secret.bin").data;
  s.verifier.group = load_group(sample(BARE_GROUP));
  for (anonattest_epid_list_kind kind = 0; kind < ANONATTEST_EPID_VERIFIER_RL; kind++) {
    const anonattest_bytes bare = write_list(make_list(&s.verifier, kind, 2, 0, NULL));
    const size_t size = bare.size + ANONATTEST_SIGNED_FILE_OVERHEAD;
    uint8_t *out = allocate(size);
    const anonattest_bytes file = {out, size};
    anonattest_epid_list list;
    EXPECT_RESULT(ANONATTEST_FILE_HEADER,
                  anonattest_ca_sign(out, types[(kind + 1) % 3], bare, secret, entropy()));
    EXPECT_OK(anonattest_ca_sign(out, types[kind], bare, secret, entropy()));
    EXPECT(same(slice(file, 0, bare.size), bare));
    EXPECT_OK(anonattest_epid_list_open(&list, kind, file, &ca, NULL));
    EXPECT(same(write_list(&list), bare));
    EXPECT_RESULT(ANONATTEST_FILE_UNSIGNED,
                  anonattest_epid_list_open(&list, kind, bare, &ca, NULL));
    const size_t changes[] = {HEADER, bare.size - 1, size - 1};
    for (size_t i = 0; i < sizeof changes / sizeof *changes; i++) {
      EXPECT_RESULT(ANONATTEST_CA_SIGNATURE,
                    anonattest_epid_list_open(&list, kind, flipped(file, changes[i]), &ca, NULL));
    }
    EXPECT_RESULT(ANONATTEST_FILE_HEADER,
                  anonattest_epid_list_open(&list, kind, flipped(file, bare.size), NULL, NULL));
    list_kind = kind;
    expect_file_checked(read_list, file, (uint8_t)(2 + kind), 1);
  }
}

TEST(entries_beyond_the_count_never_pass_for_a_signature) {
  s.verifier.group = load_group(sample(BARE_GROUP));
  for (anonattest_epid_list_kind kind = 0; kind < ANONATTEST_EPID_VERIFIER_RL; kind++) {
    const anonattest_bytes bare = write_list(make_list(&s.verifier, kind, 0, 0, NULL));
    for (size_t extra = 1; extra <= 8; extra++) {
      const size_t size = bare.size + extra * anonattest_epid_list_entry_size(kind);
      uint8_t *file = memset(allocate(size), 0, size);
      anonattest_epid_list list;
      memcpy(file, bare.data, bare.size);
      EXPECT_RESULT(
          ANONATTEST_LIST_COUNT,
          anonattest_epid_list_open(&list, kind, (anonattest_bytes){file, size}, NULL, NULL));
    }
  }
}

TEST(a_file_of_fp256bn_that_is_shorter_than_a_header_is_of_the_other_curve) {
  static const uint8_t EMPTY_GROUP_RL[8] = {0};
  const anonattest_bytes file = {EMPTY_GROUP_RL, sizeof EMPTY_GROUP_RL};
  anonattest_epid_list list;
  EXPECT_RESULT(ANONATTEST_FILE_CURVE,
                anonattest_epid_list_open(&list, ANONATTEST_EPID_GROUP_RL, file, NULL, NULL));
}

TEST(the_formats_of_a_join) {
  j = start_join(false);
  expect_file_checked(read_issuer_key, sample(ISSUER_KEY), 6, 0);
  expect_file_checked(read_request, j.request, 7, 0);
  expect_g1_checked(ANONATTEST_JOIN_ENCODING, read_request, j.request, HEADER, 1);
  EXPECT_OK(issue(&j, j.request));
  const anonattest_bytes credential = {j.credential, sizeof j.credential};
  expect_file_checked(read_credential, credential, 8, 0);
  expect_g1_checked(ANONATTEST_KEY_ENCODING, read_credential, credential, KEY_A, 1);
  expect_file_checked(read_key, sample(MEMBER_KEY), 9, 0);
  expect_g1_checked(ANONATTEST_KEY_ENCODING, read_key, sample(MEMBER_KEY), KEY_A, 1);
}

TEST(the_format_of_a_precomputation) {
  s.group = load_group(sample(BARE_GROUP));
  const anonattest_bytes file = sample(MEMBER_PRECOMPUTATION);
  /* Each attempt checks the key first, with a pairing. So there is one for each field. */
  EXPECT(file.data[AT_KIND] == 11);
  EXPECT_RESULT(ANONATTEST_FORMAT_VERSION, read_precomputation(flipped(file, AT_VERSION)));
  EXPECT_RESULT(ANONATTEST_FILE_HEADER, read_precomputation(flipped(file, AT_KIND)));
  EXPECT_RESULT(ANONATTEST_FILE_CURVE, read_precomputation(flipped(file, AT_CURVE)));
}

TEST(the_format_of_a_signature) {
  s = set_scene();
  s.signer.sig_rl = make_list(&s.verifier, ANONATTEST_EPID_SIG_RL, 1, 0, NULL);
  s.verifier.sig_rl = s.signer.sig_rl;
  const anonattest_bytes file = sign(&s.signer);
  expect_file_checked(read_signature, file, 10, 0);
  expect_g1_checked(ANONATTEST_SIGNATURE_ENCODING, read_signature, file, SIGNATURE_B, 3);
  s.verifier.lists_first = true;
  expect_g1_checked(ANONATTEST_PROOF_FAILED, read_signature, file, PLAIN_HEAD, 1);
}
