#include "clocks.h"

#include "board.h"

#define CLOCKS 0x40008000U
#define CLK_REF_CTRL (CLOCKS + 0x30)
#define CLK_REF_SELECTED (CLOCKS + 0x38)
#define CLK_SYS_CTRL (CLOCKS + 0x3C)
#define CLK_SYS_SELECTED (CLOCKS + 0x44)
#define CLK_PERI_CTRL (CLOCKS + 0x48)
enum { REF_FROM_CRYSTAL = 2, SYS_FROM_REF = 0, SYS_FROM_PLL = 1, SYS_SOURCE = BIT(0) };
enum { PERI_FROM_CRYSTAL = 4 << 5, PERI_ENABLE = BIT(11) };

#define RESETS 0x4000C000U
#define RESETS_RESET (RESETS + 0x0)
#define RESETS_DONE (RESETS + 0x8)
enum { RESET_PLL = BIT(12), RESET_TIMER = BIT(21) };

#define XOSC 0x40024000U
#define XOSC_CTRL (XOSC + 0x0)
#define XOSC_STATUS (XOSC + 0x4)
#define XOSC_STARTUP (XOSC + 0xC)
#define XOSC_STABLE BIT(31)
enum { XOSC_RANGE = 0xFFF, XOSC_UP_TO_15_MHZ = 0xAA0 };
enum { XOSC_ENABLE = 0xFAB << 12, XOSC_ONE_MILLISECOND = 47 };

#define PLL 0x40028000U
#define PLL_CS (PLL + 0x0)
#define PLL_PWR (PLL + 0x4)
#define PLL_FBDIV (PLL + 0x8)
#define PLL_PRIM (PLL + 0xC)
#define PLL_LOCKED BIT(31)
enum { PLL_OFF = BIT(0), PLL_DIVIDERS_OFF = BIT(3), PLL_VCO_OFF = BIT(5) };
/* 12 MHz / 1 * 125 / 6 / 2 */
enum { PLL_INPUT_DIVIDER = 1, PLL_MULTIPLIER = 125, PLL_OUTPUT_DIVIDERS = 6 << 16 | 2 << 12 };

#define TIMER 0x40054000U
#define TIMER_RAW_HIGH (TIMER + 0x24)
#define TIMER_RAW_LOW (TIMER + 0x28)
#define WATCHDOG_TICK 0x4005802CU
enum { TICK_ENABLE = BIT(9), CRYSTAL_MHZ = 12 };

enum { MOST_READS = 1000000 };

static bool await_bits(uintptr_t address, uint32_t bits) {
  return register_await(address, bits, bits, MOST_READS);
}

bool reset_blocks(uint32_t blocks) {
  register_set(RESETS_RESET, blocks);
  register_clear(RESETS_RESET, blocks);
  return await_bits(RESETS_DONE, blocks);
}

static bool switch_to_crystal(void) {
  register_write(XOSC_STARTUP, XOSC_ONE_MILLISECOND);
  register_update(XOSC_CTRL, XOSC_RANGE, XOSC_UP_TO_15_MHZ);
  register_write(XOSC_CTRL, XOSC_UP_TO_15_MHZ | XOSC_ENABLE);
  if (!await_bits(XOSC_STATUS, XOSC_STABLE)) {
    return false;
  }
  register_write(CLK_PERI_CTRL, PERI_FROM_CRYSTAL);
  register_set(CLK_PERI_CTRL, PERI_ENABLE);
  register_write(CLK_REF_CTRL, REF_FROM_CRYSTAL);
  /* A debugger's restart leaves the processor on the PLL, which is about to be reset. */
  register_update(CLK_SYS_CTRL, SYS_SOURCE, SYS_FROM_REF);
  return await_bits(CLK_REF_SELECTED, BIT(REF_FROM_CRYSTAL)) &&
         await_bits(CLK_SYS_SELECTED, BIT(SYS_FROM_REF));
}

static bool switch_to_pll(void) {
  if (!reset_blocks(RESET_PLL)) {
    return false;
  }
  register_write(PLL_CS, PLL_INPUT_DIVIDER);
  register_write(PLL_FBDIV, PLL_MULTIPLIER);
  register_clear(PLL_PWR, PLL_OFF | PLL_VCO_OFF);
  if (!await_bits(PLL_CS, PLL_LOCKED)) {
    return false;
  }
  register_write(PLL_PRIM, PLL_OUTPUT_DIVIDERS);
  register_clear(PLL_PWR, PLL_DIVIDERS_OFF);
  /* The first write chooses the PLL as the other input, which must not change while in use. */
  register_write(CLK_SYS_CTRL, SYS_FROM_REF);
  register_write(CLK_SYS_CTRL, SYS_FROM_PLL);
  return await_bits(CLK_SYS_SELECTED, BIT(SYS_FROM_PLL));
}

bool clocks_start(void) {
  register_write(WATCHDOG_TICK, TICK_ENABLE | CRYSTAL_MHZ);
  return reset_blocks(RESET_TIMER) && switch_to_crystal() && switch_to_pll();
}

uint64_t board_ticks(void) {
  for (;;) {
    const uint32_t high = register_read(TIMER_RAW_HIGH);
    const uint32_t low = register_read(TIMER_RAW_LOW);
    if (register_read(TIMER_RAW_HIGH) == high) {
      return (uint64_t)high << 32 | low;
    }
  }
}
