#include "fixtures.h"

#ifdef ANONATTEST_BLS12_381
static const size_t SAMPLE_SIZES[SAMPLES] = {
    [BARE_GROUP] = ANONATTEST_EPID_GROUP_BYTES,
    [SIGNED_GROUP] = ANONATTEST_EPID_GROUP_BYTES + ANONATTEST_SIGNED_FILE_OVERHEAD,
    [ISSUER_KEY] = ANONATTEST_EPID_ISSUER_KEY_BYTES,
    [MEMBER_KEY] = ANONATTEST_EPID_KEY_BYTES,
    [OTHER_KEY] = ANONATTEST_EPID_KEY_BYTES,
    [MEMBER_PRECOMPUTATION] = ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES,
    [OTHER_PRECOMPUTATION] = ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES,
};

/* Each is made once in a process, from entropy of its own. */
/* NOLINTNEXTLINE(misc-no-recursion): a sample needs only earlier ones */
anonattest_bytes sample(sample_name name) {
  static uint8_t files[SAMPLES][ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES];
  const uint8_t fixed[ANONATTEST_ENTROPY_BYTES] = {0xFF, (uint8_t)name};
  uint8_t *file = files[name];
  if (files[BARE_GROUP][0] == 0) {
    const uint8_t gid[GID] = {[GID - 1] = 7};
    const uint8_t first[ANONATTEST_ENTROPY_BYTES] = {1};
    EXPECT_OK(anonattest_epid_group_create(files[BARE_GROUP], files[ISSUER_KEY], gid, first));
  }
  if (file[0] == 0 && name == SIGNED_GROUP) {
    EXPECT_OK(anonattest_ca_sign(file, ANONATTEST_FILE_GROUP, sample(BARE_GROUP),
                                 vector("ca-secret.bin").data, fixed));
  } else if (file[0] == 0 && name <= OTHER_KEY) {
    const anonattest_epid_group *group = load_group(sample(BARE_GROUP));
    EXPECT_OK(
        anonattest_epid_issue_key(file, load_issuer(group, sample(ISSUER_KEY)), false, fixed));
  } else if (file[0] == 0) {
    const anonattest_bytes key = sample(name == MEMBER_PRECOMPUTATION ? MEMBER_KEY : OTHER_KEY);
    const anonattest_epid_group *group = load_group(sample(BARE_GROUP));
    EXPECT_OK(anonattest_epid_member_precomputation(file, load_member(group, key, NULL)));
  }
  return (anonattest_bytes){copy_of(file, SAMPLE_SIZES[name]), SAMPLE_SIZES[name]};
}
#else
anonattest_bytes sample(sample_name name) {
  static const char *const PATHS[SAMPLES] = {
      [SIGNED_GROUP] = "sha256/group.bin",
      [BARE_GROUP] = "sha256/group-bare.bin",
      [ISSUER_KEY] = "sha256/issuer-key.bin",
      [MEMBER_KEY] = "sha256/member.bin",
      [MEMBER_PRECOMPUTATION] = "sha256/member-precomp.bin",
      [OTHER_KEY] = "sha256/member-split.bin",
      [OTHER_PRECOMPUTATION] = "sha256/member-split-precomp.bin",
  };
  return vector(PATHS[name]);
}
#endif

anonattest_epid_group *load_group(anonattest_bytes file) {
  anonattest_epid_group *group = allocate(anonattest_epid_group_size());
  EXPECT_OK(anonattest_epid_group_load(group, anonattest_epid_group_size(), file, NULL));
  return group;
}

anonattest_epid_issuer *load_issuer(const anonattest_epid_group *group, anonattest_bytes key) {
  anonattest_epid_issuer *issuer = allocate(anonattest_epid_issuer_size());
  EXPECT_OK(anonattest_epid_issuer_load(issuer, anonattest_epid_issuer_size(), group, key));
  return issuer;
}

anonattest_epid_member *load_member(const anonattest_epid_group *group, anonattest_bytes key,
                                    const uint8_t *precomputation) {
  const size_t size = anonattest_epid_member_size();
  anonattest_epid_member *member = allocate(size);
  EXPECT_OK(anonattest_epid_member_load(member, size, group, key, precomputation));
  return member;
}

