/* 168 MHz from the internal oscillator, and 48 MHz for the generator. If the PLL does not lock, the
 * chip stays at 16 MHz: the UART works, and the generator reports its missing clock. */
#include "drivers/stm32.h"

#define RCC 0x40023800U
#define RCC_CR (RCC + 0x00)
#define RCC_PLLCFGR (RCC + 0x04)
#define RCC_CFGR (RCC + 0x08)
#define RCC_AHB1ENR (RCC + 0x30)
#define RCC_AHB2ENR (RCC + 0x34)
#define RCC_APB2ENR (RCC + 0x44)

enum { CR_PLLON = BIT(24), CR_PLLRDY = BIT(25) };
enum { AHB1ENR_GPIOAEN = BIT(0), AHB2ENR_RNGEN = BIT(6), APB2ENR_USART1EN = BIT(4) };

/* 16 MHz / M * N = 336 MHz, which P halves and Q divides by 7. */
enum {
  PLLCFGR_FIELDS = 0x0F437FFF,
  PLLCFGR_M_8 = 8,
  PLLCFGR_N_168 = 168 << 6,
  PLLCFGR_P_2 = 0 << 16,
  PLLCFGR_Q_7 = 7 << 24,
};
enum {
  CFGR_SW_HSI = 0,
  CFGR_SW_PLL = 2,
  CFGR_SWS = 3 << 2,
  CFGR_SWS_HSI = 0 << 2,
  CFGR_SWS_PLL = 2 << 2,
  CFGR_APB1_BY_4 = 5 << 10,
  CFGR_APB2_BY_2 = 4 << 13,
};
enum { INTERNAL_HZ = 16000000, FAST_APB2_HZ = 84000000, FAST_WAIT_STATES = 5 };

/* The PLL locks within 0.3 ms. This is over 6 ms at 16 MHz. */
enum { READS_UNTIL_READY = 100000 };

static bool await(uintptr_t address, uint32_t mask, uint32_t value) {
  return register_await(address, mask, value, READS_UNTIL_READY);
}

/* A boot loader may have left the PLL running, and it cannot be set up then. */
static bool use_internal_oscillator(void) {
  register_write(RCC_CFGR, CFGR_SW_HSI);
  if (!await(RCC_CFGR, CFGR_SWS, CFGR_SWS_HSI)) {
    return false;
  }
  register_clear(RCC_CR, CR_PLLON);
  return await(RCC_CR, CR_PLLRDY, 0);
}

static bool use_pll(void) {
  register_update(RCC_PLLCFGR, PLLCFGR_FIELDS,
                  PLLCFGR_M_8 | PLLCFGR_N_168 | PLLCFGR_P_2 | PLLCFGR_Q_7);
  register_set(RCC_CR, CR_PLLON);
  register_write(FLASH_ACR, FAST_WAIT_STATES | ACR_PRFTEN | ACR_CACHES_ENABLE);
  if (!await(RCC_CR, CR_PLLRDY, CR_PLLRDY) || !await(FLASH_ACR, ACR_LATENCY, FAST_WAIT_STATES)) {
    return false;
  }
  register_write(RCC_CFGR, CFGR_APB1_BY_4 | CFGR_APB2_BY_2);
  register_set(RCC_CFGR, CFGR_SW_PLL);
  return await(RCC_CFGR, CFGR_SWS, CFGR_SWS_PLL);
}

uint32_t stm32_clock_start(void) {
  register_set(RCC_AHB1ENR, AHB1ENR_GPIOAEN);
  register_set(RCC_AHB2ENR, AHB2ENR_RNGEN);
  register_set(RCC_APB2ENR, APB2ENR_USART1EN);
  if (use_internal_oscillator() && use_pll()) {
    return FAST_APB2_HZ;
  }
  (void)use_internal_oscillator();
  return INTERNAL_HZ;
}
