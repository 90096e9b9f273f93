#include "side.h"

#define MESSAGE text("message")
#define AMPLE 4096

/* Sets `bytes` to new memory of this size, and returns that. */
static uint8_t *room(anonattest_bytes *bytes, size_t size) {
  uint8_t *memory = allocate(size);
  *bytes = (anonattest_bytes){memory, size};
  return memory;
}

/* New memory for an object in `slot`, and its size, as two arguments. */
#define OBJECT(slot, type) (slot) = allocate(anonattest_##type##_size()), anonattest_##type##_size()

static void make_epid(side *r) {
  const uint8_t gid[ANONATTEST_EPID_GID_BYTES] = {0};
  const uint8_t *secret = random_scalar();
  EXPECT_OK(anonattest_epid_group_create(
      room(&r->epid.file, ANONATTEST_EPID_GROUP_BYTES),
      room(&r->epid.issuer_key, ANONATTEST_EPID_ISSUER_KEY_BYTES), gid, entropy()));
  EXPECT_OK(anonattest_epid_group_load(OBJECT(r->epid.group, epid_group), r->epid.file, NULL));
  const anonattest_epid_group *group = r->epid.group;
  EXPECT_OK(
      anonattest_epid_issuer_load(OBJECT(r->epid.issuer, epid_issuer), group, r->epid.issuer_key));
  EXPECT_OK(
      anonattest_epid_join_request(room(&r->epid.request, ANONATTEST_EPID_PLAIN_REQUEST_BYTES),
                                   group, false, secret, secret, entropy()));
  EXPECT_OK(
      anonattest_epid_issue_credential(room(&r->epid.credential, ANONATTEST_EPID_CREDENTIAL_BYTES),
                                       r->epid.issuer, r->epid.request, secret, entropy()));
  EXPECT_OK(anonattest_epid_join_finish(room(&r->epid.key, ANONATTEST_EPID_KEY_BYTES), group,
                                        secret, r->epid.credential));
  EXPECT_OK(
      anonattest_epid_member_load(OBJECT(r->epid.member, epid_member), group, r->epid.key, NULL));

  const anonattest_epid_signer signer = {.member = r->epid.member};
  size_t size = anonattest_epid_signature_size(&signer);
  EXPECT_OK(
      anonattest_epid_sign(room(&r->epid.signature, size), size, &signer, MESSAGE, entropy()));
  const anonattest_epid_verifier verifier = {.group = group};
  EXPECT_OK(anonattest_epid_verify(NULL, &verifier, r->epid.signature, MESSAGE));
  EXPECT_OK(
      anonattest_epid_presign(OBJECT(r->epid.presignature, epid_presignature), &signer, entropy()));
  EXPECT_OK(anonattest_epid_member_tables_build(OBJECT(r->epid.member_tables, epid_member_tables),
                                                signer.member));
  EXPECT_OK(anonattest_epid_verifier_tables_build(
      OBJECT(r->epid.verifier_tables, epid_verifier_tables), group));

  anonattest_epid_list *list = &r->epid.list;
  *list = (anonattest_epid_list){.kind = ANONATTEST_EPID_GROUP_RL, .count = 1, .entries = secret};
  size = anonattest_epid_list_size(list->kind, list->count);
  EXPECT_OK(anonattest_epid_list_write(room(&r->epid.list_file, size), size, list));
  anonattest_epid_index *index = allocate(AMPLE);
  EXPECT_OK(anonattest_epid_index_build(index, AMPLE, list, NULL, NULL, NULL, 0));
  list->index = index;
}

static void make_daa(side *r) {
  uint8_t key[ANONATTEST_DAA_SCALAR_BYTES];
  const uint8_t *secret = random_scalar(); /* of the CA, and of the endorsement key */
  EXPECT_OK(anonattest_daa_group_create(room(&r->daa.file, ANONATTEST_DAA_ISSUER_PUBLIC_BYTES),
                                        room(&r->daa.issuer_key, ANONATTEST_DAA_ISSUER_KEY_BYTES),
                                        entropy()));
  EXPECT_OK(anonattest_daa_group_load(OBJECT(r->daa.group, daa_group), r->daa.file, NULL));
  const anonattest_daa_group *group = r->daa.group;
  EXPECT_OK(
      anonattest_daa_issuer_load(OBJECT(r->daa.issuer, daa_issuer), group, r->daa.issuer_key));
  EXPECT_OK(anonattest_daa_issue_key(key, room(&r->daa.issued, ANONATTEST_DAA_ISSUED_BYTES),
                                     r->daa.issuer, entropy()));
  EXPECT_OK(
      anonattest_daa_signer_hello(room(&r->daa.hello, ANONATTEST_DAA_HELLO_BYTES), key, secret));
  r->daa.membership = allocate(ANONATTEST_DAA_MEMBERSHIP_BYTES);
  EXPECT_OK(anonattest_daa_signer_accept(r->daa.membership, key, r->daa.file.data, r->daa.issued));

  anonattest_daa_claim claim = {.message = {MESSAGE}};
  EXPECT_OK(anonattest_daa_sign(room(&claim.signature, ANONATTEST_DAA_SIGNATURE_BYTES),
                                r->daa.membership, r->daa.issued.data, &claim.message, entropy()));
  EXPECT_OK(anonattest_daa_verify(NULL, &(anonattest_daa_verifier){group}, &claim, entropy()));
  r->daa.signature = claim.signature;

  size_t size = r->daa.file.size + ANONATTEST_DAA_CONTAINER_OVERHEAD;
  EXPECT_OK(anonattest_daa_group_sign(room(&r->daa.container, size), group, secret, entropy()));
  const anonattest_daa_list list = {ANONATTEST_DAA_ROGUE_LIST,
                                    .group_id = anonattest_daa_group_id(group)};
  size = anonattest_daa_list_size(list.kind, 0);
  EXPECT_OK(
      anonattest_daa_list_sign(room(&r->daa.list_file, size), size, &list, secret, entropy()));
}

