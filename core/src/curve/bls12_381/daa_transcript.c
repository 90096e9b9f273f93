/* What ECC-DAA hashes on this curve. Hp(use, data) is SHA-256(LABEL || use || data) as an integer,
 * modulo p. Every field but the last has a fixed size, or follows its own. */
#include "curve/bls12_381/transcript.h"
#include "daa/wire.h"

typedef enum {
  HASH_ISSUER_KEY = 1,
  HASH_CREDENTIAL,
  HASH_REQUEST,
  HASH_SIGNATURE,
  HASH_CHALLENGE,
  HASH_ISSUER_ID
} hash_use;

INTERNAL void start_transcript(anonattest_sha2 *hash, hash_use use) {
  static const char LABEL[] = "anonattest/daa/bls12-381/1";
  anonattest_sha2_start(hash, ANONATTEST_SHA256);
  anonattest_sha2_absorb(hash, LABEL, sizeof LABEL - 1);
  absorb_byte(hash, use);
}

/* After its size, in eight bytes. */
INTERNAL void absorb_sized(anonattest_sha2 *hash, anonattest_bytes field) {
  absorb_u32(hash, (uint32_t)((uint64_t)field.size >> 32));
  absorb_u32(hash, (uint32_t)field.size);
  anonattest_sha2_absorb(hash, field.data, field.size);
}

/* Hp(1, X || Y || rx P2 || ry P2) */
INTERNAL void issuer_key_challenge(fp *c, const g2 commitments[KEY_PARTS],
                                   const g2 key[KEY_PARTS]) {
  const g2 *const points[] = {&key[KEY_X], &key[KEY_Y], &commitments[KEY_X], &commitments[KEY_Y]};
  uint8_t bytes[G2_BYTES];
  anonattest_sha2 hash;
  start_transcript(&hash, HASH_ISSUER_KEY);
  for (size_t i = 0; i < COUNT_OF(points); i++) {
    g2_encode(bytes, points[i]);
    anonattest_sha2_absorb(&hash, bytes, sizeof bytes);
  }
  finish_scalar(c, &hash);
}

/* Hp(2, Q || A || B || C || D || k P1 || k Q) */
OUTLINED void credential_challenge(fp *c, const g1 commitments[2], const g1 *q,
                                   const credential_points *issued) {
  const g1 *part = issued->point;
  anonattest_sha2 hash;
  start_transcript(&hash, HASH_CREDENTIAL);
  absorb_points(&hash, POINTS(q, &part[PART_A], &part[PART_B], &part[PART_C], &part[PART_D],
                              &commitments[0], &commitments[1]));
  finish_scalar(c, &hash);
}

/* A request has Hp(3, G || V || E || text), and a signature
 *   Hp(4, G || V || E || group id || raw || nonce || basename || [J || K || L] || payload). */
OUTLINED void statement_digest(fp *digest, const statement *of) {
  const anonattest_daa_message *message = of->message;
  const g1 *at = of->point;
  anonattest_sha2 hash;
  start_transcript(&hash, of->group_id != NULL ? HASH_SIGNATURE : HASH_REQUEST);
  absorb_points(&hash, POINTS(&at[AT_G], &at[AT_V], &at[AT_E]));
  if (of->group_id != NULL) {
    anonattest_sha2_absorb(&hash, of->group_id, GROUP_ID_BYTES);
    absorb_byte(&hash, message->raw);
    absorb_sized(&hash, message->nonce);
    absorb_sized(&hash, message->basename);
  }
  if (has_basename(message)) {
    absorb_points(&hash, POINTS(&at[AT_J], &at[AT_K], &at[AT_L]));
  }
  anonattest_sha2_absorb(&hash, message->payload.data, message->payload.size);
  finish_scalar(digest, &hash);
}

/* Hp(5, n || digest) */
OUTLINED void proof_challenge(fp *c, const uint8_t n[FP_BYTES], const fp *digest) {
  anonattest_sha2 hash;
  start_transcript(&hash, HASH_CHALLENGE);
  anonattest_sha2_absorb(&hash, n, FP_BYTES);
  absorb_integer(&hash, digest->word);
  finish_scalar(c, &hash);
}

/* SHA-256(LABEL || 6 || name). It omits the group key, which an issuer may then replace. */
void anonattest_daa_issuer_id(uint8_t id[32], anonattest_bytes issuer_name) {
  anonattest_sha2 hash;
  start_transcript(&hash, HASH_ISSUER_ID);
  sha2_finish_with(id, &hash, &issuer_name, 1);
}
