#include "drivers/stm32.h"

#define RNG 0x50060800U
#define RNG_CR (RNG + 0x00)
#define RNG_SR (RNG + 0x04)
#define RNG_DR (RNG + 0x08)

enum { CR_RNGEN = BIT(2) };
enum { SR_DRDY = BIT(0), SR_CLOCK_ERRORS = BIT(1) | BIT(5), SR_SEED_ERRORS = BIT(2) | BIT(6) };

/* A word takes about a microsecond. This is over 0.5 ms at 168 MHz. */
enum { READS_PER_WORD = 100000 };

/* Bits 5 and 6 of SR stay set after an error, so one that has passed is seen too. */
static bool next_word(uint32_t *word) {
  if (!register_await(RNG_SR, SR_DRDY, SR_DRDY, READS_PER_WORD)) {
    return false;
  }
  *word = register_read(RNG_DR);
  return (register_read(RNG_SR) & (SR_CLOCK_ERRORS | SR_SEED_ERRORS)) == 0;
}

/* Each call starts the generator afresh, which is also how it recovers from a seed error. */
bool board_noise(uint8_t *bytes, size_t size) {
  register_write(RNG_SR, 0);
  register_write(RNG_CR, CR_RNGEN);
  /* The first word after a start is not to be used. */
  uint32_t word = 0;
  bool ok = next_word(&word);
  for (size_t i = 0; ok && i < size; i++, word >>= 8) {
    ok = i % 4 != 0 || next_word(&word);
    bytes[i] = (uint8_t)word;
  }
  register_write(RNG_CR, 0);
  return ok;
}
