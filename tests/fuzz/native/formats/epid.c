/* Every function of EPID and the CA that reads outside bytes. */
#include "fixtures.h"
#include "samples.h"

const size_t G1_FIELD_BYTES = POINT;
const size_t G2_FIELD_BYTES = (size_t)2 * POINT;

#define BYTES(data, size) ((anonattest_bytes){data, size})
#define SIGNED(layout) ANONATTEST_PER_CURVE("n" layout, layout)

enum { WITH_CA = 1, WITH_SCRATCH = 2, WITH_INDEX = 4, WITH_SIG_RL = 8, LISTS_FIRST = 16 };
enum { PROOFS = 5 }; /* as long as four split ones, and more than the lanes */

static scene named;
static anonattest_epid_verifier_tables *tables;
static anonattest_bytes certificate, bare_group, signed_group, full_key, signature;
static const uint8_t *ca_secret;
static join joins[KEY_KINDS];
static anonattest_epid_list *lists[4]; /* by kind. None revokes the member */
static anonattest_bytes bare_lists[4];
static const anonattest_epid_list *sig_rls[2]; /* of signatures: that one, and a long one */

static const anonattest_bytes *ca_of(const attempt *a) {
  return a->options & WITH_CA ? &certificate : NULL;
}

static anonattest_epid_verifier verifier_of(const attempt *a) {
  anonattest_epid_verifier verifier = named.verifier;
  if (a->options & WITH_SCRATCH) {
    verifier.tables = tables;
    verifier.scratch_size = anonattest_epid_scratch_size();
    verifier.scratch = allocate(verifier.scratch_size);
  }
  verifier.lists_first = a->options & LISTS_FIRST;
  return verifier;
}

static anonattest_bytes ca_sign(anonattest_file_type type, anonattest_bytes body) {
  uint8_t *file = allocate(body.size + ANONATTEST_SIGNED_FILE_OVERHEAD);
  EXPECT_OK(anonattest_ca_sign(file, type, body, ca_secret, entropy()));
  return BYTES(file, body.size + ANONATTEST_SIGNED_FILE_OVERHEAD);
}

/* Nothing covers a certificate's own signature. */
static anonattest_result check_certificate(const attempt *a) {
  const anonattest_result result = anonattest_ca_check(a->bytes);
  anonattest_bytes body;
  const anonattest_result opened =
      anonattest_file_open(&body, ANONATTEST_FILE_GROUP, signed_group, &a->bytes);
  EXPECT((opened == ANONATTEST_OK) ==
         (a->bytes.size == certificate.size &&
          begins_with(a->bytes, BYTES(certificate.data, certificate.size - 64))));
  EXPECT(opened == result || (result == ANONATTEST_OK && opened == ANONATTEST_CA_SIGNATURE));
  return opened;
}

static anonattest_result check_group(const attempt *a) {
  anonattest_epid_group *group = allocate(anonattest_epid_group_size());
  const anonattest_epid_verifier verifier = {.group = group};
  const anonattest_result result =
      anonattest_epid_group_load(group, anonattest_epid_group_size(), a->bytes, ca_of(a));
  if (result != ANONATTEST_OK) {
    EXPECT_RESULT(ANONATTEST_ARGUMENT, verify(&verifier, signature));
    return result;
  }
  anonattest_bytes body;
  EXPECT_OK(anonattest_file_open(&body, ANONATTEST_FILE_GROUP, a->bytes, NULL));
  EXPECT(ca_of(a) == NULL || same(body, bare_group));
  EXPECT(memcmp(anonattest_epid_group_id(group), body.data + HEADER, GID) == 0);
  /* On FP256BN a signature covers only the group's points and hash. */
  const size_t covered = ANONATTEST_PER_CURVE(GROUP_H1, 0);
  const bool is_ours =
      memcmp(body.data + covered, bare_group.data + covered, body.size - covered) == 0 &&
      ((body.data[HEADER + 1] ^ bare_group.data[HEADER + 1]) & 0x0F) == 0;
  EXPECT((verify(&verifier, signature) == ANONATTEST_OK) == is_ours);
  return result;
}

static anonattest_result check_key(const attempt *a) {
  uint8_t *full = allocate(ANONATTEST_EPID_KEY_BYTES);
  bool split = false;
  const anonattest_result result = anonattest_epid_key_expand(full, &split, named.group, a->bytes);
  EXPECT((result == ANONATTEST_OK) == is_genuine(a));
  if (result == ANONATTEST_OK && a->bytes.size == ANONATTEST_EPID_KEY_BYTES) {
    EXPECT(same(a->bytes, BYTES(full, ANONATTEST_EPID_KEY_BYTES)));
  }
  if (a->options & WITH_INDEX) {
    EXPECT_RESULT(result, try_member(named.group, a->bytes, NULL));
  }
  return leaving_nothing(full, ANONATTEST_EPID_KEY_BYTES, result);
}

