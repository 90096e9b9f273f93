/* Linked into the firmware, this reports on QEMU's console how deep each command took the stack. */
#include "boards/qemu/semihosting.h"
#include "stack.h"

/* The linker puts the second in front of board_wipe_stack(). */
void real_wipe(void) __asm__("__real_board_wipe_stack");
void gauged_wipe(void) __asm__("__wrap_board_wipe_stack");

void gauged_wipe(void) {
  uint32_t depth = (uintptr_t)stack_top - (uintptr_t)stack_limit - untouched_stack_bytes();
  char line[] = "0x00000\n";
  for (size_t digit = 6; depth != 0; digit--, depth /= 16) {
    line[digit] = "0123456789abcdef"[depth % 16];
  }
  host_complain(line);
  real_wipe();
}