side ANONATTEST_PER_CURVE(make_fp256bn, make_bls12_381)(void) {
  side made;
  make_epid(&made);
  make_daa(&made);
  return made;
}

static void refuse_objects(const side *own, const side *foreign) {
  void *out = allocate(AMPLE);
  const anonattest_epid_signer signer = {.member = own->epid.member};
  const anonattest_epid_group *group = own->epid.group;
  const anonattest_result results[] = {
      anonattest_epid_verifier_check(&(anonattest_epid_verifier){.group = foreign->epid.group}),
      anonattest_epid_verifier_check(
          &(anonattest_epid_verifier){.group = group, .tables = foreign->epid.verifier_tables}),
      anonattest_epid_verifier_check(
          &(anonattest_epid_verifier){.group = group, .group_rl = &foreign->epid.list}),
      anonattest_epid_issue_key(out, foreign->epid.issuer, false, entropy()),
      anonattest_epid_sign(out, AMPLE, &(anonattest_epid_signer){.member = foreign->epid.member},
                           MESSAGE, entropy()),
      anonattest_epid_sign(
          out, AMPLE,
          &(anonattest_epid_signer){.member = signer.member, .tables = foreign->epid.member_tables},
          MESSAGE, entropy()),
      anonattest_daa_credential_check(foreign->daa.group, own->daa.issued, NULL, entropy()),
      anonattest_daa_issue_key(out, allocate(AMPLE), foreign->daa.issuer, entropy()),
  };
  for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
    EXPECT_RESULT(ANONATTEST_ARGUMENT, results[i]);
  }
  EXPECT_RESULT(ANONATTEST_PRESIGNATURE_SPENT,
                anonattest_epid_sign_presigned(out, AMPLE, foreign->epid.presignature, &signer,
                                               MESSAGE, entropy()));
}

/* FP256BN's formats have no header to name a curve, so it can only call a file malformed. */
static void refuse_files(const side *own, const side *foreign) {
  const size_t large = (size_t)1 << 18; /* for any object */
  void *out = allocate(large);
  const anonattest_epid_group *group = own->epid.group;
  const anonattest_daa_claim claim = {foreign->daa.signature, {MESSAGE}};
  const anonattest_result results[] = {
      anonattest_epid_group_load(out, large, foreign->epid.file, NULL),
      anonattest_epid_issuer_load(out, large, group, foreign->epid.issuer_key),
      anonattest_epid_issue_credential(out, own->epid.issuer, foreign->epid.request, entropy(),
                                       entropy()),
      anonattest_epid_join_finish(out, group, random_scalar(), foreign->epid.credential),
      anonattest_epid_member_load(out, large, group, foreign->epid.key, NULL),
      anonattest_epid_verify(NULL, &(anonattest_epid_verifier){.group = group},
                             foreign->epid.signature, MESSAGE),
      anonattest_epid_list_open(out, ANONATTEST_EPID_GROUP_RL, foreign->epid.list_file, NULL, NULL),
      anonattest_daa_group_load(out, large, foreign->daa.file, NULL),
      anonattest_daa_group_load(out, large, foreign->daa.container, NULL),
      anonattest_daa_issuer_load(out, large, own->daa.group, foreign->daa.issuer_key),
      anonattest_daa_hello_read(out, foreign->daa.hello),
      anonattest_daa_credential_check(own->daa.group, foreign->daa.issued, NULL, entropy()),
      anonattest_daa_signer_prove(out, foreign->daa.membership, random_scalar(), &claim.message,
                                  entropy()),
      anonattest_daa_verify(NULL, &(anonattest_daa_verifier){own->daa.group}, &claim, entropy()),
      anonattest_daa_list_open(out, ANONATTEST_DAA_ROGUE_LIST, foreign->daa.list_file, NULL, NULL),
  };
  for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
    EXPECT(anonattest_status_of(results[i]) == ANONATTEST_STATUS_MALFORMED);
    EXPECT_RESULT(ON_FP256BN ? results[i] : ANONATTEST_FILE_CURVE, results[i]);
  }
}

void ANONATTEST_PER_CURVE(refuse_on_fp256bn, refuse_on_bls12_381)(const side *own,
                                                                  const side *foreign) {
  refuse_objects(own, foreign);
  refuse_files(own, foreign);
}