/* It is believed: any values must be safe to compute with, and only the true ones may work. */
static anonattest_result check_precomputation(const attempt *a) {
  if (a->bytes.size != ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES) {
    return ANONATTEST_FILE_SIZE;
  }
  const size_t size = anonattest_epid_member_size();
  anonattest_epid_signer signer = {.member = allocate(size), .basename = named.signer.basename};
  const anonattest_result result =
      anonattest_epid_member_load(signer.member, size, named.group, full_key, a->bytes.data);
  if (result == ANONATTEST_OK) {
    uint8_t *again = allocate(a->bytes.size);
    EXPECT_OK(anonattest_epid_member_precomputation(again, signer.member));
    EXPECT(same(a->bytes, BYTES(again, a->bytes.size)));
    EXPECT((verify(&named.verifier, sign(&signer)) == ANONATTEST_OK) == is_genuine(a));
  }
  return leaving_nothing(signer.member, size, result);
}

static anonattest_result check_issuer_key(const attempt *a) {
  const anonattest_result result = try_issuer(named.group, a->bytes);
  EXPECT((result == ANONATTEST_OK) == is_genuine(a));
  return result;
}

static anonattest_result check_request(const attempt *a) {
  const join *j = &joins[a->sample->variant];
  uint8_t *credential = allocate(ANONATTEST_EPID_CREDENTIAL_BYTES);
  const anonattest_result result =
      anonattest_epid_issue_credential(credential, j->issuer, a->bytes, j->nonce, entropy());
  EXPECT((result == ANONATTEST_OK) == is_genuine(a));
  return leaving_nothing(credential, ANONATTEST_EPID_CREDENTIAL_BYTES, result);
}

static anonattest_result check_credential(const attempt *a) {
  uint8_t *key = allocate(ANONATTEST_EPID_KEY_BYTES);
  const anonattest_result result =
      anonattest_epid_join_finish(key, named.group, joins[a->sample->variant].secret, a->bytes);
  EXPECT((result == ANONATTEST_OK) == is_genuine(a));
  return leaving_nothing(key, ANONATTEST_EPID_KEY_BYTES, result);
}

/* Any basename hashes to a point that a list may hold. */
static anonattest_result check_basename(const attempt *a) {
  const uint8_t *base = base_of(named.group, &a->bytes);
  anonattest_epid_list list = *lists[ANONATTEST_EPID_SIG_RL];
  list.count = 1;
  list.entries =
      patched(patched(entry_of(signature), 0, BYTES(base, POINT)), POINT, BYTES(base, POINT)).data;
  (void)write_list(&list);
  return ANONATTEST_OK;
}

static void expect_succession(const anonattest_epid_list *list, bool is_unchanged) {
  const anonattest_epid_list *current = lists[list->kind];
  const bool same_subject = list->base == NULL || memcmp(list->base, current->base, POINT) == 0;
  EXPECT((anonattest_epid_list_check_update(current, list) == ANONATTEST_OK) ==
         (same_subject && (is_unchanged || list->version > current->version)));
}

/* A member signs against any SigRL that loads, unless it is listed. */
static void use_sig_rl(const attempt *a, const anonattest_epid_list *list) {
  anonattest_epid_signer signer = named.signer;
  anonattest_epid_verifier verifier = verifier_of(a);
  signer.sig_rl = verifier.sig_rl = list;
  anonattest_bytes emitted;
  const anonattest_result result = sign_stream(&emitted, &signer, NULL, entropy());
  if (result == ANONATTEST_OK) {
    EXPECT(position_of(entry_of(signature), list->entries, list->count) == list->count);
    EXPECT_OK(verify(&verifier, emitted));
  } else {
    EXPECT(result == ANONATTEST_MEMBER_LISTED && emitted.size == 0);
  }
  tally("signing against a SigRL", result);
}

/* What revokes the member, in a list that is searched. */
static anonattest_bytes revoking_entry(anonattest_epid_list_kind kind) {
  if (kind == ANONATTEST_EPID_PRIV_RL) {
    return slice(full_key, KEY_F, SCALAR);
  }
  return kind == ANONATTEST_EPID_GROUP_RL ? slice(bare_group, HEADER, GID)
                                          : slice(signature, SIGNATURE_K, POINT);
}

