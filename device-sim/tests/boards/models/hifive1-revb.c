/* The FE310's clocks and flash controller, and the serial flash chip behind it. */
#include "chip.h"
#include "drivers/fe310.h"

const uint32_t chip_sector_size = 4096;

static struct {
  uint32_t ring, crystal, pll, divider, reads_since_setup;
  bool pll_fails;
} prci = {.crystal = BIT(30), .pll = BIT(16) | BIT(17) | BIT(18), .divider = BIT(8)};

/* As a boot loader might leave it: at full speed, deaf, and with a byte that nobody has read. */
static struct {
  uint32_t sckdiv, csmode, fmt, fctrl, reply;
  bool has_reply, is_silent;
} qspi = {.fmt = 0x80008, .fctrl = 1, .has_reply = true};

static struct {
  uint8_t command[4 + 256];
  uint32_t size, busy_polls;
  bool is_writable;
} flash;

enum { SETTLING_READS = 7200 }; /* 0.1 ms at 72 MHz */

static bool pll_is_locked(void) {
  return !prci.pll_fails && prci.reads_since_setup > SETTLING_READS;
}

static uint32_t core_hz(void) {
  if (!(prci.pll & BIT(16))) {
    EXPECT(prci.ring & BIT(30));
    return 14 * MHZ;
  }
  EXPECT((prci.pll & BIT(17)) && (prci.crystal & BIT(30)) && prci.divider == BIT(8));
  if (prci.pll & BIT(18)) {
    return 16 * MHZ;
  }
  const uint32_t reference = 16 * MHZ / (FIELD(prci.pll, 0, 3) + 1);
  const uint32_t vco = reference * 2 * (FIELD(prci.pll, 4, 6) + 1);
  EXPECT(pll_is_locked() && reference >= 6 * MHZ && reference <= 12 * MHZ);
  EXPECT(vco >= 384 * MHZ && vco <= 768 * MHZ);
  return vco >> FIELD(prci.pll, 10, 2);
}

static void write_pll(uint32_t value) {
  if (FIELD(value ^ prci.pll, 0, 12) != 0) {
    EXPECT(!((value | prci.pll) & BIT(16)));
    prci.reads_since_setup = 0;
  }
  prci.pll = value & ~BIT(31);
  EXPECT(core_hz() <= 320 * MHZ && core_hz() / (2 * qspi.sckdiv + 2) <= 50 * MHZ);
}

/* The lock bit glitches at first. */
static uint32_t read_pll(void) {
  prci.reads_since_setup++;
  const bool glitches = prci.reads_since_setup < SETTLING_READS && prci.reads_since_setup % 64 == 1;
  return prci.pll | (glitches || pll_is_locked() ? BIT(31) : 0);
}

static void modify_cells(void) {
  const uint8_t *bytes = flash.command;
  const uint32_t address = 0x20000000 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
  if (bytes[0] == 0x20) {
    EXPECT(flash.size == 4);
    cells_erase(address);
  } else {
    EXPECT(bytes[0] == 0x02 && flash.size > 4 && bytes[3] + flash.size - 4 <= 256);
    cells_program(address, bytes + 4, flash.size - 4);
  }
  flash.is_writable = false;
  flash.busy_polls = 3;
}

/* A busy chip ignores all but a request for its status, and a protected one stays writable. */
static void deselect_flash(void) {
  if (flash.command[0] == 0x05) {
    flash.busy_polls -= flash.busy_polls != 0 && flash_behaviour != FLASH_HANGS;
  } else if (flash.command[0] == 0x06) {
    EXPECT(flash.size == 1);
    flash.is_writable = flash.busy_polls == 0;
  } else {
    EXPECT(flash.is_writable && flash.busy_polls == 0);
    if (flash_behaviour != FLASH_REFUSES) {
      modify_cells();
    }
  }
  flash.size = 0;
}

static void send_to_flash(uint32_t byte) {
  EXPECT(qspi.fctrl == 0 && qspi.fmt == 0x80000 && qspi.csmode == 2 && !qspi.has_reply);
  EXPECT(byte <= 0xFF && flash.size < sizeof flash.command);
  flash.command[flash.size++] = (uint8_t)byte;
  const uint32_t status = BIT(6) | (flash.busy_polls != 0 ? 3 : 2 * flash.is_writable);
  qspi.reply = flash.command[0] == 0x05 && flash.size > 1 ? status : 0xFF;
  qspi.has_reply = !qspi.is_silent;
}

static uint32_t read_reply(void) {
  const bool had_reply = qspi.has_reply;
  qspi.has_reply = false;
  return had_reply ? qspi.reply : BIT(31);
}

uint32_t register_read(uintptr_t address) {
  switch (address) {
  case 0x10008000:
    return prci.ring | (prci.ring & BIT(30)) << 1;
  case 0x10008004:
    return prci.crystal | (prci.crystal & BIT(30)) << 1;
  case 0x10008008:
    return read_pll();
  case 0x1001404C:
    return read_reply();
  default:
    UNEXPECTED("read of another register");
  }
}

void register_write(uintptr_t address, uint32_t value) {
  switch (address) {
  case 0x10008000:
    prci.ring = value;
    break;
  case 0x10008004:
    prci.crystal = value;
    break;
  case 0x10008008:
    write_pll(value);
    break;
  case 0x1000800C:
    prci.divider = value;
    break;
  case 0x10014000:
    qspi.sckdiv = value;
    break;
  case 0x10014018:
    qspi.csmode = value;
    if (value == 0) {
      deselect_flash();
    }
    break;
  case 0x10014040:
    qspi.fmt = value;
    break;
  case 0x10014048:
    send_to_flash(value);
    break;
  case 0x10014060:
    qspi.fctrl = value;
    break;
  default:
    UNEXPECTED("write to another register");
  }
}

bool chip_is_at_rest(void) {
  return qspi.fctrl == 1 && qspi.csmode == 0 && flash.busy_polls == 0;
}

TEST(runs_at_256_mhz) {
  EXPECT(fe310_clock_start() == 256 * MHZ && core_hz() == 256 * MHZ);
}

TEST(runs_from_the_crystal_without_the_pll) {
  prci.pll_fails = true;
  EXPECT(fe310_clock_start() == 16 * MHZ && core_hz() == 16 * MHZ);
}

TEST(gives_up_on_a_silent_controller) {
  qspi.is_silent = true;
  EXPECT(!board_flash_erase(0) && chip_is_at_rest());
}

TEST(reports_protected_flash_and_then_works_again) {
  expect_refusal_and_recovery();
}
