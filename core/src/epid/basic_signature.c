/* Making the basic signature: a proof of knowledge of a valid key, with A hidden in T. */
#include "epid/wire.h"

typedef struct {
  union {
    struct {
      fp r; /* a random base is B = r g1 */
      fp a, rx, rf, ra, rb;
    };
    fp all[6];
  };
  uint8_t tpm_nonce[TPM_NONCE_BYTES];
} signing_nonces;

struct anonattest_epid_presignature {
  object_tag tag;
  uint8_t binding[SEED_BYTES]; /* of the key and the basename */
  signing_nonces nonces;
  basic_signature signature; /* without c and the responses */
  fp ax;
  fp commitment;
};

INTERNAL void signing_nonces_random(signing_nonces *r, key_kind kind, random_stream *stream) {
  UNROLL_FOR_SPEED
  for (size_t i = 0; i < COUNT_OF(r->all); i++) {
    fp_random(&r->all[i], stream);
  }
  tpm_nonce_random(r->tpm_nonce, kind, stream);
}

INTERNAL const g1_comb *member_comb(const anonattest_epid_signer *signer, size_t which) {
  return HAS_COMBS && signer->tables != NULL ? &signer->tables->points[which] : NULL;
}

enum { POINT_B, POINT_K, POINT_T, POINT_R1, COMMITTED_POINTS };

/* K = f B;  T = A + a h2;  R1 = rf B.  `base` is B, or NULL for a random one. Then all are
 * multiples of fixed points: K = (r f) g1, and R1 = (r rf) g1. */
OUTLINED void commit_in_g1(g1 points[COMMITTED_POINTS], const anonattest_epid_signer *signer,
                           const g1 *base, const signing_nonces *nonces) {
  const anonattest_epid_member *member = signer->member;
  g1_term b = {base};
  fp scaled[2];
  const fp *f = &member->key.f;
  const fp *rf = &nonces->rf;
  if (base == NULL) {
    b = (g1_term){&member->group.g1, &nonces->r, member_comb(signer, MEMBER_COMB_G1)};
    fp_mul(&scaled[0], f, &nonces->r);
    fp_mul(&scaled[1], rf, &nonces->r);
    f = &scaled[0];
    rf = &scaled[1];
  }
  const g1_sum sums[] = {
      {{b}},
      {{{b.point, f, b.comb}}},
      {{{&member->key.a}, {&member->group.h2, &nonces->a, member_comb(signer, MEMBER_COMB_H2)}}},
      {{{b.point, rf, b.comb}}},
  };
  g1_sums(points, sums, COMMITTED_POINTS);
  WIPE(scaled);
}

/* R2 = e(hb, g2)^rf e(h2, g2)^(rb - a rx) e(h2, w)^ra e(A, g2)^-rx */
OUTLINED void commit_in_gt(fq12 *r2, const anonattest_epid_signer *signer,
                           const signing_nonces *nonces) {
  fp exponents[GT_BASES];
  COPY(exponents[0], nonces->rf);
  COPY(exponents[2], nonces->ra);
  fp_neg(&exponents[3], &nonces->rx);
  fp_respond(&exponents[1], &nonces->rb, &nonces->a, &exponents[3]);
  gt_powers(r2, signer->member->pairings,
            HAS_COMBS && signer->tables ? &signer->tables->pairings : NULL, exponents);
  WIPE(exponents);
}

/* All that comes before the message, from the nonces that are already in `r`. */
INTERNAL void commit_with_nonces(anonattest_epid_presignature *r,
                                 const anonattest_epid_signer *signer, const g1 *base) {
  g1 points[COMMITTED_POINTS];
  fq12 r2;
  r->signature.kind = signer->member->kind;
  memcpy(r->signature.challenge.tpm_nonce, r->nonces.tpm_nonce, TPM_NONCE_BYTES);
  commit_in_g1(points, signer, base, &r->nonces);
  COPY(r->signature.name.b, points[POINT_B]);
  COPY(r->signature.name.k, points[POINT_K]);
  COPY(r->signature.t, points[POINT_T]);
  commit_in_gt(&r2, signer, &r->nonces);
  fp_mul(&r->ax, &r->nonces.a, &signer->member->key.x);
  signature_commitment(&r->commitment, &signer->member->group, &r->signature, &points[POINT_R1],
                       &r2);
}

/* Answers the challenge, and wipes the presignature. */
INTERNAL void respond_and_wipe(basic_signature *r, anonattest_epid_presignature *presignature,
                               const anonattest_epid_member *member, sig_rl_claim sig_rl,
                               anonattest_bytes message) {
  const signing_nonces *nonces = &presignature->nonces;
  fp ch;
  *r = presignature->signature;
  signature_challenge(&r->challenge.c, &member->group, &presignature->commitment, sig_rl, message);
  challenge_multiplier(&ch, &member->group, member->kind, &r->challenge);
  fp_respond(&r->sx, &nonces->rx, &ch, &member->key.x);
  fp_respond(&r->sf, &nonces->rf, &ch, &member->key.f);
  fp_respond(&r->sa, &nonces->ra, &ch, &nonces->a);
  fp_respond(&r->sb, &nonces->rb, &ch, &presignature->ax);
  WIPE(*presignature);
}