/* With or without an index, the verdict is that of a search for the member's bytes. */
static void use_searched_list(const attempt *a, anonattest_epid_list *list) {
  anonattest_epid_verifier verifier = verifier_of(a);
  verifier.priv_rl = list->kind == ANONATTEST_EPID_PRIV_RL ? list : NULL;
  verifier.group_rl = list->kind == ANONATTEST_EPID_GROUP_RL ? list : NULL;
  verifier.verifier_rl = list->kind == ANONATTEST_EPID_VERIFIER_RL ? list : NULL;
  if (list->base != NULL && memcmp(list->base, verifier.base, POINT) != 0) {
    EXPECT_RESULT(ANONATTEST_LIST_OTHER_BASENAME, verify(&verifier, signature));
    return;
  }
  if (a->options & WITH_INDEX) {
    const size_t size = anonattest_epid_index_size(list->count);
    anonattest_epid_index *index = allocate(size);
    EXPECT_OK(anonattest_epid_index_build(index, size, list, NULL, verifier.base, verifier.scratch,
                                          verifier.scratch_size));
    list->index = index;
  }
  anonattest_epid_report report;
  const anonattest_result result = anonattest_epid_verify(&report, &verifier, signature, MESSAGE);
  const uint32_t position = position_of(revoking_entry(list->kind), list->entries, list->count);
  EXPECT(position == list->count ? result == ANONATTEST_OK
                                 : result != ANONATTEST_OK && report.entry == position);
  tally("verifying against a list", result);
}

static const anonattest_file_type LIST_TYPES[] = {ANONATTEST_FILE_PRIV_RL, ANONATTEST_FILE_SIG_RL,
                                                  ANONATTEST_FILE_GROUP_RL};

static anonattest_result check_list(const attempt *a) {
  const anonattest_epid_list_kind kind = a->sample->variant;
  const uint8_t *gid = anonattest_epid_group_id(named.group);
  anonattest_epid_list list;
  const anonattest_result result = anonattest_epid_list_open(&list, kind, a->bytes, ca_of(a), gid);
  EXPECT_RESULT(result,
                anonattest_epid_list_open_after(&list, kind, a->bytes, ca_of(a), gid, lists[kind]));
  const anonattest_result unchecked = anonattest_epid_list_open_unchecked(&list, kind, a->bytes);
  if (result != ANONATTEST_OK) {
    return result;
  }
  EXPECT_OK(unchecked);
  anonattest_bytes body = a->bytes;
  if (kind != ANONATTEST_EPID_VERIFIER_RL) {
    EXPECT_OK(anonattest_file_open(&body, LIST_TYPES[kind], a->bytes, NULL));
    EXPECT(ca_of(a) == NULL || same(body, bare_lists[kind]));
  }
  EXPECT(same(write_list(&list), body));
  expect_succession(&list, same(body, bare_lists[kind]));
  if (kind == ANONATTEST_EPID_SIG_RL) {
    use_sig_rl(a, &list);
  } else {
    use_searched_list(a, &list);
  }
  return result;
}

/* Without a SigRL the proofs are not read, and on FP256BN neither its version nor their count is
 * hashed. Every other byte is covered. */
static bool has_genuine_head(const attempt *a, const anonattest_epid_signature_info *info) {
  const size_t covered = PLAIN_HEAD + (info->split ? SCALAR : 0) - ANONATTEST_PER_CURVE(8, 0);
  bool found = false;
  for (const format_sample *s = samples; s < samples + sample_count; s++) {
    anonattest_epid_signature_info known;
    found |= s->check == a->sample->check &&
             anonattest_epid_signature_read(&known, s->bytes) == ANONATTEST_OK &&
             known.split == info->split && begins_with(a->bytes, BYTES(s->bytes.data, covered));
  }
  return found;
}

static anonattest_result check_signature(const attempt *a) {
  anonattest_epid_verifier verifier = verifier_of(a);
  verifier.sig_rl = a->options & WITH_SIG_RL ? sig_rls[a->sample->variant] : NULL;
  verifier.base = a->options & WITH_INDEX ? NULL : verifier.base;
  const anonattest_result result = verify(&verifier, a->bytes);
  anonattest_epid_signature_info info;
  const anonattest_result shape = anonattest_epid_signature_read(&info, a->bytes);
  EXPECT(anonattest_epid_signatures_linked(a->bytes, signature) ==
         (shape == ANONATTEST_OK &&
          begins_with(a->bytes, BYTES(signature.data, SIGNATURE_K + POINT))));
  if (shape != ANONATTEST_OK) {
    EXPECT_RESULT(shape, result);
  } else if (verifier.sig_rl != NULL) {
    EXPECT((result == ANONATTEST_OK) == (is_genuine(a) && info.proof_count > 0));
  } else {
    EXPECT((result == ANONATTEST_OK) == has_genuine_head(a, &info));
  }
  return result;
}

