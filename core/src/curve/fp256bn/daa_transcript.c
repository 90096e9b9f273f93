/* What ECC-DAA hashes, always with SHA-256. Hp(data) is the digest as an integer, modulo p. */
#include "daa/wire.h"
#include "protocol/transcript.h"

INTERNAL void absorb_points(anonattest_sha2 *hash, const g1 *const *points, size_t count) {
  uint8_t bytes[POINT_BYTES];
  for (size_t i = 0; i < count; i++) {
    (void)write_point(bytes, points[i]);
    anonattest_sha2_absorb(hash, bytes, sizeof bytes);
  }
}

/* Hp(rx P2 || ry P2 || P2 || X || Y) */
INTERNAL void issuer_key_challenge(fp *c, const g2 commitments[KEY_PARTS],
                                   const g2 key[KEY_PARTS]) {
  const g2 *const points[] = {&commitments[KEY_X], &commitments[KEY_Y], &DAA_G2_GENERATOR,
                              &key[KEY_X], &key[KEY_Y]};
  uint8_t bytes[1 + G2_BYTES];
  anonattest_sha2 hash;
  anonattest_sha2_start(&hash, ANONATTEST_SHA256);
  for (size_t i = 0; i < COUNT_OF(points); i++) {
    (void)write_twist_point(bytes, points[i]);
    anonattest_sha2_absorb(&hash, bytes, sizeof bytes);
  }
  finish_scalar(c, &hash);
}

/* Hp(k P1 || k Q || P1 || B || Q || D) */
OUTLINED void credential_challenge(fp *c, const g1 commitments[2], const g1 *q,
                                   const credential_points *issued) {
  g1 p1;
  g1_set_generator(&p1);
  const g1 *const points[] = {
      &commitments[0], &commitments[1], &p1, &issued->point[PART_B], q, &issued->point[PART_D]};
  anonattest_sha2 hash;
  anonattest_sha2_start(&hash, ANONATTEST_SHA256);
  absorb_points(&hash, points, COUNT_OF(points));
  finish_scalar(c, &hash);
}

/* Hp(E || G || V || [L || J || K || basename] || [envelope's head] || payload).
 * The format has no lengths, which is one reason for the envelope. */
OUTLINED void statement_digest(fp *digest, const statement *of) {
  const anonattest_daa_message *message = of->message;
  const g1 *at = of->point;
  const g1 *const points[] = {&at[AT_E], &at[AT_G], &at[AT_V], &at[AT_L], &at[AT_J], &at[AT_K]};
  anonattest_sha2 hash;
  anonattest_sha2_start(&hash, ANONATTEST_SHA256);
  absorb_points(&hash, points, has_basename(message) ? 6 : 3);
  anonattest_sha2_absorb(&hash, message->basename.data, message->basename.size);
  if (!message->raw) {
    static const char LABEL[] = ENVELOPE_LABEL;
    const uint8_t size[] = {(uint8_t)(message->nonce.size >> 8), (uint8_t)message->nonce.size};
    anonattest_sha2_absorb(&hash, LABEL, sizeof LABEL - 1);
    anonattest_sha2_absorb(&hash, of->group_id, GROUP_ID_BYTES);
    anonattest_sha2_absorb(&hash, size, sizeof size);
    anonattest_sha2_absorb(&hash, message->nonce.data, message->nonce.size);
  }
  anonattest_sha2_absorb(&hash, message->payload.data, message->payload.size);
  finish_scalar(digest, &hash);
}

/* Hp(n || digest) */
OUTLINED void proof_challenge(fp *c, const uint8_t n[FP_BYTES], const fp *digest) {
  anonattest_sha2 hash;
  anonattest_sha2_start(&hash, ANONATTEST_SHA256);
  anonattest_sha2_absorb(&hash, n, FP_BYTES);
  absorb_integer(&hash, digest->word);
  finish_scalar(c, &hash);
}

/* H("DAA-KI" || q || p || P1 || name). It omits the group key, which an issuer may then replace. */
void anonattest_daa_issuer_id(uint8_t id[32], anonattest_bytes issuer_name) {
  static const char LABEL[] = "DAA-KI";
  uint8_t p1[POINT_BYTES] = {UNCOMPRESSED}; /* (1, 2), with no call on an accelerator */
  p1[FQ_BYTES] = 1;
  p1[G1_BYTES] = 2;
  anonattest_sha2 hash;
  anonattest_sha2_start(&hash, ANONATTEST_SHA256);
  anonattest_sha2_absorb(&hash, LABEL, sizeof LABEL - 1);
  absorb_integer(&hash, Q_WORDS);
  absorb_integer(&hash, P_WORDS);
  anonattest_sha2_absorb(&hash, p1, sizeof p1);
  anonattest_sha2_absorb(&hash, issuer_name.data, issuer_name.size);
  (void)anonattest_sha2_finish(id, &hash);
}
