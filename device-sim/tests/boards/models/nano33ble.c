/* What the Nano 33 BLE's start-up, flash driver and generator use of the nRF52840. */
#include "chip.h"
#include "drivers/nrf.h"

const uint32_t chip_sector_size = 4096;

static struct {
  uint32_t config, busy_reads;
} nvmc;

static struct {
  uint32_t config, event, value;
  bool is_running, is_silent;
} rng;

static struct {
  uint32_t vtor, cache, port_1_high, send_pin_config, receive_pin_config, interrupt_banks_cleared;
  bool crystal_is_on, crystal_fails, uart_is_on;
} chip;

/* The UART's driver runs under QEMU. */
void nrf_uart_start(uint32_t send_pin, uint32_t receive_pin) {
  EXPECT(send_pin == 35 && chip.port_1_high == BIT(3) && (chip.send_pin_config & 1));
  EXPECT(receive_pin == 42 && (chip.receive_pin_config & 3) == 0);
  chip.uart_is_on = true;
}

static void begin_flash_operation(uint32_t config) {
  EXPECT(nvmc.config == config && nvmc.busy_reads == 0);
  nvmc.busy_reads = 3;
}

static uint32_t read_flash_ready(void) {
  const bool is_busy = nvmc.busy_reads != 0;
  nvmc.busy_reads -= is_busy && flash_behaviour != FLASH_HANGS;
  return !is_busy;
}

/* The values count up from 1. */
static uint32_t read_rng_event(void) {
  const uint32_t event = rng.event;
  if (!event && rng.is_running && !rng.is_silent) {
    rng.event = 1;
    rng.value++;
  }
  return event;
}

uint32_t register_read(uintptr_t address) {
  switch (address) {
  case 0x40000100:
    return chip.crystal_is_on;
  case 0x4000D100:
    return read_rng_event();
  case 0x4000D508:
    EXPECT(rng.event && rng.config == 1);
    return rng.value;
  case 0x4001E400:
    return read_flash_ready();
  default:
    UNEXPECTED("read of another register");
  }
}

void register_write(uintptr_t address, uint32_t value) {
  if (address < 0x100000) {
    EXPECT(address % 4 == 0);
    begin_flash_operation(1);
    cells_program(address, &value, 4);
    return;
  }
  switch (address) {
  case 0x40000000:
    chip.crystal_is_on = value == 1 && !chip.crystal_fails;
    break;
  case 0x40000100:
    EXPECT(value == 0);
    break;
  case 0x4000D000:
  case 0x4000D004:
    EXPECT(value == 1);
    rng.is_running = address == 0x4000D000;
    break;
  case 0x4000D100:
    rng.event = value;
    break;
  case 0x4000D504:
    rng.config = value;
    break;
  case 0x4001E504:
    EXPECT(nvmc.busy_reads == 0 || flash_behaviour == FLASH_HANGS);
    nvmc.config = value;
    break;
  case 0x4001E508:
    begin_flash_operation(2);
    cells_erase(value);
    break;
  case 0x4001E540:
    chip.cache = value;
    break;
  case 0x50000808:
    chip.port_1_high |= value;
    break;
  case 0x50000A0C:
    chip.send_pin_config = value;
    break;
  case 0x50000A28:
    chip.receive_pin_config = value;
    break;
  case 0xE000E180:
  case 0xE000E184:
  case 0xE000E188:
    chip.interrupt_banks_cleared += value == UINT32_MAX;
    break;
  case 0xE000ED08:
    chip.vtor = value;
    break;
  default:
    UNEXPECTED("write to another register");
  }
}

bool chip_is_at_rest(void) {
  return nvmc.config == 0 && nvmc.busy_reads == 0;
}

TEST(takes_over_from_the_boot_loader) {
  board_start();
  EXPECT(chip.vtor == 0x10000 && chip.interrupt_banks_cleared == 3);
  EXPECT(chip.crystal_is_on && chip.cache == 1 && chip.uart_is_on);
  EXPECT(board_describe()->flash.sector_size == chip_sector_size);
}

TEST(starts_without_its_crystal) {
  chip.crystal_fails = true;
  board_start();
  EXPECT(chip.uart_is_on);
}

TEST(gives_each_byte_of_noise_once_and_reports_silence) {
  uint8_t bytes[5] = {0};
  EXPECT(board_noise(bytes, 4) && memcmp(bytes, "\1\2\3\4", 5) == 0 && !rng.is_running);
  rng.is_silent = true;
  EXPECT(!board_noise(bytes, 1) && !rng.is_running);
}