anonattest_epid_member_tables *member_tables(const anonattest_epid_member *member) {
  const size_t size = anonattest_epid_member_tables_size();
  anonattest_epid_member_tables *tables = allocate(size);
  EXPECT_OK(anonattest_epid_member_tables_build(tables, size, member));
  return tables;
}

anonattest_epid_verifier_tables *verifier_tables(const anonattest_epid_group *group) {
  const size_t size = anonattest_epid_verifier_tables_size();
  anonattest_epid_verifier_tables *tables = allocate(size);
  EXPECT_OK(anonattest_epid_verifier_tables_build(tables, size, group));
  return tables;
}

anonattest_epid_presignature *presign(const anonattest_epid_signer *signer) {
  const size_t size = anonattest_epid_presignature_size();
  anonattest_epid_presignature *presignature = allocate(size);
  EXPECT_OK(anonattest_epid_presign(presignature, size, signer, entropy()));
  return presignature;
}

scene copy_scene(const anonattest_epid_group *group, const anonattest_epid_member *member) {
  anonattest_epid_group *copy = copy_of(group, anonattest_epid_group_size());
  return (scene){copy, {.member = copy_of(member, anonattest_epid_member_size())}, {.group = copy}};
}

scene set_scene(void) {
  static const anonattest_epid_group *group;
  static const anonattest_epid_member *member;
  if (group == NULL) {
    group = kept(load_group(sample(BARE_GROUP)), anonattest_epid_group_size());
    member = kept(load_member(group, sample(MEMBER_KEY), sample(MEMBER_PRECOMPUTATION).data),
                  anonattest_epid_member_size());
  }
  return copy_scene(group, member);
}

scene set_named_scene(void) {
  scene s = set_scene();
  s.signer.basename = basename_of("shop");
  s.verifier.base = base_of(s.group, s.signer.basename);
  return s;
}

const anonattest_bytes *basename_of(const char *string) {
  const anonattest_bytes name = text(string);
  return copy_of(&name, sizeof name);
}

const uint8_t *base_of(const anonattest_epid_group *group, const anonattest_bytes *name) {
  uint8_t *base = allocate(POINT);
  EXPECT_OK(anonattest_epid_hash_basename(base, group, *name));
  return base;
}

anonattest_bytes sign_with(const anonattest_epid_signer *signer, const uint8_t *randomness) {
  const size_t size = anonattest_epid_signature_size(signer);
  uint8_t *signature = allocate(size);
  EXPECT_OK(anonattest_epid_sign(signature, size, signer, MESSAGE, randomness));
  return (anonattest_bytes){signature, size};
}

anonattest_bytes sign(const anonattest_epid_signer *signer) {
  return sign_with(signer, entropy());
}

anonattest_result try_to_sign(const anonattest_epid_signer *signer) {
  const size_t ample = 4096;
  return anonattest_epid_sign(allocate(ample), ample, signer, MESSAGE, entropy());
}

typedef struct {
  uint8_t *data;
  size_t size;
} collection;

static void collect(void *context, anonattest_bytes piece) {
  collection *pieces = context;
  EXPECT(piece.size > 0 && piece.size <= (size_t)4 * (PLAIN_PROOF + SCALAR));
  memcpy(pieces->data + pieces->size, piece.data, piece.size);
  pieces->size += piece.size;
}

anonattest_result sign_stream(anonattest_bytes *emitted, const anonattest_epid_signer *signer,
                              anonattest_epid_presignature *presignature,
                              const uint8_t *randomness) {
  collection pieces = {allocate(anonattest_epid_signature_size(signer))};
  const anonattest_result result = anonattest_epid_sign_stream(
      &(anonattest_sink){collect, &pieces}, presignature, signer, MESSAGE, randomness);
  *emitted = (anonattest_bytes){pieces.data, pieces.size};
  return result;
}

anonattest_result verify(const anonattest_epid_verifier *verifier, anonattest_bytes signature) {
  return anonattest_epid_verify(NULL, verifier, signature, MESSAGE);
}

