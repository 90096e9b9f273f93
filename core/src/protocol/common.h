/* What the public functions of both schemes do alike. */
#ifndef ANONATTEST_PROTOCOL_COMMON_H
#define ANONATTEST_PROTOCOL_COMMON_H

#include "hash/derive.h"
#include "multiples/multiples.h"

/* Returns from the calling function unless the result is ANONATTEST_OK. */
#define TRY(call)                                                                                  \
  do {                                                                                             \
    const anonattest_result tried = (call);                                                        \
    if (tried != ANONATTEST_OK) {                                                                  \
      return tried;                                                                                \
    }                                                                                              \
  } while (0)

/* Ends a public function that has computed in Fq. An accelerator's fault overrides its result. */
INTERNAL anonattest_result conclude(anonattest_result result) {
  const bool failed = field_has_failed();
  field_release();
  return failed ? ANONATTEST_ACCELERATOR_FAULT : result;
}

/* The same, and wipes the output unless all went well. */
INTERNAL anonattest_result conclude_output(void *output, size_t size, anonattest_result result) {
  result = conclude(result);
  if (result != ANONATTEST_OK) {
    anonattest_wipe(output, size);
  }
  return result;
}

/* The first field of an opaque object, set once the object is whole. Wiping clears it. */
typedef enum {
  TAG_GROUP = ANONATTEST_PER_CURVE(0x6A01, 0x6B01),
  TAG_INDEX,
  TAG_ISSUER,
  TAG_MEMBER,
  TAG_MEMBER_TABLES,
  TAG_PRESIGNATURE,
  TAG_VERIFIER_TABLES,
  TAG_DAA_GROUP,
  TAG_DAA_ISSUER
} object_tag;

/* Clears the caller's memory for an object, which so stays unusable until its tag is set. */
INTERNAL anonattest_result claim_memory(void *object, size_t size, size_t needed) {
  if (!memory_fits(object, size, needed)) {
    return ANONATTEST_MEMORY;
  }
  memset(object, 0, needed);
  return ANONATTEST_OK;
}

/* fixed + count * each, or 0 if that exceeds SIZE_MAX. */
INTERNAL size_t size_with_entries(size_t fixed, uint32_t count, size_t each) {
  const uint64_t size = fixed + word_product(count, (uint32_t)each);
  return size == (size_t)size ? (size_t)size : 0;
}

/* Uniform in [1, p - 1], up to 2^-256. */
INTERNAL void fp_random(fp *r, random_stream *stream) {
  uint8_t blocks[2 * SHA256_BYTES];
  stream_next(blocks, stream);
  stream_next(blocks + SHA256_BYTES, stream);
  fp_from_digest(r, blocks, sizeof blocks);
  r->word[0] |= fp_is_zero(r);
  WIPE(blocks);
}

OUTLINED void scalar_bytes_random(uint8_t bytes[FP_BYTES], random_stream *stream) {
  fp value;
  fp_random(&value, stream);
  fp_encode(bytes, &value);
  WIPE(value);
}

/* A new secret scalar, which rests on the entropy alone. */
INLINED anonattest_result secret_create(uint8_t secret[FP_BYTES], purpose use,
                                        const uint8_t *entropy) {
  if (!entropy_is_alive(entropy)) {
    return ANONATTEST_ENTROPY;
  }
  random_stream stream;
  stream_start(&stream, use, INPUTS({entropy, ANONATTEST_ENTROPY_BYTES}));
  scalar_bytes_random(secret, &stream);
  WIPE(stream);
  return ANONATTEST_OK;
}

/* Fails unless the value is in [1, p - 1]. */
INTERNAL anonattest_result secret_decode(fp *r, const uint8_t bytes[FP_BYTES]) {
  const choice in_range = fp_decode(r, bytes);
  /* Public: whether the secret is in range, as every drawn one is. */
  return declassify(in_range & (fp_is_zero(r) ^ 1)) ? ANONATTEST_OK : ANONATTEST_KEY_ENCODING;
}

#endif
