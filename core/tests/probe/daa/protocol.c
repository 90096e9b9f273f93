/* The probe's operations on DAA's public functions. Operands are in the order of the parameters. */

/* clang-format off */
#define PROTOCOL_OPERATIONS(X)                                                                     \
  X(hash_basename) X(group_create) X(derive_key) X(signer_hello) X(issuer_challenge)               \
  X(signer_respond) X(issue_credential) X(issue_for_request) X(issue_key) X(credential_check)      \
  X(signer_accept) X(sign) X(sign_in_steps) X(tpm_join_digest) X(tpm_proof) X(tpm_join_response)   \
  X(verify) X(verify_batch)
/* clang-format on */

#define MAX_CLAIMS 64

static _Alignas(ANONATTEST_ALIGNMENT) anonattest_daa_group the_group;
static _Alignas(ANONATTEST_ALIGNMENT) anonattest_daa_issuer the_issuer;

static anonattest_result take_group(void) {
  return anonattest_daa_group_load(&the_group, sizeof the_group, take_sized(), NULL);
}

/* A group file, and the issuer's key. */
static anonattest_result take_issuer(void) {
  TRY(take_group());
  return anonattest_daa_issuer_load(&the_issuer, sizeof the_issuer, &the_group, take_sized());
}

static anonattest_daa_message take_message(void) {
  anonattest_daa_message message;
  message.payload = take_sized();
  message.nonce = take_sized();
  message.basename = take_sized();
  message.raw = take_byte();
  return message;
}

static anonattest_daa_claim take_claim(void) {
  const anonattest_bytes signature = take_sized();
  return (anonattest_daa_claim){signature, take_message()};
}

/* An optional list file. Points `r` at the list if there is one. */
static anonattest_result take_list(const anonattest_daa_list **r, anonattest_daa_list_kind kind) {
  static anonattest_daa_list lists[ANONATTEST_DAA_PSEUDONYM_LIST + 1];
  anonattest_bytes file;
  if (take_optional(&file) == NULL) {
    return ANONATTEST_OK;
  }
  *r = &lists[kind];
  return anonattest_daa_list_open(&lists[kind], kind, file, NULL, the_group.id);
}

/* A group file, and the two optional lists. */
static anonattest_result take_verifier(anonattest_daa_verifier *r) {
  *r = (anonattest_daa_verifier){.group = &the_group};
  TRY(take_group());
  TRY(take_list(&r->rogue_list, ANONATTEST_DAA_ROGUE_LIST));
  return take_list(&r->pseudonym_list, ANONATTEST_DAA_PSEUDONYM_LIST);
}

/* Gives J, and the counter in a byte. */
OPERATION(hash_basename) {
  uint32_t counter;
  TRY(anonattest_daa_hash_basename(output_of(POINT_BYTES), &counter, take_sized()));
  *output_of(1) = (uint8_t)counter;
  return ANONATTEST_OK;
}

OPERATION(group_create) {
  uint8_t *file = output_of(ANONATTEST_DAA_ISSUER_PUBLIC_BYTES);
  return anonattest_daa_group_create(file, output_of(ANONATTEST_DAA_ISSUER_KEY_BYTES),
                                     take_entropy());
}

/* Gives the issuer's id, and the key. */
OPERATION(derive_key) {
  const uint8_t *seed = take(ANONATTEST_DAA_SEED_BYTES);
  const anonattest_bytes name = take_sized();
  anonattest_daa_issuer_id(output_of(SHA256_BYTES), name);
  return anonattest_daa_derive_key(output_of(FP_BYTES), seed, name, load_u32(take(4)));
}

OPERATION(signer_hello) {
  const uint8_t *key = take(FP_BYTES);
  return anonattest_daa_signer_hello(output_of(ANONATTEST_DAA_HELLO_BYTES), key, take(FP_BYTES));
}

/* Gives the pending join, and then the challenge. */
OPERATION(issuer_challenge) {
  TRY(take_issuer());
  const anonattest_bytes hello = take_sized();
  uint8_t *pending = output_of(ANONATTEST_DAA_PENDING_BYTES);
  uint8_t *challenge =
      output_of(hello.size == ANONATTEST_DAA_RSA_HELLO_BYTES ? ANONATTEST_DAA_RSA_CHALLENGE_BYTES
                                                             : ANONATTEST_DAA_CHALLENGE_BYTES);
  return anonattest_daa_issuer_challenge(challenge, pending, &the_issuer, hello, take_entropy());
}

OPERATION(signer_respond) {
  const uint8_t *key = take(FP_BYTES);
  const uint8_t *endorsement_key = take(FP_BYTES);
  const uint8_t *group_key = take(ANONATTEST_DAA_GROUP_KEY_BYTES);
  const anonattest_bytes challenge = take_sized();
  return anonattest_daa_signer_respond(output_of(ANONATTEST_DAA_RESPONSE_BYTES), key,
                                       endorsement_key, group_key, challenge, take_entropy());
}

OPERATION(issue_credential) {
  uint8_t pending[ANONATTEST_DAA_PENDING_BYTES];
  memcpy(pending, take(sizeof pending), sizeof pending);
  TRY(take_issuer());
  const anonattest_bytes response = take_sized();
  return anonattest_daa_issue_credential(output_of(ANONATTEST_DAA_ISSUED_BYTES), pending,
                                         &the_issuer, response, NULL, take_entropy());
}

