/* The probe's operations on EPID's files and signatures. */

/* clang-format off */
#define PROTOCOL_OPERATIONS(X)                                                                     \
  X(ca_create) X(ca_certify) X(ca_sign) X(file_open) X(group_create) X(join_secret)                \
  X(join_request) X(issue_credential) X(join_finish) X(issue_key) X(issue_compressed_key)          \
  X(key_expand) X(member_precomputation) X(verifier_precomputation) X(sign) X(sign_with_nonces)    \
  X(is_misread) X(verify)
/* clang-format on */

#define OBJECT(type, name) static _Alignas(ANONATTEST_ALIGNMENT) anonattest_epid_##type name
OBJECT(group, the_group);
OBJECT(issuer, the_issuer);
OBJECT(member, the_member);
OBJECT(presignature, the_presignature);

static anonattest_result take_group(const anonattest_bytes *ca) {
  return anonattest_epid_group_load(&the_group, sizeof the_group, take_sized(), ca);
}

/* A group file, and the issuer's key. */
static anonattest_result take_issuer(void) {
  TRY(take_group(NULL));
  return anonattest_epid_issuer_load(&the_issuer, sizeof the_issuer, &the_group, take_sized());
}

/* A group file, and a member's key. */
static anonattest_result take_member(void) {
  TRY(take_group(NULL));
  return anonattest_epid_member_load(&the_member, sizeof the_member, &the_group, take_sized(),
                                     NULL);
}

/* An optional list file. Points `r` at the list if there is one. */
static anonattest_result take_list(const anonattest_epid_list **r, anonattest_epid_list_kind kind,
                                   const anonattest_bytes *ca) {
  static anonattest_epid_list lists[ANONATTEST_EPID_VERIFIER_RL + 1];
  anonattest_bytes file;
  if (take_optional(&file) == NULL) {
    return ANONATTEST_OK;
  }
  *r = &lists[kind];
  return anonattest_epid_list_open(&lists[kind], kind, file, ca,
                                   anonattest_epid_group_id(&the_group));
}

/* A member, an optional basename and an optional SigRL. */
static anonattest_result take_signer(anonattest_epid_signer *r) {
  static anonattest_bytes name;
  TRY(take_member());
  *r = (anonattest_epid_signer){.member = &the_member, .basename = take_optional(&name)};
  return take_list(&r->sig_rl, ANONATTEST_EPID_SIG_RL, NULL);
}

/* A byte that says whether to use tables. */
static anonattest_result take_member_tables(anonattest_epid_signer *signer) {
  OBJECT(member_tables, tables);
  if (!take_byte()) {
    return ANONATTEST_OK;
  }
  signer->tables = &tables;
  return anonattest_epid_member_tables_build(&tables, sizeof tables, signer->member);
}

OPERATION(ca_create) {
  return anonattest_ca_create(output_of(ANONATTEST_CA_SECRET_BYTES), take_entropy());
}

OPERATION(ca_certify) {
  const uint8_t *secret = take(ANONATTEST_CA_SECRET_BYTES);
  return anonattest_ca_certify(output_of(ANONATTEST_CA_CERTIFICATE_BYTES), secret, take_entropy());
}

OPERATION(ca_sign) {
  const anonattest_file_type type = (anonattest_file_type)take_byte();
  const anonattest_bytes body = take_sized();
  const uint8_t *secret = take(ANONATTEST_CA_SECRET_BYTES);
  uint8_t *file = output_of(body.size + ANONATTEST_SIGNED_FILE_OVERHEAD);
  return anonattest_ca_sign(file, type, body, secret, take_entropy());
}

OPERATION(file_open) {
  const anonattest_file_type type = (anonattest_file_type)take_byte();
  const anonattest_bytes file = take_sized();
  anonattest_bytes ca;
  anonattest_bytes body;
  TRY(anonattest_file_open(&body, type, file, take_optional(&ca)));
  memcpy(output_of(body.size), body.data, body.size);
  return ANONATTEST_OK;
}

OPERATION(group_create) {
  const uint8_t *gid = take(GID_BYTES);
  uint8_t *file = output_of(ANONATTEST_EPID_GROUP_BYTES);
  uint8_t *key = output_of(ANONATTEST_EPID_ISSUER_KEY_BYTES);
  return anonattest_epid_group_create(file, key, gid, take_entropy());
}

OPERATION(join_secret) {
  return anonattest_epid_join_secret(output_of(ANONATTEST_EPID_JOIN_SECRET_BYTES), take_entropy());
}

OPERATION(join_request) {
  TRY(take_group(NULL));
  const bool split = take_byte();
  const uint8_t *secret = take(ANONATTEST_EPID_JOIN_SECRET_BYTES);
  const uint8_t *nonce = take(ANONATTEST_EPID_JOIN_NONCE_BYTES);
  uint8_t *request =
      output_of(split ? ANONATTEST_EPID_SPLIT_REQUEST_BYTES : ANONATTEST_EPID_PLAIN_REQUEST_BYTES);
  return anonattest_epid_join_request(request, &the_group, split, secret, nonce, take_entropy());
}

OPERATION(issue_credential) {
  TRY(take_issuer());
  const anonattest_bytes request = take_sized();
  const uint8_t *nonce = take(ANONATTEST_EPID_JOIN_NONCE_BYTES);
  return anonattest_epid_issue_credential(output_of(ANONATTEST_EPID_CREDENTIAL_BYTES), &the_issuer,
                                          request, nonce, take_entropy());
}

OPERATION(join_finish) {
  TRY(take_group(NULL));
  const uint8_t *secret = take(ANONATTEST_EPID_JOIN_SECRET_BYTES);
  return anonattest_epid_join_finish(output_of(ANONATTEST_EPID_KEY_BYTES), &the_group, secret,
                                     take_sized());
}

