/* The STM32F405's clocks, flash interface and generator. */
#include "chip.h"
#include "drivers/stm32.h"

const uint32_t chip_sector_size = 128 * 1024;

static struct {
  uint32_t acr, sr, cr, keys_seen, busy_reads;
  bool caches_are_stale;
} flash = {.acr = BIT(9) | BIT(10), .cr = BIT(31)};

static struct {
  uint32_t cr, pllcfgr, cfgr, enables[3];
  bool pll_fails;
} rcc = {.cr = 3, .pllcfgr = 0x24003010};

static struct {
  uint32_t cr, sr, words_made, error_at, error_bit;
  bool is_silent;
} rng;

static bool pll_is_locked(void) {
  return (rcc.cr & BIT(24)) && !rcc.pll_fails;
}

static uint32_t vco_hz(void) {
  return 16 * MHZ / FIELD(rcc.pllcfgr, 0, 6) * FIELD(rcc.pllcfgr, 6, 9);
}

static uint32_t core_hz(void) {
  return FIELD(rcc.cfgr, 0, 2) == 2 ? vco_hz() / (2 + 2 * FIELD(rcc.pllcfgr, 16, 2)) : 16 * MHZ;
}

static uint32_t bus_hz(uint32_t prescaler_position) {
  const uint32_t prescaler = FIELD(rcc.cfgr, prescaler_position, 3);
  return core_hz() >> (prescaler < 4 ? 0 : prescaler - 3);
}

static void check_clock_limits(void) {
  EXPECT(FIELD(rcc.cfgr, 0, 2) == 0 || pll_is_locked());
  EXPECT(core_hz() <= 168 * MHZ && bus_hz(10) <= 42 * MHZ && bus_hz(13) <= 84 * MHZ);
  EXPECT(core_hz() <= 30 * MHZ * (FIELD(flash.acr, 0, 3) + 1));
  EXPECT((rcc.pllcfgr & (BIT(29) | BIT(22))) == BIT(29));
}

static bool flash_operation_succeeds(void) {
  EXPECT(FIELD(flash.cr, 8, 2) == 2 && flash.busy_reads == 0);
  flash.busy_reads = 3;
  flash.caches_are_stale = true;
  flash.sr |= flash_behaviour == FLASH_REFUSES ? BIT(4) : 0;
  return flash_behaviour == FLASH_WORKS;
}

static void write_flash_control(uint32_t value) {
  EXPECT(!(flash.cr & BIT(31)) && flash.busy_reads == 0 && !(value & BIT(2)));
  flash.cr = value & ~BIT(16);
  if (value & BIT(16)) {
    EXPECT(FIELD(value, 0, 2) == 2 && FIELD(value, 3, 4) >= 5);
    if (flash_operation_succeeds()) {
      cells_erase(0x08020000 + (FIELD(value, 3, 4) - 5) * chip_sector_size);
    }
  }
}

static void write_flash_key(uint32_t value) {
  EXPECT((flash.cr & BIT(31)) && value == (flash.keys_seen % 2 ? 0xCDEF89AB : 0x45670123));
  flash.cr &= ++flash.keys_seen % 2 ? ~0U : ~BIT(31);
}

static void write_flash_access(uint32_t value) {
  if (FIELD(value, 11, 2) != 0) {
    EXPECT(FIELD(flash.acr | value, 9, 2) == 0 && FIELD(value, 11, 2) == 3);
    flash.caches_are_stale = false;
  }
  flash.acr = value;
}

static uint32_t read_flash_status(void) {
  const bool is_busy = flash.busy_reads != 0;
  flash.busy_reads -= is_busy && flash_behaviour != FLASH_HANGS;
  return flash.sr | (is_busy ? BIT(16) : 0);
}

static bool rng_is_ready(void) {
  return (rcc.enables[1] & BIT(6)) && pll_is_locked() && (rng.cr & BIT(2)) && !rng.is_silent;
}

/* Counts up from 0, a byte at a time. */
static uint32_t read_rng_word(void) {
  EXPECT(rng_is_ready());
  rng.sr |= rng.words_made == rng.error_at ? rng.error_bit : 0;
  return 0x03020100 + 0x04040404 * rng.words_made++;
}

