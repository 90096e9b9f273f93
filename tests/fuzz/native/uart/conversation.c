/* A host that takes the device through every command but the benchmarks, in each of its schemes. */
#include "anonattest/daa/issuer.h"
#include "bench.h"
#include "fixtures.h"
#include "script.h"

#define NOTHING text("")
#define WITH(name, value) field_of(FIELD_##name, value)
#define ASK(name, ...) ask(COMMAND_##name, INPUTS(__VA_ARGS__))

stage stages[MAX_STAGES];
size_t stage_count;
anonattest_bytes secrets[2];

static const uint8_t *ca_secret;
static anonattest_bytes ca, seed, basename; /* fields */

static anonattest_bytes ask(uint8_t command, const anonattest_bytes *fields, size_t count) {
  anonattest_bytes request = slice(BYTES_OF(command), 0, 1);
  for (size_t i = 0; i < count; i++) {
    request = joined(request, fields[i]);
  }
  EXPECT(stage_count < MAX_STAGES);
  stages[stage_count++] = (stage){bench_save_flash(), request};
  anonattest_bytes reply;
  EXPECT_OK(play(&reply, &(script){.count = 1, .steps = {{STEP_REQUEST, request}}}));
  return reply;
}

static anonattest_bytes noise(size_t size) {
  return BYTES(random_bytes(size), size);
}

static anonattest_bytes signed_sig_rl(const scene *s, uint32_t version, uint32_t count) {
  anonattest_epid_list *list = make_list(&s->verifier, ANONATTEST_EPID_SIG_RL, count, 0, NULL);
  list->version = version;
  const anonattest_bytes body = write_list(list);
  uint8_t *file = allocate(body.size + ANONATTEST_SIGNED_FILE_OVERHEAD);
  EXPECT_OK(anonattest_ca_sign(file, ANONATTEST_FILE_SIG_RL, body, ca_secret, entropy()));
  return WITH(SIG_RL, BYTES(file, body.size + ANONATTEST_SIGNED_FILE_OVERHEAD));
}

static anonattest_bytes list_field(const scene *s, field_tag tag, anonattest_epid_list_kind kind) {
  return field_of(tag, write_list(make_list(&s->verifier, kind, 1, 0, NULL)));
}

static void talk_epid(void) {
  const scene s = set_named_scene();
  const anonattest_bytes group = WITH(GROUP, sample(SIGNED_GROUP));
  const anonattest_bytes too_large_for_ram = noise(FIRMWARE_REQUEST_BYTES);
  join j = start_join(false);

  (void)ASK(PROVISION, ca, group, seed, WITH(ANY_BASENAME, NOTHING));
  const anonattest_bytes nonce = {j.nonce, ANONATTEST_EPID_JOIN_NONCE_BYTES};
  const anonattest_bytes reply = ASK(JOIN_REQUEST, WITH(NONCE, nonce));
  EXPECT_OK(issue(&j, slice(reply, nonce.size, reply.size - nonce.size)));
  (void)ASK(JOIN_FINISH, WITH(CREDENTIAL, BYTES_OF(j.credential)));
  (void)ASK(SIGN, WITH(MESSAGE, too_large_for_ram));

  (void)ASK(PROVISION, ca, group, seed, basename, WITH(BASENAME, text("bank")),
            WITH(FLOOR, BYTES((const uint8_t *)"\0\0\0\1", 4)), WITH(KEY, sample(MEMBER_KEY)),
            WITH(PRECOMPUTATION, sample(MEMBER_PRECOMPUTATION)));
  (void)ASK(LOAD_SIG_RL, signed_sig_rl(&s, 1, 1));
  (void)ASK(PRESIGN, basename);
  (void)ASK(SIGN, WITH(MESSAGE, MESSAGE), basename);
  (void)ASK(VERIFY, WITH(GROUP, sample(BARE_GROUP)), WITH(SIGNATURE, sign(&s.signer)),
            WITH(MESSAGE, MESSAGE), basename,
            list_field(&s, FIELD_PRIV_RL, ANONATTEST_EPID_PRIV_RL),
            list_field(&s, FIELD_GROUP_RL, ANONATTEST_EPID_GROUP_RL),
            list_field(&s, FIELD_VERIFIER_RL, ANONATTEST_EPID_VERIFIER_RL));
  (void)ASK(LOAD_SIG_RL, signed_sig_rl(&s, 2, FIRMWARE_REQUEST_BYTES / SIG_RL_ENTRY + 1));
}

typedef struct {
  anonattest_bytes bare, in_container;
  anonattest_daa_issuer *issuer;
} daa_group;

