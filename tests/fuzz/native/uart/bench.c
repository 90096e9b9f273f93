#include "bench.h"

#include <setjmp.h>

#include "harness.h"

/* The native board's strict flash, whose cells and counts are static. */
#include "nor.c"

extern volatile uint8_t firmware_ram_start[], firmware_ram_end[]; /* see ram.ld */
int firmware_main(void);

static board_facts facts = {.name = "fuzz", .noise = NOISE_TRUE};
static struct {
  const uint8_t *bytes;
  size_t size, read;
  void (*hear)(uint8_t byte, size_t bytes_read);
  jmp_buf exhausted;
} uart;
static uint64_t noise_state;

void bench_start(void) {
  facts.flash = nor_start();
}

/* The range includes the sanitizer's gaps between variables. */
__attribute__((no_sanitize("address", "undefined"))) static void clear_ram(void) {
  for (volatile uint8_t *at = firmware_ram_start; at != firmware_ram_end; at++) {
    *at = 0;
  }
}

void bench_run(const uint8_t *line, size_t line_size, void (*hear)(uint8_t, size_t)) {
  clear_ram();
  noise_state = 0;
  uart.bytes = line;
  uart.size = line_size;
  uart.read = 0;
  uart.hear = hear;
  if (setjmp(uart.exhausted) == 0) {
    (void)firmware_main();
  }
}

const void *bench_save_flash(void) {
  return kept(cells, size + size / WORD_BYTES);
}

void bench_restore_flash(const void *saved) {
  memcpy(cells, saved, size + size / WORD_BYTES);
}

const board_facts *board_describe(void) {
  return &facts;
}

uint8_t board_receive(void) {
  if (uart.read == uart.size) {
    longjmp(uart.exhausted, 1);
  }
  return uart.bytes[uart.read++];
}

void board_send(uint8_t byte) {
  uart.hear(byte, uart.read);
}

bool board_noise(uint8_t *bytes, size_t count) {
  for (size_t i = 0; i < count; i++) {
    bytes[i] = (uint8_t)seeded_random(&noise_state);
  }
  return true;
}

uint64_t board_ticks(void) {
  return 0;
}

void board_wipe_stack(void) {
}
