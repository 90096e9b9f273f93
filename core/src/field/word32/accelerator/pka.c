/* One element's arithmetic with an STM32 PKA. Tested on a model, and not run on silicon.
 *
 * The PKA only multiplies in Fq. The processor adds in less time than it takes to load two
 * operands, and the time of the PKA's point multiplication depends on the scalar.
 *
 * ST does not state the PKA's Montgomery radix S, which need not be our R. A wide value is the
 * PKA's product ab / S, and reducing it is one more product, with S^2 / R. */
#include "field/word32/accelerator/driver.h"
#include "field/word32/accelerator/pka_registers.h"

#define PKA(name) register_at(ANONATTEST_PKA_BASE + PKA_##name)
#define PKA_FLAGS (PKA_SR_DONE | PKA_SR_RAM_ERROR | PKA_SR_ADDRESS_ERROR)

/* Public facts about the hardware, found at each start. */
static struct {
  bool is_ours;
  fq correction; /* S^2 / R */
} pka_radix;

INTERNAL void pka_load(volatile uint32_t *operand, const uint32_t words[FQ_WORDS]) {
  UNROLL
  for (size_t i = 0; i < FQ_WORDS; i++) {
    operand[i] = words[i];
  }
  operand[FQ_WORDS] = 0;
}

INTERNAL void pka_unload(uint32_t words[FQ_WORDS], const volatile uint32_t *result) {
  UNROLL
  for (size_t i = 0; i < FQ_WORDS; i++) {
    words[i] = result[i];
  }
}

INTERNAL uint32_t modulus_bits(void) {
  return 32 * FQ_WORDS - (uint32_t)__builtin_clz(Q_WORDS[FQ_WORDS - 1]);
}

/* Returns whether the operation finished, and without an error. No input is promised to survive
 * one, so the modulus is loaded each time. */
INTERNAL bool pka_run(uint32_t mode) {
  *PKA(MODULUS_BITS) = modulus_bits();
  pka_load(PKA(MODULUS), Q_WORDS);
  *PKA(CR) = mode << PKA_CR_MODE_SHIFT | PKA_CR_START | PKA_CR_ENABLE;
  const uint32_t status =
      poll_register(PKA(SR), PKA_SR_DONE, PKA_SR_DONE, ANONATTEST_ACCELERATOR_POLLS);
  *PKA(CLRFR) = PKA_SR_DONE;
  return (status & PKA_FLAGS) == PKA_SR_DONE;
}

/* The PKA ignores this while it clears its RAM after a reset. */
INTERNAL bool pka_enable(void) {
  for (uint32_t polls = 0; polls < ANONATTEST_ACCELERATOR_POLLS; polls++) {
    *PKA(CR) = PKA_CR_ENABLE;
    if (*PKA(CR) & PKA_CR_ENABLE) {
      return true;
    }
  }
  return false;
}

INTERNAL bool pka_find_radix(void) {
  uint32_t squared[2 * FQ_WORDS] = {0};
  if (!pka_run(PKA_MODE_RADIX_SQUARED)) {
    return false;
  }
  pka_unload(squared, PKA(RADIX_SQUARED));
  words_reduce_montgomery(pka_radix.correction.word, squared, Q_WORDS, Q_WORD_FACTOR, FQ_WORDS);
  pka_radix.is_ours = bytes_equal((const uint8_t *)squared, (const uint8_t *)&FQ_RADIX_SQUARED,
                                  sizeof FQ_RADIX_SQUARED);
  return true;
}

INTERNAL void accelerator_abort(void) {
  *PKA(CR) = 0;
}

/* All of the RAM, since the PKA keeps its intermediate values between the operands. */
INTERNAL void accelerator_wipe(void) {
  accelerator_abort();
  for (volatile uint32_t *word = PKA(RAM); word != PKA(RAM_END); word++) {
    *word = 0;
  }
}

INTERNAL bool accelerator_start(void) {
  volatile uint32_t *const clocks = register_at(ANONATTEST_PKA_CLOCK_REGISTER);
  *clocks |= 1U << ANONATTEST_PKA_CLOCK_BIT;
  (void)*clocks; /* gives the clock time to arrive */
  accelerator_abort();
  *PKA(CLRFR) = PKA_FLAGS;
  return pka_enable() && pka_find_radix();
}

INTERNAL void fq_add(fq *r, const fq *a, const fq *b) {
  if (field_has_failed()) {
    memset(r, 0, sizeof *r);
  } else {
    words_add_mod(r->word, a->word, b->word, Q_WORDS, FQ_WORDS);
  }
}

INTERNAL void fq_sub(fq *r, const fq *a, const fq *b) {
  if (field_has_failed()) {
    memset(r, 0, sizeof *r);
  } else {
    words_sub_mod(r->word, a->word, b->word, Q_WORDS, FQ_WORDS);
  }
}

INTERNAL void fq_mul_wide(fq_wide *r, const fq *a, const fq *b) {
  if (accelerator_is_ready()) {
    pka_load(PKA(A), a->word);
    pka_load(PKA(B), b->word);
    if (pka_run(PKA_MODE_MULTIPLY)) {
      pka_unload(r->word, PKA(RESULT));
      return;
    }
    accelerator_fail();
  }
  memset(r, 0, sizeof *r);
}

INTERNAL void fq_reduce(fq *r, const fq_wide *a) {
  if (pka_radix.is_ours) {
    *r = *a;
  } else {
    fq_mul_wide(r, a, &pka_radix.correction);
  }
}