static void add_keys(void) {
  full_key = sample(MEMBER_KEY);
  add_sample((format_sample){"key", check_key, "hiPsf", full_key});
  add_sample((format_sample){"key", check_key, "hiPsf", sample(OTHER_KEY)});
  add_sample((format_sample){"issuer key", check_issuer_key, "his", sample(ISSUER_KEY)});
  add_sample((format_sample){"precomputation", check_precomputation, "h|q",
                             sample(MEMBER_PRECOMPUTATION)});
  for (unsigned split = 0; split < KEY_KINDS; split++) {
    join *j = &joins[split];
    *j = start_join(split);
    EXPECT_OK(issue(j, j->request));
    add_sample((format_sample){"join request", check_request, "hP|s", j->request, split});
    add_sample((format_sample){"credential", check_credential, "hiPs",
                               BYTES(j->credential, sizeof j->credential), split});
  }
#ifndef ANONATTEST_BLS12_381
  uint8_t *compressed = allocate(ANONATTEST_EPID_COMPRESSED_KEY_BYTES);
  EXPECT_OK(anonattest_epid_issue_compressed_key(compressed, joins[0].issuer, entropy()));
  add_sample((format_sample){"key", check_key, "iqs",
                             BYTES(compressed, ANONATTEST_EPID_COMPRESSED_KEY_BYTES)});
#endif
}

static void add_lists(void) {
  static const struct {
    const char *name, *layout, *signed_layout;
    uint32_t count;
  } KINDS[] = {{"PrivRL", "hinn|f", SIGNED("hinn|f"), LONG_LIST},
               {"SigRL", "hinn|PK", SIGNED("hinn|PK"), PROOFS},
               {"GroupRL", "hnn|i", SIGNED("hnn|i"), 3},
               {"VerifierRL", "hiPnn|K", NULL, 5}};
  for (EACH_KIND(kind)) {
    const char *name = KINDS[kind].name;
    lists[kind] = make_list(&named.verifier, kind, KINDS[kind].count, 0, NULL);
    bare_lists[kind] = write_list(lists[kind]);
    const anonattest_bytes own =
        kind == ANONATTEST_EPID_SIG_RL ? entry_of(signature) : revoking_entry(kind);
    const anonattest_bytes revoking = write_list(make_list(&named.verifier, kind, 2, 1, own.data));
    add_sample((format_sample){name, check_list, KINDS[kind].layout, bare_lists[kind], kind});
    add_sample((format_sample){name, check_list, KINDS[kind].layout, revoking, kind});
    if (kind != ANONATTEST_EPID_VERIFIER_RL) {
      add_sample((format_sample){name, check_list, KINDS[kind].signed_layout,
                                 ca_sign(LIST_TYPES[kind], bare_lists[kind]), kind});
    }
  }
}

static void add_signature(anonattest_epid_signer signer, const anonattest_epid_list *sig_rl) {
  const char *layout =
      anonattest_epid_member_is_split(signer.member) ? "PKPssssssnn|Pssss" : "hPKPsssssnn|Psss";
  signer.sig_rl = sig_rl;
  add_sample(
      (format_sample){"signature", check_signature, layout, sign(&signer), sig_rl == sig_rls[1]});
}

static void add_signatures(void) {
  anonattest_epid_signer other = named.signer;
  other.member = load_member(named.group, sample(OTHER_KEY), sample(OTHER_PRECOMPUTATION).data);
  sig_rls[0] = lists[ANONATTEST_EPID_SIG_RL];
  sig_rls[1] = make_list(&named.verifier, ANONATTEST_EPID_SIG_RL, LONG_LIST, 0, NULL);
  add_signature(named.signer, NULL);
  add_signature(named.signer, sig_rls[0]);
  add_signature(named.signer, sig_rls[1]);
  add_signature(other, NULL);
  add_signature(other, sig_rls[0]);
}

void add_samples(void) {
  named = set_named_scene();
  tables = verifier_tables(named.group);
  signature = sign(&named.signer);
  ca_secret = vector("ca-secret.bin").data;
  uint8_t *made = allocate(ANONATTEST_CA_CERTIFICATE_BYTES);
  EXPECT_OK(anonattest_ca_certify(made, ca_secret, entropy()));
  certificate = BYTES(made, ANONATTEST_CA_CERTIFICATE_BYTES);
  bare_group = sample(BARE_GROUP);
  signed_group = sample(SIGNED_GROUP);

  add_sample((format_sample){"certificate", check_certificate, "n|s", certificate});
  add_sample((format_sample){"group", check_group, "hiPPQ", bare_group});
  add_sample((format_sample){"group", check_group, SIGNED("hiPPQss"), signed_group});
  add_sample((format_sample){"basename", check_basename, "n", *named.signer.basename});
  add_keys();
  add_lists();
  add_signatures();
}
