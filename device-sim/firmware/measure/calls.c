/* Makes the calls of the library that the host's script names, and sends what each cost. A call is
 * its name and then its operands, in the order in which its function here takes them. */
#include "calls.h"

#include "anonattest/ca.h"
#include "anonattest/epid/issuer.h"
#include "anonattest/epid/member.h"
#include "anonattest/epid/verifier.h"
#include "runtime.h"

/* What calls leave for later ones. An issuer, a member and DAA replace each other. */
static anonattest_epid_group *group;
static void *role;
static anonattest_epid_presignature *presignature;
static struct {
  uint32_t group, member, issuer, presignature;
} sizes;

uint8_t output[OUTPUT_BYTES];
static size_t streamed;

static bool take_flag(void) {
  return take().data[0] != 0;
}

/* An optional list file, which is believed. */
static const anonattest_epid_list *take_list(anonattest_epid_list_kind kind) {
  static anonattest_epid_list lists[ANONATTEST_EPID_VERIFIER_RL + 1];
  const anonattest_bytes file = take();
  if (file.data == NULL) {
    return NULL;
  }
  if (anonattest_epid_list_open_unchecked(&lists[kind], kind, file) != ANONATTEST_OK) {
    meter_fail("error: a list of the script does not open\n");
  }
  return &lists[kind];
}

static void call_sizes(void) {
  METER((void)0);
  meter_send(ANONATTEST_OK, &sizes, sizeof sizes);
}

static void call_group_load(void) {
  anonattest_bytes certificate;
  const anonattest_bytes file = take();
  const anonattest_bytes *ca = take_optional(&certificate);
  ANSWER(0, epid_group_load(group, sizes.group, file, ca));
}

static void call_file_open(void) {
  anonattest_bytes body;
  const anonattest_bytes file = take();
  const anonattest_bytes ca = take();
  ANSWER(0, file_open(&body, ANONATTEST_FILE_SIG_RL, file, &ca));
}

static void call_list_open(void) {
  anonattest_epid_list list;
  const anonattest_bytes file = take();
  const anonattest_bytes ca = take();
  const uint8_t *gid = anonattest_epid_group_id(group);
  ANSWER(0, epid_list_open(&list, ANONATTEST_EPID_SIG_RL, file, &ca, gid));
}

static void call_hash_basename(void) {
  const anonattest_bytes basename = take();
  ANSWER(ANONATTEST_EPID_POINT_BYTES, epid_hash_basename(output, group, basename));
}

static void call_group_create(void) {
  uint8_t key[ANONATTEST_EPID_ISSUER_KEY_BYTES];
  const uint8_t *gid = take().data;
  const uint8_t *entropy = take().data;
  ANSWER(ANONATTEST_EPID_GROUP_BYTES, epid_group_create(output, key, gid, entropy));
}

static void call_issuer_load(void) {
  const anonattest_bytes key = take();
  ANSWER(0, epid_issuer_load(role, sizes.issuer, group, key));
}

static void call_issue_credential(void) {
  const anonattest_bytes request = take();
  const uint8_t *nonce = take().data;
  const uint8_t *entropy = take().data;
  ANSWER(ANONATTEST_EPID_CREDENTIAL_BYTES,
         epid_issue_credential(output, role, request, nonce, entropy));
}

static void call_issue_key(void) {
  const bool split = take_flag();
  const uint8_t *entropy = take().data;
  ANSWER(ANONATTEST_EPID_KEY_BYTES, epid_issue_key(output, role, split, entropy));
}

static void call_issue_compressed_key(void) {
#ifdef ANONATTEST_BLS12_381
  meter_fail("error: BLS12-381 has no compressed keys\n");
#else
  const uint8_t *entropy = take().data;
  ANSWER(ANONATTEST_EPID_COMPRESSED_KEY_BYTES, epid_issue_compressed_key(output, role, entropy));
#endif
}

static void call_join_secret(void) {
  const uint8_t *entropy = take().data;
  ANSWER(ANONATTEST_EPID_JOIN_SECRET_BYTES, epid_join_secret(output, entropy));
}

static void call_join_request(void) {
  const bool split = take_flag();
  const uint8_t *secret = take().data;
  const uint8_t *nonce = take().data;
  const uint8_t *entropy = take().data;
  ANSWER(split ? ANONATTEST_EPID_SPLIT_REQUEST_BYTES : ANONATTEST_EPID_PLAIN_REQUEST_BYTES,
         epid_join_request(output, group, split, secret, nonce, entropy));
}

