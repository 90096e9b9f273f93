/* The UART is standard input and output, and the end of input switches the board off. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "native.h"
#include "settings.h"

static board_facts facts = {.name = "native", .ticks = TICKS_MICROSECONDS};

/* The C library's start-up stands in for a reset handler. */
__attribute__((constructor)) void board_start(void) {
  facts.noise = noise_start();
  facts.flash = nor_start();
}

const board_facts *board_describe(void) {
  return &facts;
}

uint8_t board_receive(void) {
  const int byte = fflush(stdout) == 0 ? getchar() : EOF;
  if (byte == EOF) {
    exit(EXIT_SUCCESS);
  }
  return (uint8_t)byte;
}

void board_send(uint8_t byte) {
  (void)putchar(byte);
}

/* A process's stack has no end that C could name. */
void board_wipe_stack(void) {
}

uint64_t board_ticks(void) {
  struct timespec now;
  (void)clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}
