/* 256 MHz from the crystal, or its own 16 MHz if the PLL does not lock. */
#include "drivers/fe310.h"

#define PRCI 0x10008000U
#define PRCI_HFROSCCFG (PRCI + 0x00)
#define PRCI_HFXOSCCFG (PRCI + 0x04)
#define PRCI_PLLCFG (PRCI + 0x08)
#define PRCI_PLLOUTDIV (PRCI + 0x0C)
#define QSPI_SCKDIV (QSPI0 + 0x00)
#define OSCCFG_READY BIT(31)
#define PLLCFG_LOCK BIT(31)

enum { OSCCFG_ENABLE = BIT(30), PLLOUTDIV_BY_1 = BIT(8) };

/* 16 MHz / R * F / Q. */
enum {
  PLLCFG_R_2 = 1,
  PLLCFG_F_64 = 31 << 4,
  PLLCFG_Q_2 = 1 << 10,
  PLLCFG_DRIVES_CORE = BIT(16),
  PLLCFG_FROM_CRYSTAL = BIT(17),
  PLLCFG_BYPASS = BIT(18),
};
enum { RING_HZ = 13800000, CRYSTAL_HZ = 16000000, PLL_HZ = 256000000 };

/* 32 MHz at most, which suits every read command of the flash chip. */
enum { SCKDIV_BY_8 = 3 };

/* The lock bit means nothing for 0.1 ms. These are over 0.1 ms and 10 ms on the ring oscillator, at
 * its fastest. */
enum { READS_UNTIL_SETTLED = 10000, READS_UNTIL_READY = 1000000 };

static bool start_oscillator(uintptr_t configuration) {
  register_set(configuration, OSCCFG_ENABLE);
  return register_await(configuration, OSCCFG_READY, OSCCFG_READY, READS_UNTIL_READY);
}

static bool start_pll(void) {
  register_write(PRCI_PLLCFG, PLLCFG_FROM_CRYSTAL | PLLCFG_R_2 | PLLCFG_F_64 | PLLCFG_Q_2);
  for (uint32_t i = 0; i < READS_UNTIL_SETTLED; i++) {
    (void)register_read(PRCI_PLLCFG);
  }
  return register_await(PRCI_PLLCFG, PLLCFG_LOCK, PLLCFG_LOCK, READS_UNTIL_READY);
}

uint32_t fe310_clock_start(void) {
  /* The core runs from the ring oscillator while the PLL is set up. Without that, it must be
   * running from the crystal already. */
  if (!start_oscillator(PRCI_HFROSCCFG)) {
    return CRYSTAL_HZ;
  }
  register_clear(PRCI_PLLCFG, PLLCFG_DRIVES_CORE);
  if (!start_oscillator(PRCI_HFXOSCCFG)) {
    return RING_HZ;
  }
  register_write(QSPI_SCKDIV, SCKDIV_BY_8);
  register_write(PRCI_PLLOUTDIV, PLLOUTDIV_BY_1);
  const bool locked = start_pll();
  if (!locked) {
    register_set(PRCI_PLLCFG, PLLCFG_BYPASS);
  }
  register_set(PRCI_PLLCFG, PLLCFG_DRIVES_CORE);
  return locked ? PLL_HZ : CRYSTAL_HZ;
}
