#include "samples.h"

format_sample samples[MAX_SAMPLES];
size_t sample_count;

void add_sample(format_sample sample) {
  EXPECT(sample_count < MAX_SAMPLES);
  samples[sample_count++] = sample;
}

bool begins_with(anonattest_bytes bytes, anonattest_bytes start) {
  return bytes.size >= start.size && same((anonattest_bytes){bytes.data, start.size}, start);
}

bool is_genuine(const attempt *a) {
  bool found = false;
  for (const format_sample *s = samples; s < samples + sample_count; s++) {
    found |= s->check == a->sample->check && s->variant == a->sample->variant &&
             same(s->bytes, a->bytes);
  }
  return found;
}

uint32_t position_of(anonattest_bytes wanted, const uint8_t *entries, uint32_t count) {
  uint32_t i = 0;
  while (i < count && memcmp(entries + i * wanted.size, wanted.data, wanted.size) != 0) {
    i++;
  }
  return i;
}

anonattest_result leaving_nothing(const void *output, size_t size, anonattest_result result) {
  EXPECT(result == ANONATTEST_OK || is_zero(output, size) ||
         memcmp(output, allocate(size), size) == 0);
  return result;
}

static anonattest_result run_check(const format_sample *sample, anonattest_bytes bytes,
                                   unsigned options) {
  uint8_t *copy = NULL;
  if (bytes.size > 0) {
    copy = memcpy((uint8_t *)allocate(bytes.size + 1) + 1, bytes.data, bytes.size);
  }
  return sample->check(&(attempt){sample, {copy, bytes.size}, options});
}

void target_start(void) {
  add_samples();
  keep_everything();
  for (const format_sample *s = samples; s < samples + sample_count; s++) {
    start_afresh();
    EXPECT_OK(run_check(s, s->bytes, 0));
  }
  start_afresh();
}

void target_run(anonattest_bytes input) {
  if (input.size >= INPUT_BYTES) {
    const format_sample *sample = &samples[input.data[INPUT_SAMPLE] % sample_count];
    const anonattest_bytes bytes = {input.data + INPUT_BYTES, input.size - INPUT_BYTES};
    tally(sample->name, run_check(sample, bytes, input.data[INPUT_OPTIONS]));
  }
}
