/* The steps that tests share. Each must succeed, and its result lasts until the test ends. */
#ifndef FIXTURES_H
#define FIXTURES_H

#include "anonattest/ca.h"
#include "anonattest/epid/issuer.h"
#include "anonattest/epid/member.h"
#include "anonattest/epid/verifier.h"
#include "harness.h"

/* Sizes and offsets of the wire format. */
enum {
  GID = ANONATTEST_EPID_GID_BYTES,
  POINT = ANONATTEST_EPID_POINT_BYTES,
  SCALAR = 32,
  GT = ANONATTEST_PER_CURVE(384, 576),
  SIG_RL_ENTRY = 2 * POINT,
  GROUP_H1 = HEADER + GID,
  GROUP_H2 = GROUP_H1 + POINT,
  GROUP_W = GROUP_H2 + POINT,
  KEY_A = HEADER + GID,
  KEY_X = KEY_A + POINT,
  KEY_F = KEY_X + SCALAR,
  ISSUER_GAMMA = HEADER + GID,
  REQUEST_C = HEADER + POINT,
  SIGNATURE_B = HEADER,
  SIGNATURE_K = SIGNATURE_B + POINT,
  SIGNATURE_C = SIGNATURE_B + 3 * POINT,
  PLAIN_HEAD = ANONATTEST_PER_CURVE(360, 324),
  PLAIN_PROOF = ANONATTEST_PER_CURVE(160, 144)
};

#define KEY_KINDS ANONATTEST_PER_CURVE(2, 1) /* plain, and split */

#define EACH_KIND(kind)                                                                            \
  anonattest_epid_list_kind kind = ANONATTEST_EPID_PRIV_RL;                                        \
  (kind) <= ANONATTEST_EPID_VERIFIER_RL;                                                           \
  (kind)++

/* The memory for an opaque object and its size, as two arguments. */
#define ROOM_FOR(type) allocate(anonattest_epid_##type##_size()), anonattest_epid_##type##_size()

/* Enough entries for the methods that only long lists repay. */
#define LONG_LIST 33

#define MESSAGE text("message")

/* The files of one group, which the CA of the vectors has signed. On FP256BN they are vectors too,
 * and the other key is split. On BLS12-381 the library makes them. */
typedef enum {
  BARE_GROUP,
  SIGNED_GROUP,
  ISSUER_KEY,
  MEMBER_KEY,
  OTHER_KEY,
  MEMBER_PRECOMPUTATION,
  OTHER_PRECOMPUTATION,
  SAMPLES
} sample_name;
anonattest_bytes sample(sample_name name);

anonattest_epid_group *load_group(anonattest_bytes file);
anonattest_epid_issuer *load_issuer(const anonattest_epid_group *group, anonattest_bytes key);
anonattest_epid_member *load_member(const anonattest_epid_group *group, anonattest_bytes key,
                                    const uint8_t *precomputation);
anonattest_epid_member_tables *member_tables(const anonattest_epid_member *member);
anonattest_epid_verifier_tables *verifier_tables(const anonattest_epid_group *group);
anonattest_epid_presignature *presign(const anonattest_epid_signer *signer);

/* The group of the samples, and its plain member. */
typedef struct {
  anonattest_epid_group *group;
  anonattest_epid_signer signer;
  anonattest_epid_verifier verifier;
} scene;
scene copy_scene(const anonattest_epid_group *group, const anonattest_epid_member *member);
scene set_scene(void);
scene set_named_scene(void); /* with a basename on both sides */

const anonattest_bytes *basename_of(const char *string);
const uint8_t *base_of(const anonattest_epid_group *group, const anonattest_bytes *name);

/* These sign and verify MESSAGE. */
anonattest_bytes sign_with(const anonattest_epid_signer *signer, const uint8_t *randomness);
anonattest_bytes sign(const anonattest_epid_signer *signer);
anonattest_result try_to_sign(const anonattest_epid_signer *signer);
/* `emitted` is what reached the sink, which is given no piece longer than four proofs. */
anonattest_result sign_stream(anonattest_bytes *emitted, const anonattest_epid_signer *signer,
                              anonattest_epid_presignature *presignature,
                              const uint8_t *randomness);
anonattest_result verify(const anonattest_epid_verifier *verifier, anonattest_bytes signature);

/* A signature's B and K, which would revoke its member. */
anonattest_bytes entry_of(anonattest_bytes signature);
/* A copy with the identity for the point of this size. */
anonattest_bytes with_identity(anonattest_bytes bytes, size_t offset, size_t size);

anonattest_bytes write_list(const anonattest_epid_list *list);

/* Version 1 of a list with `count` entries that revoke nobody, except for `entry` (optional) at
 * `index`. The entry is not validated. A VerifierRL is for the verifier's base. */
anonattest_epid_list *make_list(const anonattest_epid_verifier *verifier,
                                anonattest_epid_list_kind kind, uint32_t count, uint32_t index,
                                const uint8_t *entry);

/* These give the result of a step that may fail. */
anonattest_result try_to_load(anonattest_bytes file, const anonattest_bytes *ca);
anonattest_result try_to_open(anonattest_epid_list_kind kind, anonattest_bytes file,
                              const uint8_t *gid);
anonattest_result try_issuer(const anonattest_epid_group *group, anonattest_bytes key);
/* A refused key must leave nothing in the object. */
anonattest_result try_member(const anonattest_epid_group *group, anonattest_bytes key,
                             const uint8_t *precomputation);

typedef struct {
  const anonattest_epid_group *group;
  const anonattest_epid_issuer *issuer;
  uint8_t secret[ANONATTEST_EPID_JOIN_SECRET_BYTES];
  uint8_t credential[ANONATTEST_EPID_CREDENTIAL_BYTES];
  const uint8_t *nonce;
  anonattest_bytes request;
} join;
join start_join(bool split);
anonattest_result issue(join *j, anonattest_bytes request);

#endif