static void call_join_finish(void) {
  const uint8_t *secret = take().data;
  const anonattest_bytes credential = take();
  ANSWER(ANONATTEST_EPID_KEY_BYTES, epid_join_finish(output, group, secret, credential));
}

static void call_member_load(void) {
  const anonattest_bytes key = take();
  const uint8_t *precomputation = take().data;
  ANSWER(0, epid_member_load(role, sizes.member, group, key, precomputation));
}

/* The operands of every way to sign. */
typedef struct {
  anonattest_epid_signer signer;
  anonattest_bytes message;
  const uint8_t *entropy;
  size_t size; /* of the signature */
} signing;

static signing take_signing(void) {
  static anonattest_bytes basename;
  signing s = {.signer = {.member = role}};
  s.signer.basename = take_optional(&basename);
  s.signer.sig_rl = take_list(ANONATTEST_EPID_SIG_RL);
  s.message = take();
  s.entropy = take().data;
  s.size = anonattest_epid_signature_size(&s.signer);
  if (s.size > sizeof output) {
    meter_fail("error: the script's SigRL is too long for the output\n");
  }
  return s;
}

static void call_sign(void) {
  const signing s = take_signing();
  ANSWER(s.size, epid_sign(output, s.size, &s.signer, s.message, s.entropy));
}

static void call_presign(void) {
  const signing s = take_signing();
  ANSWER(0, epid_presign(presignature, sizes.presignature, &s.signer, s.entropy));
}

static void call_sign_presigned(void) {
  const signing s = take_signing();
  ANSWER(s.size,
         epid_sign_presigned(output, s.size, presignature, &s.signer, s.message, s.entropy));
}

static void append(void *context, anonattest_bytes piece) {
  (void)context;
  memcpy(output + streamed, piece.data, piece.size);
  streamed += piece.size;
}

static void call_sign_stream(void) {
  static const anonattest_sink SINK = {append, NULL};
  const signing s = take_signing();
  streamed = 0;
  ANSWER(streamed, epid_sign_stream(&SINK, NULL, &s.signer, s.message, s.entropy));
}

static void call_verify(void) {
  anonattest_epid_verifier verifier = {.group = group};
  const anonattest_bytes signature = take();
  const anonattest_bytes message = take();
  verifier.base = take().data;
  verifier.priv_rl = take_list(ANONATTEST_EPID_PRIV_RL);
  verifier.sig_rl = take_list(ANONATTEST_EPID_SIG_RL);
  verifier.group_rl = take_list(ANONATTEST_EPID_GROUP_RL);
  verifier.verifier_rl = take_list(ANONATTEST_EPID_VERIFIER_RL);
  ANSWER(0, epid_verify(NULL, &verifier, signature, message));
}

static const named_call EPID_CALLS[] = {
    CALL(sizes),          CALL(group_load),           CALL(file_open),   CALL(list_open),
    CALL(hash_basename),  CALL(group_create),         CALL(issuer_load), CALL(issue_credential),
    CALL(issue_key),      CALL(issue_compressed_key), CALL(join_secret), CALL(join_request),
    CALL(join_finish),    CALL(member_load),          CALL(sign),        CALL(presign),
    CALL(sign_presigned), CALL(sign_stream),          CALL(verify),      {NULL, 0, NULL},
};

static bool make_call(anonattest_bytes name, const named_call *calls) {
  for (; calls->name != NULL; calls++) {
    if (name.size == calls->name_size && memcmp(name.data, calls->name, name.size) == 0) {
      calls->make();
      return true;
    }
  }
  return false;
}

int main(void) {
  sizes.group = anonattest_epid_group_size();
  sizes.member = anonattest_epid_member_size();
  sizes.issuer = anonattest_epid_issuer_size();
  sizes.presignature = anonattest_epid_presignature_size();
  group = meter_reserve(sizes.group);
  role = meter_reserve(sizes.member > sizes.issuer ? sizes.member : sizes.issuer);
  presignature = meter_reserve(sizes.presignature);
  daa_calls_open(role, sizes.member);

  meter_open();
  script_open();
  while (!script_has_ended()) {
    const anonattest_bytes name = take();
    if (!make_call(name, EPID_CALLS) && !make_call(name, DAA_CALLS)) {
      meter_fail("error: the script names an unknown call\n");
    }
  }
  return 0;
}
