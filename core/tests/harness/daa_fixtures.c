#include "daa_fixtures.h"

anonattest_daa_group *load_group(anonattest_bytes file) {
  anonattest_daa_group *group = allocate(anonattest_daa_group_size());
  EXPECT_OK(anonattest_daa_group_load(group, anonattest_daa_group_size(), file, NULL));
  return group;
}

static scene make_group(const uint8_t *randomness) {
  uint8_t *file = allocate(GROUP);
  uint8_t *issuer_key = allocate(ISSUER_KEY);
  scene s = {{file, GROUP}, {issuer_key, ISSUER_KEY}};
  s.issuer = allocate(anonattest_daa_issuer_size());
  EXPECT_OK(anonattest_daa_group_create(file, issuer_key, randomness));
  s.group = load_group(s.file);
  EXPECT_OK(
      anonattest_daa_issuer_load(s.issuer, anonattest_daa_issuer_size(), s.group, s.issuer_key));
  return s;
}

/* Most tests begin with the same entropy, so a process makes their group once. */
static scene group_from(const uint8_t *randomness) {
  static const void *first_randomness;
  static const void *file;
  static const void *issuer_key;
  static const void *group;
  static const void *issuer;
  if (first_randomness == NULL) {
    const scene s = make_group(randomness);
    first_randomness = kept(randomness, ANONATTEST_ENTROPY_BYTES);
    file = kept(s.file.data, GROUP);
    issuer_key = kept(s.issuer_key.data, ISSUER_KEY);
    group = kept(s.group, anonattest_daa_group_size());
    issuer = kept(s.issuer, anonattest_daa_issuer_size());
  } else if (memcmp(randomness, first_randomness, ANONATTEST_ENTROPY_BYTES) != 0) {
    return make_group(randomness);
  }
  return (scene){{copy_of(file, GROUP), GROUP},
                 {copy_of(issuer_key, ISSUER_KEY), ISSUER_KEY},
                 .group = copy_of(group, anonattest_daa_group_size()),
                 .issuer = copy_of(issuer, anonattest_daa_issuer_size())};
}

scene set_scene(void) {
  scene s = group_from(entropy());
  uint8_t *hello = allocate(HELLO);
  uint8_t *issued = allocate(ISSUED);
  s.hello = BYTES(hello, HELLO);
  s.issued = BYTES(issued, ISSUED);
  s.key = allocate(SCALAR);
  s.endorsement_key = allocate(SCALAR);
  s.membership = allocate(MEMBERSHIP);
  s.verifier.group = s.group;
  EXPECT_OK(anonattest_daa_issue_key(s.key, issued, s.issuer, entropy()));
  EXPECT_OK(anonattest_daa_secret_create(s.endorsement_key, entropy()));
  EXPECT_OK(anonattest_daa_signer_hello(hello, s.key, s.endorsement_key));
  EXPECT_OK(anonattest_daa_signer_accept(s.membership, s.key, s.file.data, s.issued));
  return s;
}

#ifndef ANONATTEST_BLS12_381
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
#endif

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

anonattest_bytes with_identity(anonattest_bytes bytes, size_t offset, size_t size) {
  return filled(filled(bytes, offset, size, 0), offset, 1, ANONATTEST_PER_CURVE(4, 0xC0));
}

anonattest_daa_list *make_list(const scene *s, anonattest_daa_list_kind kind, uint32_t count,
                               const uint8_t *last) {
  const size_t size = anonattest_daa_list_entry_size(kind);
  uint8_t *entries = allocate(count * size);
  for (size_t i = 0; i < count; i++) {
    if (kind == ROGUES) {
      memcpy(entries + i * size, random_scalar(), size);
    } else {
      EXPECT_OK(anonattest_daa_hash_basename(entries + i * size, NULL, BYTES(entropy(), SCALAR)));
    }
  }
  if (last != NULL) {
    memcpy(entries + (count - 1) * size, last, size);
  }
  const uint8_t *base = kind == PSEUDONYMS ? base_of("shop") : NULL;
  const anonattest_daa_list list = {kind, 1,      count, anonattest_daa_group_id(s->group),
                                    base, entries};
  return copy_of(&list, sizeof list);
}

