#include "drivers/nrf.h"
#include "registers.h"

#define RNG 0x4000D000U
#define RNG_TASKS_START (RNG + 0x000)
#define RNG_TASKS_STOP (RNG + 0x004)
#define RNG_EVENTS_VALRDY (RNG + 0x100)
#define RNG_CONFIG (RNG + 0x504)
#define RNG_VALUE (RNG + 0x508)

enum { CONFIG_BIAS_CORRECTION = BIT(0) };

/* A byte takes about 120 microseconds, with no upper bound. This is over 15 ms at 64 MHz. */
enum { READS_PER_BYTE = 1000000 };

bool board_noise(uint8_t *bytes, size_t size) {
  register_write(RNG_CONFIG, CONFIG_BIAS_CORRECTION);
  register_write(RNG_EVENTS_VALRDY, 0);
  register_write(RNG_TASKS_START, 1);
  size_t filled = 0;
  while (filled < size && register_await(RNG_EVENTS_VALRDY, 1, 1, READS_PER_BYTE)) {
    /* In this order a byte can be missed, but none can be read twice. */
    bytes[filled++] = (uint8_t)register_read(RNG_VALUE);
    register_write(RNG_EVENTS_VALRDY, 0);
  }
  register_write(RNG_TASKS_STOP, 1);
  return filled == size;
}
