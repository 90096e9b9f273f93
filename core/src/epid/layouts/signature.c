/* Signatures, after the header that the curve may give them. Only split ones have the TPM nonces.
 *
 *   head   B, K, T, c, sx, sf, sa, sb, nonce, SigRL version, proof count
 *   proof  T, c, smu, snu, nonce */
#include "epid/wire.h"

#define MAX_HEAD_BYTES                                                                             \
  (FILE_HEADER_BYTES + 3 * G1_BYTES + 5 * sizeof(fp) + TPM_NONCE_BYTES + 2 * sizeof(uint32_t))
#define MAX_PROOF_BYTES (G1_BYTES + 3 * sizeof(fp) + TPM_NONCE_BYTES)

INTERNAL size_t tpm_nonce_size(key_kind kind) {
  _Static_assert(PLAIN == 0 && SPLIT == 1, "the kind counts the nonces");
  return (size_t)kind * TPM_NONCE_BYTES;
}

INTERNAL size_t signature_head_size(key_kind kind) {
  return MAX_HEAD_BYTES - TPM_NONCE_BYTES + tpm_nonce_size(kind);
}

INTERNAL size_t proof_size(key_kind kind) {
  return MAX_PROOF_BYTES - TPM_NONCE_BYTES + tpm_nonce_size(kind);
}

/* At some sizes, one plain signature in 2^32 would be read as split: where a split head ends, its
 * first proof spells a count that fits. */
INTERNAL bool is_misread(key_kind kind, size_t size, const uint8_t *first_proof) {
  if (!HAS_SPLIT_KEYS || kind != PLAIN) {
    return false;
  }
  const uint8_t *spelled = first_proof + TPM_NONCE_BYTES - sizeof(uint32_t);
  const uint64_t gap = (size - MAX_HEAD_BYTES) ^ word_product(load_u32(spelled), MAX_PROOF_BYTES);
  const choice fits = word_is_zero((uint32_t)gap | (uint32_t)(gap >> 32));
  /* Public: the proof is then drawn again. T is not, as it shows a listed member's own entry. */
  return declassify(fits);
}

/* Whether the size is what the proof count of that kind calls for. */
INTERNAL bool has_shape(anonattest_bytes signature, key_kind kind) {
  const size_t head = signature_head_size(kind);
  return signature.size >= head &&
         signature.size - head ==
             word_product(load_u32(signature.data + head - 4), (uint32_t)proof_size(kind));
}

/* Five plain proofs take the room of four split ones, so both shapes may fit. Then it is split. */
anonattest_result anonattest_epid_signature_read(anonattest_epid_signature_info *info,
                                                 anonattest_bytes signature) {
  TRY(file_header_check(signature, EPID_FILE_SIGNATURE));
  const key_kind kind = HAS_SPLIT_KEYS && has_shape(signature, SPLIT) ? SPLIT : PLAIN;
  if (!has_shape(signature, kind)) {
    return ANONATTEST_SIGNATURE_SIZE;
  }
  reader in = {signature.data + signature_head_size(kind) - 2 * sizeof(uint32_t), 1};
  info->split = kind == SPLIT;
  info->sig_rl_version = read_u32(&in);
  info->proof_count = read_u32(&in);
  info->base = signature.data + FILE_HEADER_BYTES;
  info->pseudonym = info->base + G1_BYTES;
  return ANONATTEST_OK;
}

bool anonattest_epid_signatures_linked(anonattest_bytes first, anonattest_bytes second) {
  anonattest_epid_signature_info info;
  return anonattest_epid_signature_read(&info, first) == ANONATTEST_OK &&
         anonattest_epid_signature_read(&info, second) == ANONATTEST_OK &&
         bytes_equal(first.data, second.data, FILE_HEADER_BYTES + 2 * G1_BYTES);
}

INTERNAL bool holds_identity(const uint8_t *points, size_t count) {
  static const uint8_t IDENTITY[G1_BYTES] = {G1_IDENTITY_FLAGS};
  choice found = 0;
  for (size_t i = 0; i < count; i++) {
    found |= bytes_equal(points + i * G1_BYTES, IDENTITY, G1_BYTES);
  }
  return found;
}

/* `bytes` begins with B. */
INTERNAL anonattest_result basic_signature_decode(basic_signature *r, key_kind kind,
                                                  const uint8_t *bytes) {
  reader in = {bytes, 1};
  r->kind = kind;
  read_signature_points(r, &in);
  read_fp(&r->challenge.c, &in);
  read_fp(&r->sx, &in);
  read_fp(&r->sf, &in);
  read_fp(&r->sa, &in);
  read_fp(&r->sb, &in);
  memcpy(r->challenge.tpm_nonce, in.next, tpm_nonce_size(kind));
  if (in.sound) {
    return ANONATTEST_OK;
  }
  return holds_identity(bytes, 3) ? ANONATTEST_SIGNATURE_IDENTITY : ANONATTEST_SIGNATURE_ENCODING;
}

INTERNAL void signature_head_encode(uint8_t *bytes, const basic_signature *signature,
                                    sig_rl_claim sig_rl) {
  uint8_t *out = write_g1(write_file_header(bytes, EPID_FILE_SIGNATURE), &signature->name.b);
  out = write_g1(out, &signature->name.k);
  out = write_g1(out, &signature->t);
  out = write_fp(out, &signature->challenge.c);
  out = write_fp(out, &signature->sx);
  out = write_fp(out, &signature->sf);
  out = write_fp(out, &signature->sa);
  out = write_fp(out, &signature->sb);
  out = write_bytes(out, signature->challenge.tpm_nonce, tpm_nonce_size(signature->kind));
  store_u32(write_u32(out, sig_rl.version), sig_rl.count);
}

/* Returns how many of `count` proofs decode before one fails. Their points go LANES at a time. */
INTERNAL size_t proofs_decode(nonrevoked_proof *r, key_kind kind, const uint8_t *bytes,
                              size_t count) {
  g1 points[LANES];
  size_t decoded = 0;
  for (size_t i = 0; i < count; i++, r++, bytes += proof_size(kind)) {
    if (i % LANES == 0) {
      decoded = g1_decode_many(points, bytes, proof_size(kind), smaller(count - i, LANES));
    }
    reader in = {bytes + G1_BYTES, i % LANES < decoded};
    read_fp(&r->challenge.c, &in);
    read_fp(&r->smu, &in);
    read_fp(&r->snu, &in);
    if (!in.sound) {
      return i;
    }
    COPY(r->t, points[i % LANES]);
    memcpy(r->challenge.tpm_nonce, in.next, tpm_nonce_size(kind));
  }
  return count;
}

INTERNAL void proof_encode(uint8_t *bytes, key_kind kind, const nonrevoked_proof *proof) {
  uint8_t *out = write_g1(bytes, &proof->t);
  out = write_fp(out, &proof->challenge.c);
  out = write_fp(out, &proof->smu);
  out = write_fp(out, &proof->snu);
  memcpy(out, proof->challenge.tpm_nonce, tpm_nonce_size(kind));
}