OPERATION(issue_for_request) {
  TRY(take_issuer());
  const anonattest_bytes request = take_sized();
  const anonattest_bytes text = take_sized();
  return anonattest_daa_issue_for_request(output_of(ANONATTEST_DAA_ISSUED_BYTES), &the_issuer,
                                          request, text, NULL, take_entropy());
}

OPERATION(issue_key) {
  TRY(take_issuer());
  uint8_t *key = output_of(FP_BYTES);
  return anonattest_daa_issue_key(key, output_of(ANONATTEST_DAA_ISSUED_BYTES), &the_issuer,
                                  take_entropy());
}

OPERATION(credential_check) {
  TRY(take_group());
  const anonattest_bytes credential = take_sized();
  anonattest_bytes bytes;
  const anonattest_bytes *hello = take_optional(&bytes);
  return anonattest_daa_credential_check(&the_group, credential, hello, take_entropy());
}

OPERATION(signer_accept) {
  const uint8_t *key = take(FP_BYTES);
  const uint8_t *group_key = take(ANONATTEST_DAA_GROUP_KEY_BYTES);
  return anonattest_daa_signer_accept(output_of(ANONATTEST_DAA_MEMBERSHIP_BYTES), key, group_key,
                                      take_sized());
}

OPERATION(sign) {
  const uint8_t *membership = take(ANONATTEST_DAA_MEMBERSHIP_BYTES);
  const uint8_t *credential = take(ANONATTEST_DAA_CREDENTIAL_BYTES);
  const anonattest_daa_message message = take_message();
  return anonattest_daa_sign(output_of(anonattest_daa_signature_size(&message)), membership,
                             credential, &message, take_entropy());
}

/* The operands of sign, for a host and a signer that are apart. */
OPERATION(sign_in_steps) {
  uint8_t randomized[ANONATTEST_DAA_CREDENTIAL_BYTES];
  uint8_t blinding[FP_BYTES];
  uint8_t proof[ANONATTEST_DAA_PROOF_BYTES + POINT_BYTES];
  const uint8_t *membership = take(ANONATTEST_DAA_MEMBERSHIP_BYTES);
  const uint8_t *credential = take(ANONATTEST_DAA_CREDENTIAL_BYTES);
  const anonattest_daa_message message = take_message();
  const uint8_t *entropy = take_entropy();
  TRY(anonattest_daa_randomize(randomized, blinding, credential, entropy));
  TRY(anonattest_daa_signer_prove(proof, membership, blinding, &message, entropy));
  return anonattest_daa_assemble(output_of(anonattest_daa_signature_size(&message)), randomized,
                                 (anonattest_bytes){proof, proof_size(&message)},
                                 membership + MEMBERSHIP_GROUP_ID, &message);
}

OPERATION(tpm_join_digest) {
  TRY(take_group());
  const anonattest_bytes hello = take_sized();
  const anonattest_bytes challenge = take_sized();
  return anonattest_daa_tpm_join_digest(output_of(FP_BYTES), &the_group, hello, challenge,
                                        take(POINT_BYTES));
}

OPERATION(tpm_proof) {
  const uint8_t *digest = take(FP_BYTES);
  const uint8_t *nonce = take(FP_BYTES);
  anonattest_daa_tpm_proof(output_of(ANONATTEST_DAA_PROOF_BYTES), digest, nonce, take(FP_BYTES));
  return ANONATTEST_OK;
}

OPERATION(tpm_join_response) {
  TRY(take_group());
  const anonattest_bytes hello = take_sized();
  const anonattest_bytes challenge = take_sized();
  const uint8_t *proof = take(ANONATTEST_DAA_PROOF_BYTES);
  return anonattest_daa_tpm_join_response(output_of(ANONATTEST_DAA_RESPONSE_BYTES), &the_group,
                                          hello, challenge, proof,
                                          take(ANONATTEST_DAA_MAC_KEY_BYTES));
}

OPERATION(verify) {
  anonattest_daa_verifier verifier;
  TRY(take_verifier(&verifier));
  const anonattest_daa_claim claim = take_claim();
  return anonattest_daa_verify(NULL, &verifier, &claim, take_entropy());
}

/* The claims come after their number. Gives the two bytes of each one's result. */
OPERATION(verify_batch) {
  static _Alignas(ANONATTEST_ALIGNMENT) pairing_arguments memory[MAX_CLAIMS + 1];
  anonattest_daa_claim claims[MAX_CLAIMS];
  anonattest_daa_report reports[MAX_CLAIMS];
  anonattest_daa_verifier verifier;
  TRY(take_verifier(&verifier));
  const uint32_t count = take_byte();
  require(count <= MAX_CLAIMS);
  for (size_t i = 0; i < count; i++) {
    claims[i] = take_claim();
  }
  TRY(anonattest_daa_verify_batch(reports, memory, sizeof memory, &verifier, claims, count,
                                  take_entropy()));
  for (size_t i = 0; i < count; i++) {
    *output_of(1) = (uint8_t)(reports[i].result >> 8);
    *output_of(1) = (uint8_t)reports[i].result;
  }
  return ANONATTEST_OK;
}
