/* The cycle counter of ARMv7-M. Exact between calls that are under 2^32 cycles apart. */
#include "board.h"
#include "registers.h"

#define DEMCR 0xE000EDFCU
#define DWT_CTRL 0xE0001000U
#define DWT_CYCCNT 0xE0001004U

enum { DEMCR_TRCENA = BIT(24), CTRL_CYCCNTENA = BIT(0) };

uint64_t board_ticks(void) {
  static uint64_t ticks;
  /* Each time, because a debugger turns the counter off as it leaves. */
  register_set(DEMCR, DEMCR_TRCENA);
  register_set(DWT_CTRL, CTRL_CYCCNTENA);
  ticks += register_read(DWT_CYCCNT) - (uint32_t)ticks;
  return ticks;
}
