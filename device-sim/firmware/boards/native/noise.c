#include <stdlib.h>
#include <sys/random.h>

#include "native.h"
#include "settings.h"

static enum { HEALTHY, SILENT, STUCK, BIASED, CYCLE_32, CYCLE_64 } fault;
static bool is_seeded;
static uint64_t state;
static uint64_t position;

noise_kind noise_start(void) {
  static const noise_kind KINDS[] = {NOISE_TRUE, NOISE_UNRATED, NOISE_NONE};
  fault = setting_choice("BOARD_NOISE_FAULT", (const char *[]){"none", "silent", "stuck", "biased",
                                                               "cycle-32", "cycle-64", NULL});
  is_seeded = getenv("BOARD_SEED") != NULL;
  state = setting_number("BOARD_SEED", 0);
  return KINDS[setting_choice("BOARD_NOISE", (const char *[]){"true", "unrated", "none", NULL})];
}

static uint8_t spoiled(uint8_t byte) {
  position++;
  switch (fault) {
  case STUCK:
    return 0xFF;
  case BIASED:
    return byte & 0x07;
  case CYCLE_32:
    return position % 32;
  case CYCLE_64:
    return position % 64;
  default:
    return byte;
  }
}

bool board_noise(uint8_t *bytes, size_t size) {
  for (size_t i = 0; i < size; i++) {
    uint8_t byte = (uint8_t)seeded_random(&state);
    if (!is_seeded && getentropy(&byte, 1) != 0) {
      return false;
    }
    bytes[i] = spoiled(byte);
  }
  return fault != SILENT;
}
