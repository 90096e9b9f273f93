/* Every function of ECC-DAA that reads outside bytes. */
#include "daa_fixtures.h"
#include "samples.h"

const size_t G1_FIELD_BYTES = POINT;
const size_t G2_FIELD_BYTES = TWIST_POINT;

enum { WITH_CA = 1, WITH_SCRATCH = 2, WITH_INDEX = 4 };
enum { LONG_LIST = 33, BATCH = 3, CA_SIGNATURE = 64 };

static scene s;
static authority ca;
static open_join join;
static anonattest_bytes response;
static anonattest_daa_claim claims[2]; /* without a basename, and with one */
static shares halves[2];
static anonattest_daa_list *lists[PSEUDONYMS + 1]; /* neither revokes the member */

static const anonattest_bytes *ca_of(const attempt *a) {
  return a->options & WITH_CA ? &ca.certificate : NULL;
}

/* The CA's signature (r, s) also holds as (r, -s). */
static bool was_signed(const attempt *a) {
  bool found = false;
  for (const format_sample *known = samples; known < samples + sample_count; known++) {
    found |= known->check == a->sample->check && known->bytes.size == a->bytes.size &&
             begins_with(a->bytes, BYTES(known->bytes.data, known->bytes.size - CA_SIGNATURE));
  }
  return found;
}

static anonattest_result check_group(const attempt *a) {
  anonattest_daa_group *group = allocate(anonattest_daa_group_size());
  const anonattest_daa_verifier verifier = {.group = group};
  const anonattest_result result =
      anonattest_daa_group_load(group, anonattest_daa_group_size(), a->bytes, ca_of(a));
  if (result != ANONATTEST_OK) {
    EXPECT_RESULT(ANONATTEST_ARGUMENT, verify(&verifier, claims[0]));
    return result;
  }
  EXPECT(ca_of(a) == NULL || was_signed(a));
  const bool is_proven = anonattest_daa_group_is_proven(group);
  const size_t size = is_proven ? GROUP : GROUP_KEY;
  const size_t start = a->bytes.size > size ? ANONATTEST_DAA_CONTAINER_OVERHEAD - CA_SIGNATURE : 0;
  const anonattest_bytes body = slice(a->bytes, start, size);
  const anonattest_bytes key = BYTES(anonattest_daa_group_key(group), GROUP_KEY);
  EXPECT(begins_with(body, key) && (!is_proven || same(body, s.file)));
  EXPECT((verify(&verifier, claims[0]) == ANONATTEST_OK) == begins_with(s.file, key));
  return result;
}

static anonattest_result check_issuer_key(const attempt *a) {
  const size_t size = anonattest_daa_issuer_size();
  anonattest_daa_issuer *issuer = allocate(size);
  const anonattest_result result = anonattest_daa_issuer_load(issuer, size, s.group, a->bytes);
  EXPECT((result == ANONATTEST_OK) == is_genuine(a));
  return leaving_nothing(issuer, size, result);
}

static anonattest_result answer(const uint8_t *pending, anonattest_bytes received) {
  uint8_t *issued = allocate(ISSUED);
  return leaving_nothing(issued, ISSUED,
                         anonattest_daa_issue_credential(issued, copy_of(pending, PENDING),
                                                         s.issuer, received, NULL, entropy()));
}

/* The rest of a join, by the scene's signer. */
static anonattest_result finish_join(const uint8_t *pending, anonattest_bytes sent) {
  uint8_t *made = allocate(RESPONSE);
  const anonattest_result result =
      anonattest_daa_signer_respond(made, s.key, s.endorsement_key, s.file.data, sent, entropy());
  return leaving_nothing(made, RESPONSE, result) == ANONATTEST_OK
             ? answer(pending, BYTES(made, RESPONSE))
             : result;
}

