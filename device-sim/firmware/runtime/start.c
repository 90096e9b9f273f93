#include "board.h"
#include "cpu.h"
#include "runtime.h"

extern const uint32_t text_image[], data_image[];
extern uint32_t text_start[], text_end[], data_start[], data_end[], bss_start[], bss_end[];

int main(void);

/* Volatile keeps these loops from becoming calls of memcpy and memset, which may live in RAM. */
IN_FLASH static void load(volatile uint32_t *to, const uint32_t *end, const uint32_t *from) {
  while (to != end) {
    *to++ = *from++;
  }
}

IN_FLASH static void clear(volatile uint32_t *to, const uint32_t *end) {
  while (to != end) {
    *to++ = 0;
  }
}

IN_FLASH void runtime_start(void) {
  /* Volatile, or the compiler would assume that two arrays cannot share an address. */
  const uint32_t *volatile text = text_image;
  if (text != text_start) {
    load(text_start, text_end, text_image);
  }
  load(data_start, data_end, data_image);
  clear(bss_start, bss_end);
  synchronize_instructions();
  board_start();
  runtime_stop(main());
}

IN_FLASH void runtime_fault(void) {
  clear(data_start, bss_end);
  board_wipe_stack();
  runtime_stop(STATUS_FAULT);
}