anonattest_bytes entry_of(anonattest_bytes signature) {
  return slice(signature, SIGNATURE_B, SIG_RL_ENTRY);
}

anonattest_bytes with_identity(anonattest_bytes bytes, size_t offset, size_t size) {
  return filled(filled(bytes, offset, size, 0), offset, 1, ANONATTEST_PER_CURVE(0, 0xC0));
}

anonattest_bytes write_list(const anonattest_epid_list *list) {
  const size_t size = anonattest_epid_list_size(list->kind, list->count);
  uint8_t *file = allocate(size);
  EXPECT_OK(anonattest_epid_list_write(file, size, list));
  return (anonattest_bytes){file, size};
}

anonattest_epid_list *make_list(const anonattest_epid_verifier *verifier,
                                anonattest_epid_list_kind kind, uint32_t count, uint32_t index,
                                const uint8_t *entry) {
  const size_t size = anonattest_epid_list_entry_size(kind);
  uint8_t *entries = random_bytes(count * size);
  for (size_t at = 0; kind == ANONATTEST_EPID_PRIV_RL && at < count * size; at += SCALAR) {
    memcpy(entries + at, random_scalar(), SCALAR);
  }
  const bool holds_points =
      kind == ANONATTEST_EPID_SIG_RL || (kind == ANONATTEST_EPID_VERIFIER_RL && !ON_FP256BN);
  for (size_t at = 0; holds_points && at < count * size; at += POINT) {
    const anonattest_bytes name = {entropy(), ANONATTEST_ENTROPY_BYTES};
    memcpy(entries + at, base_of(verifier->group, &name), POINT);
  }
  if (entry != NULL) {
    memcpy(entries + index * size, entry, size);
  }
  const anonattest_epid_list list = {
      .kind = kind,
      .version = 1,
      .count = count,
      .gid = kind == ANONATTEST_EPID_GROUP_RL ? NULL : anonattest_epid_group_id(verifier->group),
      .base = kind == ANONATTEST_EPID_VERIFIER_RL ? verifier->base : NULL,
      .entries = entries,
  };
  return copy_of(&list, sizeof list);
}

anonattest_result try_to_load(anonattest_bytes file, const anonattest_bytes *ca) {
  return anonattest_epid_group_load(ROOM_FOR(group), file, ca);
}

anonattest_result try_to_open(anonattest_epid_list_kind kind, anonattest_bytes file,
                              const uint8_t *gid) {
  anonattest_epid_list list;
  return anonattest_epid_list_open(&list, kind, file, NULL, gid);
}

anonattest_result try_issuer(const anonattest_epid_group *group, anonattest_bytes key) {
  const size_t size = anonattest_epid_issuer_size();
  anonattest_epid_issuer *issuer = allocate(size);
  const anonattest_result result = anonattest_epid_issuer_load(issuer, size, group, key);
  EXPECT(is_zero(issuer, size) == (result != ANONATTEST_OK));
  return result;
}

anonattest_result try_member(const anonattest_epid_group *group, anonattest_bytes key,
                             const uint8_t *precomputation) {
  const size_t size = anonattest_epid_member_size();
  anonattest_epid_member *member = allocate(size);
  const anonattest_result result =
      anonattest_epid_member_load(member, size, group, key, precomputation);
  EXPECT(is_zero(member, size) == (result != ANONATTEST_OK));
  return result;
}

join start_join(bool split) {
  join j = {.group = load_group(sample(SIGNED_GROUP)), .nonce = entropy()};
  const size_t size =
      split ? ANONATTEST_EPID_SPLIT_REQUEST_BYTES : ANONATTEST_EPID_PLAIN_REQUEST_BYTES;
  uint8_t *request = allocate(size);
  j.issuer = load_issuer(j.group, sample(ISSUER_KEY));
  EXPECT_OK(anonattest_epid_join_secret(j.secret, entropy()));
  EXPECT_OK(anonattest_epid_join_request(request, j.group, split, j.secret, j.nonce, entropy()));
  j.request = (anonattest_bytes){request, size};
  return j;
}

anonattest_result issue(join *j, anonattest_bytes request) {
  return anonattest_epid_issue_credential(j->credential, j->issuer, request, j->nonce, entropy());
}
