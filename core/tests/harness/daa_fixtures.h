/* The steps that DAA's tests share. Each must succeed unless it returns a result, and what it makes
 * lasts until the test ends. */
#ifndef DAA_FIXTURES_H
#define DAA_FIXTURES_H

#include "anonattest/daa/issuer.h"
#include "anonattest/daa/tpm.h"
#include "anonattest/daa/verifier.h"
#include "harness.h"

/* Sizes and offsets of the formats. */
enum {
  SCALAR = ANONATTEST_DAA_SCALAR_BYTES,
  POINT = ANONATTEST_DAA_POINT_BYTES,
  GROUP_KEY = ANONATTEST_DAA_GROUP_KEY_BYTES,
  GROUP = ANONATTEST_DAA_ISSUER_PUBLIC_BYTES,
  ISSUER_KEY = ANONATTEST_DAA_ISSUER_KEY_BYTES,
  CREDENTIAL = ANONATTEST_DAA_CREDENTIAL_BYTES,
  ISSUED = ANONATTEST_DAA_ISSUED_BYTES,
  HELLO = ANONATTEST_DAA_HELLO_BYTES,
  PENDING = ANONATTEST_DAA_PENDING_BYTES,
  REQUEST = ANONATTEST_DAA_REQUEST_BYTES,
  RESPONSE = ANONATTEST_DAA_RESPONSE_BYTES,
  MEMBERSHIP = ANONATTEST_DAA_MEMBERSHIP_BYTES,
  PROOF = ANONATTEST_DAA_PROOF_BYTES,
  SIGNATURE = ANONATTEST_DAA_SIGNATURE_BYTES,
  TWIST_POINT = (GROUP_KEY - HEADER) / 2,
  HEAD = ANONATTEST_PER_CURVE(1, HEADER), /* what is ours begins with its version, or a header */
  HEAD_VERSION = ANONATTEST_PER_CURVE(0, 8),
  HELLO_ENDORSEMENT = HEAD + ANONATTEST_DAA_KEY_AREA_BYTES,
  AFTER_NONCE = HEAD + ANONATTEST_DAA_JOIN_NONCE_BYTES, /* a blob, a request or a MAC key */
  SIGNATURE_R = HEADER + 2 * SCALAR
};

#define ROGUES ANONATTEST_DAA_ROGUE_LIST
#define PSEUDONYMS ANONATTEST_DAA_PSEUDONYM_LIST

/* The memory for an opaque object and its size, as two arguments. */
#define ROOM_FOR(type) allocate(anonattest_daa_##type##_size()), anonattest_daa_##type##_size()
#define BYTES(data, size) ((anonattest_bytes){data, size})

anonattest_daa_group *load_group(anonattest_bytes file);

/* A new group, and a software signer with a credential in it. */
typedef struct {
  anonattest_bytes file, issuer_key, hello, issued;
  anonattest_daa_group *group;
  anonattest_daa_issuer *issuer;
  uint8_t *key, *endorsement_key, *membership;
  anonattest_daa_verifier verifier;
} scene;
scene set_scene(void);

/* The scene's hello, with another kind of endorsement key. FP256BN only. */
anonattest_bytes p256_hello(const scene *s);
anonattest_bytes rsa_hello(const scene *s);

typedef struct {
  uint8_t *pending;
  anonattest_bytes challenge;
} open_join;
open_join challenge(const scene *s, anonattest_bytes hello, const uint8_t *randomness);
anonattest_bytes respond(const scene *s, const open_join *join, const uint8_t *randomness);
anonattest_bytes request_on(const scene *s, anonattest_bytes join_text);

/* An empty basename is none. */
anonattest_daa_message message_under(const char *basename);
anonattest_daa_claim sign(const scene *s, const char *basename, const uint8_t *randomness);
anonattest_result verify(const anonattest_daa_verifier *verifier, anonattest_daa_claim claim);

/* The host's first step, and the signer's. */
typedef struct {
  uint8_t *randomized, *blinding;
  anonattest_bytes proof;
} shares;
shares prove(const scene *s, const anonattest_daa_message *message, const uint8_t *randomness);

const uint8_t *base_of(const char *basename);
/* A copy with the identity for the point of this size. */
anonattest_bytes with_identity(anonattest_bytes bytes, size_t offset, size_t size);

/* Version 1 of a list with `count` entries that revoke nobody, except for `last` (optional). One of
 * pseudonyms is for the basename "shop". */
anonattest_daa_list *make_list(const scene *s, anonattest_daa_list_kind kind, uint32_t count,
                               const uint8_t *last);
/* Its entries as a file that nobody has signed. */
anonattest_bytes bare_list(const anonattest_daa_list *list);
/* Gives the list its index. */
void add_index(anonattest_daa_list *list, const anonattest_daa_list *previous, const uint8_t *base);

typedef struct {
  uint8_t *secret;
  anonattest_bytes certificate;
} authority;
authority make_ca(void);
anonattest_bytes sign_group(anonattest_bytes bare, const authority *ca);
anonattest_result sign_list(anonattest_bytes *r, const anonattest_daa_list *list,
                            const authority *ca);

/* These give the result of a step that may fail. */
anonattest_result try_group(anonattest_bytes file, const anonattest_bytes *ca);
anonattest_result try_list(anonattest_daa_list_kind kind, anonattest_bytes file,
                           const anonattest_bytes *ca);
anonattest_result try_hello(anonattest_bytes hello);
anonattest_result issue(const scene *s, uint8_t *pending, anonattest_bytes response);
anonattest_result issue_for(const scene *s, anonattest_bytes request);
/* A refusal leaves no response. */
anonattest_result try_to_respond(const scene *s, anonattest_bytes sent);
/* A refusal leaves no membership. */
anonattest_result try_to_accept(const scene *s, const uint8_t *key, anonattest_bytes credential);

#endif