OPERATION(issue_key) {
  TRY(take_issuer());
  const bool split = take_byte();
  return anonattest_epid_issue_key(output_of(ANONATTEST_EPID_KEY_BYTES), &the_issuer, split,
                                   take_entropy());
}

OPERATION(issue_compressed_key) {
  TRY(take_issuer());
  return anonattest_epid_issue_compressed_key(output_of(ANONATTEST_EPID_COMPRESSED_KEY_BYTES),
                                              &the_issuer, take_entropy());
}

/* Gives the full key, and whether it is split. */
OPERATION(key_expand) {
  bool split = false;
  TRY(take_group(NULL));
  TRY(anonattest_epid_key_expand(output_of(ANONATTEST_EPID_KEY_BYTES), &split, &the_group,
                                 take_sized()));
  *output_of(1) = split;
  return ANONATTEST_OK;
}

OPERATION(member_precomputation) {
  TRY(take_member());
  return anonattest_epid_member_precomputation(
      output_of(ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES), &the_member);
}

OPERATION(verifier_precomputation) {
  TRY(take_group(NULL));
  return anonattest_epid_verifier_precomputation(
      output_of(ANONATTEST_EPID_VERIFIER_PRECOMPUTATION_BYTES), &the_group);
}

/* A signer, whether to use tables, the message, entropy, and optional entropy to presign with. */
OPERATION(sign) {
  anonattest_epid_signer signer;
  TRY(take_signer(&signer));
  TRY(take_member_tables(&signer));
  const anonattest_bytes message = take_sized();
  const uint8_t *entropy = take_entropy();
  const size_t size = anonattest_epid_signature_size(&signer);
  if (!has_operands()) {
    return anonattest_epid_sign(output_of(size), size, &signer, message, entropy);
  }
  TRY(anonattest_epid_presign(&the_presignature, sizeof the_presignature, &signer, take_entropy()));
  return anonattest_epid_sign_presigned(output_of(size), size, &the_presignature, &signer, message,
                                        entropy);
}

/* A signer with a basename and a SigRL of one entry, whether to use tables, the message, and a, rx,
 * rf, ra, rb, mu, rmu and rnu. Gives R1, R2, the inner hash and the signature. */
OPERATION(sign_with_nonces) {
  anonattest_epid_signer signer;
  TRY(take_signer(&signer));
  TRY(take_member_tables(&signer));
  const anonattest_bytes message = take_sized();
  signing_nonces *n = &the_presignature.nonces;
  proof_nonces proof = {0};
  fp *const scalars[] = {&n->a, &n->rx, &n->rf, &n->ra, &n->rb, &proof.mu, &proof.rmu, &proof.rnu};
  for (size_t i = 0; i < COUNT_OF(scalars); i++) {
    take_fp(scalars[i]);
  }

  g1 base;
  g1 points[COMMITTED_POINTS];
  fq12 r2;
  basic_signature basic;
  TRY(base_from_name(&base, &the_member.group, *signer.basename));
  commit_in_g1(points, &signer, &base, n);
  commit_in_gt(&r2, &signer, n);
  commit_with_nonces(&the_presignature, &signer, &base);
  g1_encode(output_of(G1_BYTES), &points[POINT_R1]);
  gt_encode(output_of(GT_BYTES), &r2);
  fp_encode(output_of(FP_BYTES), &the_presignature.commitment);

  respond_and_wipe(&basic, &the_presignature, &the_member, claim_of(&signer), message);
  signature_head_encode(output_of(signature_head_size(PLAIN)), &basic, claim_of(&signer));
  const prover job = {&the_member, signer.sig_rl, &basic, message};
  choice listed = 0;
  TRY(prove_with_nonces(output_of(proof_size(PLAIN)), &listed, &job, 0, 1, &proof));
  return listed ? ANONATTEST_MEMBER_LISTED : ANONATTEST_OK;
}

OPERATION(is_misread) {
  const key_kind kind = take_byte() ? SPLIT : PLAIN;
  const anonattest_bytes signature = take_sized();
  *output_of(1) = is_misread(kind, signature.size, signature.data + signature_head_size(kind));
  return ANONATTEST_OK;
}

/* An optional CA, the group, the four optional lists in the order of their kinds, an optional
 * basename, whether to use tables, the signature and the message. */
OPERATION(verify) {
  OBJECT(verifier_tables, tables);
  anonattest_epid_verifier verifier = {.group = &the_group};
  anonattest_bytes certificate;
  const anonattest_bytes *ca = take_optional(&certificate);
  TRY(take_group(ca));
  TRY(take_list(&verifier.priv_rl, ANONATTEST_EPID_PRIV_RL, ca));
  TRY(take_list(&verifier.sig_rl, ANONATTEST_EPID_SIG_RL, ca));
  TRY(take_list(&verifier.group_rl, ANONATTEST_EPID_GROUP_RL, ca));
  TRY(take_list(&verifier.verifier_rl, ANONATTEST_EPID_VERIFIER_RL, ca));
  anonattest_bytes name;
  uint8_t base[G1_BYTES];
  if (take_optional(&name) != NULL) {
    TRY(anonattest_epid_hash_basename(base, &the_group, name));
    verifier.base = base;
  }
  if (take_byte()) {
    TRY(anonattest_epid_verifier_tables_build(&tables, sizeof tables, &the_group));
    verifier.tables = &tables;
  }
  const anonattest_bytes signature = take_sized();
  return anonattest_epid_verify(NULL, &verifier, signature, take_sized());
}
