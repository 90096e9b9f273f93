/* An element of Fq is its value below q, big-endian. One of Fq2 has its real part first. */
#include "curve/curve.h"

#define FQ_BYTES ((size_t)4 * FQ_WORDS)
#define FQ2_BYTES (2 * FQ_BYTES)
#define GT_BYTES (6 * FQ2_BYTES)

OUTLINED void fq_encode(uint8_t *bytes, const fq *a) {
  uint32_t words[FQ_WORDS];
  fq_to_words(words, a);
  words_to_bytes(bytes, words, FQ_WORDS);
}

/* Fails unless the value is below q. */
OUTLINED choice fq_decode(fq *r, const uint8_t *bytes) {
  uint32_t words[FQ_WORDS];
  words_from_bytes(words, FQ_WORDS, bytes, FQ_BYTES);
  const choice canonical = words_reduce_once(words, words, 0, Q_WORDS, FQ_WORDS);
  fq_from_words(r, words);
  return canonical;
}

OUTLINED void fq2_encode(uint8_t *bytes, const fq2 *a) {
  fq real;
  fq imaginary;
  fq2_split(&real, &imaginary, a);
  fq_encode(bytes, &real);
  fq_encode(bytes + FQ_BYTES, &imaginary);
}

OUTLINED choice fq2_decode(fq2 *r, const uint8_t *bytes) {
  fq real;
  fq imaginary;
  const choice canonical = fq_decode(&real, bytes) & fq_decode(&imaginary, bytes + FQ_BYTES);
  fq2_join(r, &real, &imaginary);
  return canonical;
}

/* These go by offsets: c[i / 3].b[i % 3] would link libgcc's division on Cortex-M0+. */
_Static_assert(sizeof(fq12) == 6 * sizeof(fq2), "the coefficients lie end to end");

INTERNAL void gt_encode(uint8_t *bytes, const fq12 *a) {
  for (size_t i = 0; i < 6; i++) {
    fq2_encode(bytes + i * FQ2_BYTES, (const fq2 *)((const uint8_t *)a + i * sizeof(fq2)));
  }
}

INTERNAL choice gt_decode(fq12 *r, const uint8_t *bytes) {
  choice canonical = 1;
  for (size_t i = 0; i < 6; i++) {
    canonical &= fq2_decode((fq2 *)((uint8_t *)r + i * sizeof(fq2)), bytes + i * FQ2_BYTES);
  }
  return canonical;
}
