#include "daa_fixtures.h"

anonattest_daa_group *load_group(anonattest_bytes file) {
  anonattest_daa_group *group = allocate(anonattest_daa_group_size());
  EXPECT_OK(anonattest_daa_group_load(group, anonattest_daa_group_size(), file, NULL));
  return group;
}

scene set_scene(const uint8_t *(*draw)(void)) {
  uint8_t *file = allocate(GROUP);
  uint8_t *issuer_key = allocate(ISSUER_KEY);
  uint8_t *hello = allocate(HELLO);
  uint8_t *issued = allocate(ISSUED);
  scene s = {{file, GROUP}, {issuer_key, ISSUER_KEY}, {hello, HELLO}, {issued, ISSUED}};
  s.issuer = allocate(anonattest_daa_issuer_size());
  s.key = allocate(SCALAR);
  s.endorsement_key = allocate(SCALAR);
  s.membership = allocate(MEMBERSHIP);
  EXPECT_OK(anonattest_daa_group_create(file, issuer_key, draw()));
  s.verifier.group = s.group = load_group(s.file);
  EXPECT_OK(
      anonattest_daa_issuer_load(s.issuer, anonattest_daa_issuer_size(), s.group, s.issuer_key));
  EXPECT_OK(anonattest_daa_issue_key(s.key, issued, s.issuer, draw()));
  EXPECT_OK(anonattest_daa_secret_create(s.endorsement_key, draw()));
  EXPECT_OK(anonattest_daa_signer_hello(hello, s.key, s.endorsement_key));
  EXPECT_OK(anonattest_daa_signer_accept(s.membership, s.key, file, s.issued));
  return s;
}

/* Where the endorsement key's algorithm ends, and where its own parameters begin. */
enum { HELLO_ALGORITHM = HELLO_ENDORSEMENT + 1, HELLO_PARAMETERS = HELLO_ENDORSEMENT + 50 };

anonattest_bytes p256_hello(const scene *s) {
  /* The curve, no KDF, and the generator. */
  static const char KEY[] = "\x00\x03\x00\x10\x00\x20"
                            "\x6B\x17\xD1\xF2\xE1\x2C\x42\x47\xF8\xBC\xE6\xE5\x63\xA4\x40\xF2"
                            "\x77\x03\x7D\x81\x2D\xEB\x33\xA0\xF4\xA1\x39\x45\xD8\x98\xC2\x96"
                            "\x00\x20"
                            "\x4F\xE3\x42\xE2\xFE\x1A\x7F\x9B\x8E\xE7\xEB\x4A\x7C\x0F\x9E\x16"
                            "\x2B\xCE\x33\x57\x6B\x31\x5E\xCE\xCB\xB6\x40\x68\x37\xBF\x51\xF5";
  uint8_t *hello = copy_of(s->hello.data, HELLO);
  memcpy(hello + HELLO_PARAMETERS, KEY, sizeof KEY - 1);
  return BYTES(hello, HELLO);
}

anonattest_bytes rsa_hello(const scene *s) {
  static const uint8_t PARAMETERS[] = {8, 0, 0, 0, 0, 0, 1, 0}; /* bits, exponent and bytes */
  const size_t size = ANONATTEST_DAA_RSA_HELLO_BYTES;
  uint8_t *hello = allocate(size); /* which fills the modulus with an odd byte above 0x80 */
  memcpy(hello, s->hello.data, HELLO_PARAMETERS);
  hello[HELLO_ALGORITHM] = 1;
  memcpy(hello + HELLO_PARAMETERS, PARAMETERS, sizeof PARAMETERS);
  return BYTES(hello, size);
}

open_join challenge(const scene *s, anonattest_bytes hello, const uint8_t *randomness) {
  const size_t size =
      hello.size == HELLO ? ANONATTEST_DAA_CHALLENGE_BYTES : ANONATTEST_DAA_RSA_CHALLENGE_BYTES;
  uint8_t *sent = allocate(size);
  uint8_t *pending = allocate(PENDING);
  EXPECT_OK(anonattest_daa_issuer_challenge(sent, pending, s->issuer, hello, randomness));
  return (open_join){pending, {sent, size}};
}

anonattest_bytes respond(const scene *s, const open_join *join, const uint8_t *randomness) {
  uint8_t *response = allocate(RESPONSE);
  EXPECT_OK(anonattest_daa_signer_respond(response, s->key, s->endorsement_key, s->file.data,
                                          join->challenge, randomness));
  return BYTES(response, RESPONSE);
}

anonattest_bytes request_on(const scene *s, anonattest_bytes join_text) {
  uint8_t *request = allocate(REQUEST);
  EXPECT_OK(anonattest_daa_signer_request(request, s->key, join_text, entropy()));
  return BYTES(request, REQUEST);
}

anonattest_daa_message message_under(const char *basename) {
  const anonattest_bytes name = *basename != '\0' ? text(basename) : BYTES(NULL, 0);
  return (anonattest_daa_message){.payload = text("message"), .basename = name};
}

anonattest_daa_claim sign(const scene *s, const char *basename, const uint8_t *randomness) {
  const anonattest_daa_message message = message_under(basename);
  const size_t size = anonattest_daa_signature_size(&message);
  uint8_t *signature = allocate(size);
  EXPECT_OK(anonattest_daa_sign(signature, s->membership, s->issued.data, &message, randomness));
  return (anonattest_daa_claim){{signature, size}, message};
}

anonattest_result verify(const anonattest_daa_verifier *verifier, anonattest_daa_claim claim) {
  return anonattest_daa_verify(NULL, verifier, &claim, entropy());
}

shares prove(const scene *s, const anonattest_daa_message *message, const uint8_t *randomness) {
  const size_t size = PROOF + anonattest_daa_signature_size(message) - SIGNATURE;
  uint8_t *proof = allocate(size);
  const shares made = {allocate(CREDENTIAL), allocate(SCALAR), {proof, size}};
  EXPECT_OK(anonattest_daa_randomize(made.randomized, made.blinding, s->issued.data, randomness));
  EXPECT_OK(anonattest_daa_signer_prove(proof, s->membership, made.blinding, message, randomness));
  return made;
}

const uint8_t *base_of(const char *basename) {
  uint8_t *base = allocate(POINT);
  EXPECT_OK(anonattest_daa_hash_basename(base, NULL, text(basename)));
  return base;
}

anonattest_daa_list *make_list(const scene *s, anonattest_daa_list_kind kind, uint32_t count,
                               const uint8_t *last) {
  const size_t size = anonattest_daa_list_entry_size(kind);
  uint8_t *entries = random_bytes(count * size);
  for (size_t i = 0; kind == PSEUDONYMS && i < count; i++) {
    EXPECT_OK(anonattest_daa_hash_basename(entries + i * size, NULL, BYTES(entropy(), SCALAR)));
  }
  if (last != NULL) {
    memcpy(entries + (count - 1) * size, last, size);
  }
  const uint8_t *base = kind == PSEUDONYMS ? base_of("shop") : NULL;
  const anonattest_daa_list list = {kind, 1,      count, anonattest_daa_group_id(s->group),
                                    base, entries};
  return copy_of(&list, sizeof list);
}

void add_index(anonattest_daa_list *list, const anonattest_daa_list *previous,
               const uint8_t *base) {
  const size_t size = anonattest_daa_index_size(list->count);
  anonattest_daa_index *index = allocate(size);
  EXPECT_OK(anonattest_daa_index_build(index, size, list, previous, base, ROOM_FOR(scratch)));
  list->index = index;
}
