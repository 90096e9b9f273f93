/* Reduces each field of the host's script in every way, and sends the cost and the result. */
#include "reductions.h"

#include "meter.h"
#include "script.h"

static void reduce_as_shipped(uint32_t r[FQ_WORDS], uint32_t t[2 * FQ_WORDS]) {
  words_reduce_montgomery(r, t, Q_WORDS, Q_WORD_FACTOR, FQ_WORDS);
}

/* scripts/report/reductions.mjs names them in this order. */
static reduction *const REDUCTIONS[] = {reduce_as_in_paper,     reduce_as_in_paper_with_table,
                                        reduce_by_full_barrett, reduce_by_barrett,
                                        reduce_by_montgomery,   reduce_as_shipped};

int main(void) {
  meter_open();
  script_open();
  while (!script_has_ended()) {
    const anonattest_bytes product = take();
    for (size_t i = 0; i < COUNT_OF(REDUCTIONS); i++) {
      uint32_t t[2 * FQ_WORDS];
      uint32_t r[FQ_WORDS];
      uint8_t remainder[sizeof r];
      words_from_bytes(t, COUNT_OF(t), product.data, product.size);
      METER(REDUCTIONS[i](r, t));
      words_to_bytes(remainder, r, FQ_WORDS);
      meter_send(ANONATTEST_OK, remainder, sizeof remainder);
    }
  }
  return 0;
}
