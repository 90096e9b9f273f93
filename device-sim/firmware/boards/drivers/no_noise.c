/* For a board that describes itself with NOISE_NONE. */
#include "board.h"

/* NOLINTNEXTLINE(readability-non-const-parameter) */
bool board_noise(uint8_t *bytes, size_t size) {
  (void)bytes;
  (void)size;
  return false;
}
