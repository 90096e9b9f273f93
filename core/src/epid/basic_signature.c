/* Making the basic signature: a proof of knowledge of a valid key, with A hidden in T. */
#include "epid/wire.h"

typedef struct {
  fp r; /* a random base is B = r g1 */
  fp a, rx, rf, ra, rb;
  uint8_t tpm_nonce[TPM_NONCE_BYTES];
} signing_nonces;

struct anonattest_epid_presignature {
  object_tag tag;
  uint8_t binding[SEED_BYTES]; /* of the key and the basename */
  signing_nonces nonces;
  basic_signature signature; /* without c and the responses */
  fp commitment;
};

INTERNAL void signing_nonces_random(signing_nonces *r, key_kind kind, random_stream *stream) {
  fp *const scalars[] = {&r->r, &r->a, &r->rx, &r->rf, &r->ra, &r->rb};
  for (size_t i = 0; i < COUNT_OF(scalars); i++) {
    fp_random(scalars[i], stream);
  }
  tpm_nonce_random(r->tpm_nonce, kind, stream);
}

/* K = f B;  T = A + a h2;  R1 = rf B.  `base` is B, or NULL for a random one. Then all are
 * multiples of fixed points: K = (r f) g1, and R1 = (r rf) g1. */
OUTLINED void commit_in_g1(basic_signature *signature, g1 *r1, const anonattest_epid_signer *signer,
                           const g1 *base, const signing_nonces *nonces) {
  const anonattest_epid_member *member = signer->member;
  const g1_comb *h2_comb = signer->tables ? &signer->tables->points[MEMBER_COMB_H2] : NULL;
  g1_term b = {base};
  fp f = member->key.f;
  fp rf = nonces->rf;
  if (base == NULL) {
    b = (g1_term){&member->group.g1, &nonces->r};
    b.comb = signer->tables ? &signer->tables->points[MEMBER_COMB_G1] : NULL;
    fp_mul(&f, &f, &nonces->r);
    fp_mul(&rf, &rf, &nonces->r);
  }
  const g1_sum sums[] = {
      {{b}},
      {{{b.point, &f, b.comb}}},
      {{{&member->key.a}, {&member->group.h2, &nonces->a, h2_comb}}},
      {{{b.point, &rf, b.comb}}},
  };
  g1 points[COUNT_OF(sums)];
  g1_sums(points, sums, COUNT_OF(sums));
  signature->name = (pseudonym){points[0], points[1]};
  signature->t = points[2];
  *r1 = points[3];
  WIPE(f);
  WIPE(rf);
}

/* R2 = e(hb, g2)^rf e(h2, g2)^(rb - a rx) e(h2, w)^ra e(A, g2)^-rx */
OUTLINED void commit_in_gt(fq12 *r2, const anonattest_epid_signer *signer,
                           const signing_nonces *nonces) {
  fp exponents[GT_BASES];
  exponents[0] = nonces->rf;
  exponents[2] = nonces->ra;
  fp_neg(&exponents[3], &nonces->rx);
  fp_respond(&exponents[1], &nonces->rb, &nonces->a, &exponents[3]);
  gt_powers(r2, signer->member->pairings, signer->tables ? &signer->tables->pairings : NULL,
            exponents);
  WIPE(exponents);
}

/* All that comes before the message, from the nonces that are already in `r`. */
INTERNAL void commit_with_nonces(anonattest_epid_presignature *r,
                                 const anonattest_epid_signer *signer, const g1 *base) {
  g1 r1;
  fq12 r2;
  r->signature.kind = signer->member->kind;
  memcpy(r->signature.challenge.tpm_nonce, r->nonces.tpm_nonce, TPM_NONCE_BYTES);
  commit_in_g1(&r->signature, &r1, signer, base, &r->nonces);
  commit_in_gt(&r2, signer, &r->nonces);
  signature_commitment(&r->commitment, &signer->member->group, &r->signature, &r1, &r2);
}

/* Answers the challenge, and wipes the presignature. */
INTERNAL void respond_and_wipe(basic_signature *r, anonattest_epid_presignature *presignature,
                               const anonattest_epid_member *member, anonattest_bytes message) {
  const signing_nonces *nonces = &presignature->nonces;
  fp ch;
  fp ax;
  *r = presignature->signature;
  signature_challenge(&r->challenge.c, &member->group, &presignature->commitment, message);
  challenge_multiplier(&ch, &member->group, member->kind, &r->challenge);
  fp_mul(&ax, &nonces->a, &member->key.x);
  fp_respond(&r->sx, &nonces->rx, &ch, &member->key.x);
  fp_respond(&r->sf, &nonces->rf, &ch, &member->key.f);
  fp_respond(&r->sa, &nonces->ra, &ch, &nonces->a);
  fp_respond(&r->sb, &nonces->rb, &ch, &ax);
  WIPE(ax);
  WIPE(*presignature);
}