/* What the host of a TPM makes of the two messages. The proof is not for them. */
static void join_by_tpm(anonattest_bytes hello, anonattest_bytes sent) {
#ifndef ANONATTEST_BLS12_381
  (void)anonattest_daa_tpm_join_digest(allocate(SCALAR), s.group, hello, sent, s.issued.data);
#endif
  uint8_t *made = allocate(RESPONSE);
  const anonattest_result result =
      anonattest_daa_tpm_join_response(made, s.group, hello, sent, halves[0].proof.data, entropy());
  EXPECT(leaving_nothing(made, RESPONSE, result) != ANONATTEST_OK);
}

static anonattest_result check_hello(const attempt *a) {
  anonattest_bytes key;
  const anonattest_result result = anonattest_daa_hello_read(&key, a->bytes);
  join_by_tpm(a->bytes, join.challenge);
  if (result != ANONATTEST_OK) {
    uint8_t *pending = allocate(PENDING);
    uint8_t *sent = allocate(ANONATTEST_DAA_RSA_CHALLENGE_BYTES);
    EXPECT_RESULT(result,
                  anonattest_daa_issuer_challenge(sent, pending, s.issuer, a->bytes, entropy()));
    return leaving_nothing(pending, PENDING, result);
  }
  EXPECT(key.data == a->bytes.data + HELLO_ENDORSEMENT &&
         key.size == a->bytes.size - HELLO_ENDORSEMENT);
  const open_join begun = challenge(&s, a->bytes, entropy());
  EXPECT((finish_join(begun.pending, begun.challenge) == ANONATTEST_OK) == same(a->bytes, s.hello));
  return result;
}

/* A TPM derives the seed from x coordinates alone, so on FP256BN the last point may be negated. */
static anonattest_result check_challenge(const attempt *a) {
  const size_t covered = join.challenge.size - ANONATTEST_PER_CURVE(SCALAR, 0);
  join_by_tpm(s.hello, a->bytes);
  const anonattest_result result = finish_join(join.pending, a->bytes);
  EXPECT(result != ANONATTEST_OK || (a->bytes.size == join.challenge.size &&
                                     begins_with(a->bytes, BYTES(join.challenge.data, covered))));
  return result;
}

static anonattest_result check_response(const attempt *a) {
  const anonattest_result result = answer(join.pending, a->bytes);
  EXPECT((result == ANONATTEST_OK) == is_genuine(a));
  return result;
}

static anonattest_result check_pending(const attempt *a) {
  return a->bytes.size == PENDING ? answer(a->bytes.data, response) : ANONATTEST_FILE_SIZE;
}

static anonattest_result check_request(const attempt *a) {
  const anonattest_result result = issue_for(&s, a->bytes);
  EXPECT((result == ANONATTEST_OK) == is_genuine(a));
  return result;
}

static anonattest_result sign_and_verify(const uint8_t *membership, const uint8_t *credential) {
  uint8_t *made = allocate(SIGNATURE);
  const anonattest_daa_claim claim = {{made, SIGNATURE}, claims[0].message};
  const anonattest_result result =
      anonattest_daa_sign(made, membership, credential, &claim.message, entropy());
  return leaving_nothing(made, SIGNATURE, result) == ANONATTEST_OK ? verify(&s.verifier, claim)
                                                                   : result;
}

static bool has_issued_point(const attempt *a, size_t index) {
  const size_t at = HEADER + index * POINT;
  return memcmp(a->bytes.data + at, s.issued.data + at, POINT) == 0;
}

/* Signing rests on the credential's A and C: the signer has the rest. */
static anonattest_result check_credential(const attempt *a) {
  const anonattest_result by_host =
      anonattest_daa_credential_check(s.group, a->bytes, NULL, entropy());
  const anonattest_result by_signer = try_to_accept(&s, s.key, a->bytes);
  const anonattest_result for_chip =
      anonattest_daa_credential_check(s.group, a->bytes, &s.hello, entropy());
  EXPECT((for_chip == ANONATTEST_OK) == same(a->bytes, s.issued));
  if (a->bytes.size >= CREDENTIAL) {
    uint8_t *blinding = allocate(SCALAR);
    const anonattest_result randomizing =
        anonattest_daa_randomize(allocate(CREDENTIAL), blinding, a->bytes.data, entropy());
    EXPECT(leaving_nothing(blinding, SCALAR, randomizing) == ANONATTEST_OK ||
           by_host != ANONATTEST_OK);
    const anonattest_result signing = sign_and_verify(s.membership, a->bytes.data);
    EXPECT(signing != ANONATTEST_OK || (has_issued_point(a, 0) && has_issued_point(a, 2)));
  }
  const anonattest_result result = by_host != ANONATTEST_OK ? by_host : by_signer;
  EXPECT((result == ANONATTEST_OK) == is_genuine(a));
  return result;
}