anonattest_bytes bare_list(const anonattest_daa_list *list) {
  const uint8_t header[] = {
      0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 'D', 'A', 1, list->kind == ROGUES ? 11 : 12, 2, 0};
  const size_t size = HEADER + list->count * anonattest_daa_list_entry_size(list->kind);
  uint8_t *file = allocate(size);
  memcpy(file, header, HEADER);
  memcpy(file + HEADER, list->entries, size - HEADER);
  return BYTES(size > 0 ? file : NULL, size);
}

void add_index(anonattest_daa_list *list, const anonattest_daa_list *previous,
               const uint8_t *base) {
  const size_t size = anonattest_daa_index_size(list->count);
  anonattest_daa_index *index = allocate(size);
  EXPECT_OK(anonattest_daa_index_build(index, size, list, previous, base, ROOM_FOR(scratch)));
  list->index = index;
}

authority make_ca(void) {
  uint8_t *secret = allocate(ANONATTEST_CA_SECRET_BYTES);
  uint8_t *certificate = allocate(ANONATTEST_CA_CERTIFICATE_BYTES);
  EXPECT_OK(anonattest_ca_create(secret, entropy()));
  EXPECT_OK(anonattest_ca_certify(certificate, secret, entropy()));
  return (authority){secret, {certificate, ANONATTEST_CA_CERTIFICATE_BYTES}};
}

anonattest_bytes sign_group(anonattest_bytes bare, const authority *ca) {
  const size_t size = bare.size + ANONATTEST_DAA_CONTAINER_OVERHEAD;
  uint8_t *file = allocate(size);
  EXPECT_OK(anonattest_daa_group_sign(file, load_group(bare), ca->secret, entropy()));
  return BYTES(file, size);
}

anonattest_result sign_list(anonattest_bytes *r, const anonattest_daa_list *list,
                            const authority *ca) {
  const size_t size = anonattest_daa_list_size(list->kind, list->count);
  uint8_t *file = allocate(size);
  *r = BYTES(file, size);
  return anonattest_daa_list_sign(file, size, list, ca->secret, entropy());
}

anonattest_result try_group(anonattest_bytes file, const anonattest_bytes *ca) {
  return anonattest_daa_group_load(ROOM_FOR(group), file, ca);
}

anonattest_result try_list(anonattest_daa_list_kind kind, anonattest_bytes file,
                           const anonattest_bytes *ca) {
  anonattest_daa_list list;
  return anonattest_daa_list_open(&list, kind, file, ca, NULL);
}

anonattest_result try_hello(anonattest_bytes hello) {
  anonattest_bytes endorsement_key;
  return anonattest_daa_hello_read(&endorsement_key, hello);
}

anonattest_result issue(const scene *s, uint8_t *pending, anonattest_bytes response) {
  return anonattest_daa_issue_credential(allocate(ISSUED), pending, s->issuer, response,
                                         s->verifier.rogue_list, entropy());
}

anonattest_result issue_for(const scene *s, anonattest_bytes request) {
  return anonattest_daa_issue_for_request(allocate(ISSUED), s->issuer, request, text("join"),
                                          s->verifier.rogue_list, entropy());
}

anonattest_result try_to_respond(const scene *s, anonattest_bytes sent) {
  uint8_t *response = allocate(RESPONSE);
  const anonattest_result result = anonattest_daa_signer_respond(
      response, s->key, s->endorsement_key, s->file.data, sent, entropy());
  EXPECT(is_zero(response, RESPONSE) == (result != ANONATTEST_OK));
  return result;
}

anonattest_result try_to_accept(const scene *s, const uint8_t *key, anonattest_bytes credential) {
  uint8_t *membership = allocate(MEMBERSHIP);
  const anonattest_result result =
      anonattest_daa_signer_accept(membership, key, s->file.data, credential);
  EXPECT(is_zero(membership, MEMBERSHIP) == (result != ANONATTEST_OK));
  return result;
}
