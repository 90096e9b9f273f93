/* Operations on the public interface. The answer is the two bytes of the first result that is not
 * ANONATTEST_OK; or else those of ANONATTEST_OK, and the output. */

static uint8_t output[4096];
static size_t output_size;

/* Where the next `size` bytes of output go. */
static uint8_t *output_of(size_t size) {
  require(size <= sizeof output - output_size);
  output_size += size;
  return output + output_size - size;
}

static void give_outcome(anonattest_result result) {
  give_byte((uint32_t)result >> 8);
  give_byte(result);
  give(output, result == ANONATTEST_OK ? output_size : 0);
  output_size = 0;
}

#define OPERATION(name)                                                                            \
  static anonattest_result try_##name(void);                                                       \
  static void run_##name(void) {                                                                   \
    give_outcome(try_##name());                                                                    \
  }                                                                                                \
  static anonattest_result try_##name(void)

static const uint8_t *take_entropy(void) {
  return take(ANONATTEST_ENTROPY_BYTES);
}