static anonattest_result check_membership(const attempt *a) {
  if (a->bytes.size != MEMBERSHIP) {
    return ANONATTEST_FILE_SIZE;
  }
  const anonattest_result result = sign_and_verify(a->bytes.data, s.issued.data);
  EXPECT((result == ANONATTEST_OK) == is_genuine(a));
  return result;
}

static anonattest_result check_proof(const attempt *a) {
  const anonattest_daa_message *message = &claims[a->sample->variant].message;
  const uint8_t *randomized = halves[a->sample->variant].randomized;
  const uint8_t *id = anonattest_daa_group_id(s.group);
  const size_t size = anonattest_daa_signature_size(message);
  uint8_t *made = allocate(size);
  const anonattest_result result = anonattest_daa_assemble(made, randomized, a->bytes, id, message);
  EXPECT((result == ANONATTEST_OK) == is_genuine(a));
  return leaving_nothing(made, size, result);
}

/* A signer takes any blinding that decodes. Its proof holds only for the host's true one. */
static anonattest_result check_blinding(const attempt *a) {
  if (a->bytes.size != SCALAR) {
    return ANONATTEST_FILE_SIZE;
  }
  const anonattest_daa_message *message = &claims[0].message;
  uint8_t *proof = allocate(PROOF);
  const anonattest_result result =
      anonattest_daa_signer_prove(proof, s.membership, a->bytes.data, message, entropy());
  if (result == ANONATTEST_OK) {
    const anonattest_result assembly =
        anonattest_daa_assemble(allocate(SIGNATURE), halves[0].randomized, BYTES(proof, PROOF),
                                anonattest_daa_group_id(s.group), message);
    EXPECT((assembly == ANONATTEST_OK) == is_genuine(a));
  }
  return leaving_nothing(proof, PROOF, result);
}

/* Any basename but the empty one hashes to a point that a list may hold. */
static anonattest_result check_basename(const attempt *a) {
  uint8_t *base = allocate(POINT);
  const anonattest_result result = anonattest_daa_hash_basename(base, NULL, a->bytes);
  if (a->bytes.size > 0) {
    const anonattest_daa_list list = {.kind = PSEUDONYMS, .count = 1, .entries = base};
    EXPECT_OK(result);
    EXPECT_OK(try_list(PSEUDONYMS, bare_list(&list), NULL));
  }
  return result;
}

#ifndef ANONATTEST_BLS12_381
static anonattest_result check_commitment(const attempt *a) {
  return anonattest_daa_tpm_sign_digest(allocate(SCALAR), halves[1].randomized, a->bytes,
                                        anonattest_daa_group_id(s.group), &claims[1].message);
}
#endif

static anonattest_bytes revoking_entry(anonattest_daa_list_kind kind) {
  return kind == ROGUES ? BYTES(s.key, SCALAR) : slice(claims[1].signature, SIGNATURE, POINT);
}

/* With or without an index, the verdict is that of a search for the member's bytes. */
static void use_list(const attempt *a, anonattest_daa_list *list) {
  anonattest_daa_verifier verifier = s.verifier;
  *(list->kind == ROGUES ? &verifier.rogue_list : &verifier.pseudonym_list) = list;
  const uint8_t *base = lists[PSEUDONYMS]->base;
  if (a->options & WITH_SCRATCH) {
    verifier.scratch_size = anonattest_daa_scratch_size();
    verifier.scratch = allocate(verifier.scratch_size);
  }
  if (a->options & WITH_INDEX) {
    add_index(list, NULL, base);
  }
  anonattest_daa_report report;
  const anonattest_result result = anonattest_daa_verify(&report, &verifier, &claims[1], entropy());
  const uint32_t position = position_of(revoking_entry(list->kind), list->entries, list->count);
  if (list->base != NULL && memcmp(list->base, base, POINT) != 0) {
    EXPECT_RESULT(ANONATTEST_LIST_OTHER_BASENAME, result);
  } else {
    EXPECT(position == list->count ? result == ANONATTEST_OK
                                   : result != ANONATTEST_OK && report.entry == position);
  }
  tally("verifying against a list", result);
}