static uint32_t *plain_register(uintptr_t address) {
  switch (address) {
  case 0x40023800:
    return &rcc.cr;
  case 0x40023804:
    return &rcc.pllcfgr;
  case 0x40023808:
    return &rcc.cfgr;
  case 0x40023830:
    return &rcc.enables[0];
  case 0x40023834:
    return &rcc.enables[1];
  case 0x40023844:
    return &rcc.enables[2];
  case 0x40023C00:
    return &flash.acr;
  case 0x40023C10:
    return &flash.cr;
  case 0x50060800:
    return &rng.cr;
  case 0x50060804:
    return &rng.sr;
  default:
    UNEXPECTED("other register");
  }
}

uint32_t register_read(uintptr_t address) {
  switch (address) {
  case 0x40023800:
    return (rcc.cr & ~BIT(25)) | (pll_is_locked() ? BIT(25) : 0);
  case 0x40023808:
    return (rcc.cfgr & ~0xCU) | FIELD(rcc.cfgr, 0, 2) << 2;
  case 0x40023C0C:
    return read_flash_status();
  case 0x50060804:
    return rng.sr | rng_is_ready();
  case 0x50060808:
    return read_rng_word();
  default:
    return *plain_register(address);
  }
}

void register_write(uintptr_t address, uint32_t value) {
  if (address >> 20 == 0x080) {
    EXPECT(address % 4 == 0 && (flash.cr & (BIT(31) | 7)) == 1);
    if (flash_operation_succeeds()) {
      cells_program(address, &value, 4);
    }
    return;
  }
  EXPECT(address != 0x40023804 || !(rcc.cr & BIT(24)));
  switch (address) {
  case 0x40023C00:
    write_flash_access(value);
    break;
  case 0x40023C04:
    write_flash_key(value);
    break;
  case 0x40023C0C:
    flash.sr &= ~value;
    break;
  case 0x40023C10:
    write_flash_control(value);
    break;
  default:
    *plain_register(address) = value;
  }
  check_clock_limits();
}

bool chip_is_at_rest(void) {
  return flash.cr == BIT(31) && !flash.caches_are_stale && FIELD(flash.acr, 9, 4) == 3;
}

TEST(runs_at_168_mhz_from_reset_or_from_a_running_pll) {
  for (int start = 0; start < 2; start++) {
    const uint32_t reported_hz = stm32_clock_start();
    EXPECT(reported_hz == bus_hz(13) && core_hz() == 168 * MHZ);
    EXPECT(vco_hz() == 48 * MHZ * FIELD(rcc.pllcfgr, 24, 4));
    EXPECT(rcc.enables[0] == BIT(0) && rcc.enables[2] == BIT(4));
  }
}

TEST(keeps_the_uart_but_gives_no_noise_without_the_pll) {
  uint8_t byte = 0;
  rcc.pll_fails = true;
  const uint32_t reported_hz = stm32_clock_start();
  EXPECT(reported_hz == bus_hz(13) && !board_noise(&byte, 1));
}

TEST(gives_each_byte_of_noise_once_but_for_the_first_word) {
  uint8_t bytes[8] = {0};
  stm32_clock_start();
  EXPECT(board_noise(bytes, 7) && memcmp(bytes, "\4\5\6\7\10\11\12", 8) == 0 && rng.cr == 0);
}

TEST(reports_each_failure_of_the_generator_and_recovers) {
  uint8_t bytes[16];
  stm32_clock_start();
  for (rng.error_bit = BIT(5); rng.error_bit <= BIT(6); rng.error_bit *= 2) {
    rng.error_at = rng.words_made + 4;
    EXPECT(!board_noise(bytes, sizeof bytes));
    EXPECT(board_noise(bytes, sizeof bytes));
  }
  rng.is_silent = true;
  EXPECT(!board_noise(bytes, sizeof bytes));
}

TEST(reports_protected_flash_and_then_works_again) {
  expect_refusal_and_recovery();
}
