#include "fixtures.h"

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

scene set_scene(void) {
  anonattest_epid_group *group = load_group(vector("sha256/group.bin"));
  anonattest_epid_member *member =
      load_member(group, vector("sha256/member.bin"), vector("sha256/member-precomp.bin").data);
  return (scene){group, {.member = member}, {.group = group}};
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
  for (size_t at = 0; kind == ANONATTEST_EPID_SIG_RL && at < count * size; at += POINT) {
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