static daa_group make_daa_group(void) {
  const size_t size = ANONATTEST_DAA_ISSUER_PUBLIC_BYTES;
  uint8_t *bare = allocate(size);
  uint8_t *container = allocate(size + ANONATTEST_DAA_CONTAINER_OVERHEAD);
  uint8_t key[ANONATTEST_DAA_ISSUER_KEY_BYTES];
  anonattest_daa_group *group = allocate(anonattest_daa_group_size());
  anonattest_daa_issuer *issuer = allocate(anonattest_daa_issuer_size());
  EXPECT_OK(anonattest_daa_group_create(bare, key, entropy()));
  EXPECT_OK(anonattest_daa_group_load(group, anonattest_daa_group_size(), BYTES(bare, size), NULL));
  EXPECT_OK(anonattest_daa_issuer_load(issuer, anonattest_daa_issuer_size(), group, BYTES_OF(key)));
  EXPECT_OK(anonattest_daa_group_sign(container, group, ca_secret, entropy()));
  return (daa_group){{bare, size}, {container, size + ANONATTEST_DAA_CONTAINER_OVERHEAD}, issuer};
}

static void join_daa(const daa_group *group) {
  uint8_t challenge[ANONATTEST_DAA_CHALLENGE_BYTES];
  uint8_t pending[ANONATTEST_DAA_PENDING_BYTES];
  uint8_t issued[ANONATTEST_DAA_ISSUED_BYTES];
  const anonattest_bytes key = WITH(GROUP, slice(group->bare, 0, ANONATTEST_DAA_GROUP_KEY_BYTES));
  const anonattest_bytes hello = ASK(DAA_HELLO, NOTHING);
  EXPECT_OK(anonattest_daa_issuer_challenge(challenge, pending, group->issuer, hello, entropy()));
  const anonattest_bytes response = ASK(DAA_RESPOND, WITH(CHALLENGE, BYTES_OF(challenge)), key);
  EXPECT_OK(
      anonattest_daa_issue_credential(issued, pending, group->issuer, response, NULL, entropy()));
  (void)ASK(DAA_ACCEPT, WITH(CREDENTIAL, BYTES_OF(issued)), key);
}

static void talk_daa(uint8_t *factory_key) {
  const daa_group group = make_daa_group();
  const anonattest_bytes name = WITH(ISSUER_NAME, text("issuer"));
  const anonattest_bytes message = WITH(MESSAGE, MESSAGE);
  const anonattest_bytes container = WITH(GROUP, group.in_container);

  (void)ASK(DAA_PROVISION, ca, container, seed, name, basename);
  join_daa(&group);
  (void)ASK(DAA_SIGN, message, basename, WITH(VERIFIER_NONCE, noise(16)));
  (void)ASK(DAA_PROVISION, ca, container, seed, name, basename, WITH(COUNTER, noise(4)),
            WITH(KEEP_SEED, NOTHING));

  (void)ASK(DAA_PROVISION_SIGNER, WITH(GROUP, group.bare), seed, name, WITH(ALLOW_RAW, NOTHING));
  join_daa(&group);
  (void)ASK(DAA_PROVE, message, WITH(BLINDING, BYTES(random_scalar(), SCALAR)), WITH(RAW, NOTHING));

  uint8_t issued[ANONATTEST_DAA_ISSUED_BYTES];
  EXPECT_OK(anonattest_daa_issue_key(factory_key, issued, group.issuer, entropy()));
  /* That of a bare key, where files have headers. */
  const uint8_t header[] = {0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 'D', 'A', 1, 19, 2, 0};
  (void)ASK(DAA_PROVISION, ca, container, seed, WITH(CREDENTIAL, BYTES_OF(issued)),
            WITH(KEY, joined(BYTES(header, HEADER), BYTES(factory_key, SCALAR))));
  (void)ASK(DAA_SIGN, message);
}

void record_conversation(void) {
  uint8_t certificate[ANONATTEST_CA_CERTIFICATE_BYTES];
  uint8_t *factory_key = allocate(SCALAR);
  ca_secret = vector("ca-secret.bin").data;
  EXPECT_OK(anonattest_ca_certify(certificate, ca_secret, entropy()));
  ca = WITH(CA, BYTES_OF(certificate));
  seed = WITH(SEED, noise(PROVISION_SEED_BYTES));
  basename = WITH(BASENAME, text("shop"));
  secrets[0] = slice(sample(MEMBER_KEY), KEY_F, SCALAR);
  secrets[1] = BYTES(factory_key, SCALAR);
  talk_epid();
  talk_daa(factory_key);
}
