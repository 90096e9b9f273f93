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
  GT = 384,
  SIG_RL_ENTRY = 2 * POINT,
  GROUP_H1 = GID,
  GROUP_H2 = GROUP_H1 + POINT,
  GROUP_W = GROUP_H2 + POINT,
  KEY_A = GID,
  KEY_X = KEY_A + POINT,
  KEY_F = KEY_X + SCALAR,
  SIGNATURE_K = POINT,
  SIGNATURE_C = 3 * POINT,
  PLAIN_HEAD = 360,
  PLAIN_PROOF = 160
};

/* The memory for an opaque object and its size, as two arguments. */
#define ROOM_FOR(type) allocate(anonattest_epid_##type##_size()), anonattest_epid_##type##_size()

/* Enough entries for the methods that only long lists repay. */
#define LONG_LIST 33

#define MESSAGE text("message")

anonattest_epid_group *load_group(anonattest_bytes file);
anonattest_epid_issuer *load_issuer(const anonattest_epid_group *group, anonattest_bytes key);
anonattest_epid_member *load_member(const anonattest_epid_group *group, anonattest_bytes key,
                                    const uint8_t *precomputation);
anonattest_epid_member_tables *member_tables(const anonattest_epid_member *member);
anonattest_epid_verifier_tables *verifier_tables(const anonattest_epid_group *group);
anonattest_epid_presignature *presign(const anonattest_epid_signer *signer);

/* The SHA-256 group of the vectors, and its plain member. */
typedef struct {
  anonattest_epid_group *group;
  anonattest_epid_signer signer;
  anonattest_epid_verifier verifier;
} scene;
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

anonattest_bytes write_list(const anonattest_epid_list *list);

/* Version 1 of a list with `count` entries that revoke nobody, except for `entry` (optional) at
 * `index`. The entry is not validated. A VerifierRL is for the verifier's base. */
anonattest_epid_list *make_list(const anonattest_epid_verifier *verifier,
                                anonattest_epid_list_kind kind, uint32_t count, uint32_t index,
                                const uint8_t *entry);

#endif