static anonattest_result check_list(const attempt *a) {
  const anonattest_daa_list_kind kind = a->sample->variant;
  const uint8_t *id = anonattest_daa_group_id(s.group);
  anonattest_daa_list list;
  const anonattest_result result = anonattest_daa_list_open(&list, kind, a->bytes, ca_of(a), id);
  EXPECT_RESULT(result,
                anonattest_daa_list_open_after(&list, kind, a->bytes, ca_of(a), id, lists[kind]));
  const anonattest_result unchecked = anonattest_daa_list_open_unchecked(&list, kind, a->bytes);
  if (result != ANONATTEST_OK) {
    return result;
  }
  EXPECT_OK(unchecked);
  const anonattest_result update = anonattest_daa_list_check_update(lists[kind], &list);
  if (list.group_id == NULL) {
    EXPECT(ca_of(a) == NULL || kind == PSEUDONYMS);
    EXPECT(list.count == 0 || same(bare_list(&list), a->bytes));
    EXPECT_RESULT(ANONATTEST_LIST_OLDER, update);
  } else {
    anonattest_bytes again;
    EXPECT_OK(sign_list(&again, &list, &ca));
    EXPECT(again.size == a->bytes.size &&
           begins_with(a->bytes, BYTES(again.data, again.size - CA_SIGNATURE)));
    EXPECT(ca_of(a) == NULL || was_signed(a));
    EXPECT(update != ANONATTEST_OK || was_signed(a) || list.version > lists[kind]->version);
  }
  use_list(a, &list);
  return result;
}

static anonattest_result check_signature(const attempt *a) {
  const anonattest_daa_claim claim = {a->bytes, claims[a->sample->variant].message};
  const anonattest_result result = verify(&s.verifier, claim);
  EXPECT((result == ANONATTEST_OK) == is_genuine(a));
  EXPECT(!anonattest_daa_signatures_linked(a->bytes, claims[1].signature) ||
         same(slice(a->bytes, SIGNATURE, a->bytes.size - SIGNATURE), revoking_entry(PSEUDONYMS)));
  return result;
}

/* Signatures end to end. Each gets the verdict that it gets alone, even if their faults cancel. */
static anonattest_result check_batch(const attempt *a) {
  const uint32_t count = (uint32_t)((a->bytes.size + SIGNATURE - 1) / SIGNATURE);
  anonattest_daa_claim *batch = allocate(count * sizeof *batch);
  anonattest_daa_report *reports = allocate(count * sizeof *reports);
  for (size_t i = 0; i < count; i++) {
    const size_t size = i + 1 < count ? SIGNATURE : a->bytes.size - i * SIGNATURE;
    batch[i] = (anonattest_daa_claim){slice(a->bytes, i * SIGNATURE, size), claims[0].message};
  }
  const size_t size = anonattest_daa_batch_size(count);
  EXPECT_OK(anonattest_daa_verify_batch(reports, allocate(size), size, &s.verifier, batch, count,
                                        entropy()));
  anonattest_result result = ANONATTEST_OK;
  for (size_t i = 0; i < count; i++) {
    if (batch[i].signature.size == SIGNATURE &&
        position_of(batch[i].signature, a->sample->bytes.data, BATCH) < BATCH) {
      EXPECT_OK(reports[i].result);
    } else {
      result = verify(&s.verifier, batch[i]);
      EXPECT(result != ANONATTEST_OK && result == reports[i].result);
    }
  }
  return result;
}

