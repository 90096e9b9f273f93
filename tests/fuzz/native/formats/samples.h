/* Fuzzing by format. A target makes valid samples at start-up, each with a check of whatever it is
 * turned into. An input is a sample's number, a byte of options for its check, and the bytes. */
#ifndef SAMPLES_H
#define SAMPLES_H

#include "target.h"

#define MAX_SAMPLES 64
#define MAX_FIELDS 64
enum { INPUT_SAMPLE, INPUT_OPTIONS, INPUT_BYTES };

typedef struct attempt attempt;

/* Gives the bytes to every function that reads their format, and returns the main result. */
typedef anonattest_result format_check(const attempt *a);

/* A layout has a letter for each field. What follows a `|` repeats, as far as it fits.
 *
 *   h  the curve's file header, if any    P  a point of G1     s  a scalar, hash or nonce
 *   v  that, or else a version byte       K  a pseudonym       f  a member's secret
 *   c  the header of a container          Q  a point of G2     i  an EPID group id
 *   n  four bytes                         q  an element of Fq  w  two bytes */
typedef struct {
  const char *name;
  format_check *check;
  const char *layout;
  anonattest_bytes bytes;
  unsigned variant; /* for the check */
} format_sample;

struct attempt {
  const format_sample *sample;
  anonattest_bytes bytes; /* unaligned, in memory that ends with them; NULL if there are none */
  unsigned options;
};

extern format_sample samples[MAX_SAMPLES];
extern size_t sample_count;

/* Each scheme defines these. */
void add_samples(void);
extern const size_t G1_FIELD_BYTES, G2_FIELD_BYTES;

void add_sample(format_sample sample);

/* Whether the bytes are a sample of the same check and variant: a fuzzer cannot forge another. */
bool is_genuine(const attempt *a);
bool begins_with(anonattest_bytes bytes, anonattest_bytes start);
/* The index of the first of `count` entries that is `wanted`, or `count`. */
uint32_t position_of(anonattest_bytes wanted, const uint8_t *entries, uint32_t count);
/* Expects an output from allocate() to be wiped or untouched, unless the result is ANONATTEST_OK.
 */
anonattest_result leaving_nothing(const void *output, size_t size, anonattest_result result);

#endif
