/* QEMU's HiFive1 Rev B. It does not model the flash controller. */
#include "drivers/fe310.h"
#include "qemu/flash_file.h"
#include "qemu/semihosting.h"

static board_facts facts = {.name = "sifive_e", .noise = NOISE_NONE, .ticks = TICKS_INSTRUCTIONS};
static host_file output;

static host_file open_output(void) {
  host_arguments arguments;
  return host_argument(&arguments, "send=stdout") ? host_open(":tt", HOST_WRITE) : -1;
}

void board_start(void) {
  output = open_output();
  fe310_uart_start(fe310_clock_start());
  facts.flash = flash_file_open(FE310_SECTOR_SIZE);
}

const board_facts *board_describe(void) {
  return &facts;
}

/* QEMU's model of this UART drops a byte that the host is not ready for. With the argument
 * `send=stdout`, bytes go straight to QEMU's standard output instead, and wait their turn. */
void board_send(uint8_t byte) {
  if (output < 0) {
    fe310_uart_send(byte);
    return;
  }
  while (!host_write(output, &byte, 1)) {
  }
}