static void add_join(void) {
  /* On FP256BN, coordinates stand among the sizes and settings of TPM structures. */
  const char *hello_layout = ANONATTEST_PER_CURVE("vnnnnnwwqwqnnwsnnnwwqwq", "hPnnnP");
  join = challenge(&s, s.hello, entropy());
  response = respond(&s, &join, entropy());
  add_sample((format_sample){"hello", check_hello, hello_layout, s.hello});
#ifndef ANONATTEST_BLS12_381
  add_sample((format_sample){"hello", check_hello, hello_layout, p256_hello(&s)});
  add_sample((format_sample){"hello", check_hello, "vnnnnnwwqwqnnwsnnnnw|s", rsa_hello(&s)});
#endif
  add_sample((format_sample){"challenge", check_challenge,
                             ANONATTEST_PER_CURVE("vswswswqwq", "hswswsP"), join.challenge});
  add_sample((format_sample){"response", check_response, "vshPssss", response});
  add_sample((format_sample){"pending join", check_pending, "vssP|s", {join.pending, PENDING}});
  add_sample((format_sample){"request", check_request, "hPsss", request_on(&s, text("join"))});
  add_sample((format_sample){"credential", check_credential, "hPPPPss", s.issued});
  add_sample((format_sample){"credential", check_credential, "hPPPP", {s.issued.data, CREDENTIAL}});
  add_sample((format_sample){"membership", check_membership, "vfPs", {s.membership, MEMBERSHIP}});
}

static void add_signatures(void) {
  for (unsigned named = 0; named < 2; named++) {
    claims[named] = sign(&s, named ? "shop" : "", entropy());
    halves[named] = prove(&s, &claims[named].message, entropy());
    add_sample(
        (format_sample){"signature", check_signature, "hssPPPPsK", claims[named].signature, named});
    add_sample((format_sample){"signer's proof", check_proof, "sssK", halves[named].proof, named});
  }
  add_sample((format_sample){"blinding", check_blinding, "s", {halves[0].blinding, SCALAR}});
  add_sample((format_sample){"basename", check_basename, "n", claims[1].message.basename});
  uint8_t *batch = allocate((size_t)BATCH * SIGNATURE);
  for (size_t i = 0; i < BATCH; i++) {
    memcpy(batch + i * SIGNATURE, sign(&s, "", entropy()).signature.data, SIGNATURE);
  }
  add_sample(
      (format_sample){"batch", check_batch, "|hssPPPPs", {batch, (size_t)BATCH * SIGNATURE}});
#ifndef ANONATTEST_BLS12_381
  add_sample(
      (format_sample){"commitment", check_commitment, "|P", {s.issued.data, (size_t)3 * POINT}});
#endif
}

static void add_lists(anonattest_daa_list_kind kind, uint32_t count) {
  const char *name = kind == ROGUES ? "rogue list" : "pseudonym list";
  const char *bare_layout = kind == ROGUES ? "h|f" : "h|K";
  const anonattest_daa_list *revoking = make_list(&s, kind, 2, revoking_entry(kind).data);
  anonattest_bytes file;
  lists[kind] = make_list(&s, kind, count, NULL);
  EXPECT_OK(sign_list(&file, lists[kind], &ca));
  add_sample((format_sample){name, check_list, kind == ROGUES ? "csnn|f" : "csPnn|K", file, kind});
  add_sample((format_sample){name, check_list, bare_layout, bare_list(revoking), kind});
}

void add_samples(void) {
  s = set_scene();
  ca = make_ca();
  add_sample((format_sample){"group", check_group, "hQQsss", s.file});
  add_sample((format_sample){"group", check_group, "hQQ", {s.file.data, GROUP_KEY}});
  add_sample((format_sample){"group", check_group, "chQQsssss", sign_group(s.file, &ca)});
  add_sample((format_sample){"issuer key", check_issuer_key, "hss", s.issuer_key});
  add_join();
  add_signatures();
  add_lists(ROGUES, LONG_LIST);
  add_lists(PSEUDONYMS, 5);
}
