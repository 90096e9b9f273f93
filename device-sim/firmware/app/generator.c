#include "generator.h"

#include "crc32.h"
#include "store.h"

#define SAMPLE_BYTES 64
/* Uniform bytes show about 57 values in a sample. */
#define MIN_DISTINCT_VALUES 16

static const uint8_t FOR_SEED = 1;
static const uint8_t FOR_OUTPUT = 2;

/* Enough to recognise the last sample, and too little to recover it. */
static uint32_t last_sample_crc;

static unsigned distinct_values(const uint8_t sample[SAMPLE_BYTES]) {
  unsigned count = 0;
  for (size_t i = 0; i < SAMPLE_BYTES; i++) {
    choice repeats = 0;
    for (size_t earlier = 0; earlier < i; earlier++) {
      repeats |= word_is_zero(sample[i] ^ sample[earlier]);
    }
    count += repeats ^ 1;
  }
  return count;
}

/* Finds a source that is stuck, heavily biased or in a short cycle. No test shows that one is good.
 */
static bool is_healthy(const uint8_t sample[SAMPLE_BYTES]) {
  const uint32_t crc = crc32_extend(0, (anonattest_bytes){sample, SAMPLE_BYTES});
  const choice repeats = word_is_zero(crc ^ last_sample_crc) |
                         bytes_equal(sample, sample + SAMPLE_BYTES / 2, SAMPLE_BYTES / 2);
  last_sample_crc = crc;
  return !declassify(repeats) && declassify(distinct_values(sample) >= MIN_DISTINCT_VALUES);
}

/* A board without a source gives zeros. One with a source, however poor, must have it working. */
static device_result take_sample(uint8_t sample[SAMPLE_BYTES]) {
  memset(sample, 0, SAMPLE_BYTES);
  const bool usable = board_describe()->noise == NOISE_NONE ||
                      (board_noise(sample, SAMPLE_BYTES) && is_healthy(sample));
  return usable ? ANONATTEST_OK : DEVICE_NO_ENTROPY;
}

device_result generator_check(void) {
  uint8_t sample[SAMPLE_BYTES];
  const device_result result = take_sample(sample);
  WIPE(sample);
  return result;
}

device_result generator_draw(uint8_t entropy[ANONATTEST_ENTROPY_BYTES]) {
  uint8_t sample[SAMPLE_BYTES];
  uint8_t counter[COUNTER_BYTES];
  device_result result = take_sample(sample);
  if (result == ANONATTEST_OK) {
    result = store_next_counter(counter);
  }
  if (result == ANONATTEST_OK) {
    digest_of(entropy, INPUTS(BYTES_OF(FOR_OUTPUT), BYTES_OF(store_record()->seed),
                              BYTES_OF(counter), BYTES_OF(sample)));
  }
  WIPE(sample);
  return result;
}

void generator_reseed(uint8_t seed[SHA256_BYTES], anonattest_bytes given) {
  digest_of(seed, INPUTS(BYTES_OF(FOR_SEED), {seed, SHA256_BYTES}, given));
}
