/* Sends a prompt, runs the check that the next byte names, and exits with 0 if it holds. */
#include "board.h"
#include "stack.h"

enum { LONGEST = 70, MARGIN = 8, BUFFER_SIZE = LONGEST + 2 * MARGIN };

static bool memory_functions_work_at(size_t to, size_t from, size_t size) {
  _Alignas(4) uint8_t source[BUFFER_SIZE];
  _Alignas(4) uint8_t copy[BUFFER_SIZE];
  _Alignas(4) uint8_t filled[BUFFER_SIZE];
  for (size_t i = 0; i < BUFFER_SIZE; i++) {
    source[i] = (uint8_t)(i + 1);
    copy[i] = filled[i] = 0;
  }
  bool ok = memcpy(copy + to, source + from, size) == copy + to;
  const volatile int only_low_byte_counts = 0x1A5;
  ok &= memset(filled + to, only_low_byte_counts, size) == filled + to;
  for (size_t i = 0; i < BUFFER_SIZE; i++) {
    const bool is_inside = i >= to && i < to + size;
    ok &= copy[i] == (is_inside ? source[i - to + from] : 0) && filled[i] == (is_inside ? 0xA5 : 0);
  }
  ok &= memcmp(copy + to, source + from, size) == 0;
  if (size >= 2) {
    copy[to] = 0xFF;
    copy[to + size - 1] = 0;
    ok &= memcmp(copy + to, source + from, size) > 0 && memcmp(source + from, copy + to, size) < 0;
  }
  return ok;
}

static bool memory_functions_work(void) {
  bool ok = true;
  for (size_t size = 0; size <= LONGEST; size++) {
    for (size_t offsets = 0; offsets < 16; offsets++) {
      ok &= memory_functions_work_at(4 + offsets % 4, 4 + offsets / 4, size);
    }
  }
  return ok;
}

/* Each turn is two instructions. */
__attribute__((noinline)) static uint32_t ticks_of(uint32_t turns) {
  const uint64_t start = board_ticks();
#ifdef __riscv
  __asm__ volatile("1: addi %0, %0, -1\n bnez %0, 1b" : "+r"(turns));
#else
  __asm__ volatile(".syntax unified\n 1: subs %0, #1\n bne 1b" : "+l"(turns) : : "cc");
#endif
  return (uint32_t)(board_ticks() - start);
}

static bool ticks_are_instructions(void) {
  const uint32_t fixed_cost = ticks_of(1) - 2;
  bool ok = ticks_of(5000000) == fixed_cost + 10000000;
  for (uint32_t turns = 2; turns < 300; turns++) {
    ok &= ticks_of(turns) == fixed_cost + 2 * turns;
  }
  return ok;
}

static volatile uint32_t initialised = 0x12345678;
static volatile _Alignas(16) uint8_t aligned[16];

IN_RAM static bool variables_are_set_up(void) {
  return initialised == 0x12345678 && aligned[15] == 0;
}

__attribute__((noinline)) static void litter_stack(void) {
  volatile uint8_t litter[1000];
  for (size_t i = 0; i < sizeof litter; i++) {
    litter[i] = 0xA5;
  }
  stack_limit[0] = 1;
}

static bool stack_is_wiped(void) {
  enum { BYTES_IN_USE = 512 };
  return untouched_stack_bytes() >= (uintptr_t)stack_top - (uintptr_t)stack_limit - BYTES_IN_USE;
}

static bool stack_gets_wiped(void) {
  litter_stack();
  const bool was_wiped = stack_is_wiped();
  board_wipe_stack();
  return !was_wiped && stack_is_wiped();
}

/* The linker puts this in front of runtime_stop(). */
_Noreturn void real_stop(int status) __asm__("__real_runtime_stop");
_Noreturn void checked_stop(int status) __asm__("__wrap_runtime_stop");

void checked_stop(int status) {
  const bool left_something = initialised != 0 || !stack_is_wiped();
  real_stop(status == STATUS_FAULT && left_something ? 1 : status);
}

static uint32_t overflow(uint32_t depth) { /* NOLINT(misc-no-recursion) */
  volatile uint32_t frame[32] = {depth};
  return depth == 0 ? 0 : overflow(depth - 1) + frame[0];
}

/* Clears one more bit of the last word on each run, and sends its low byte. */
static bool counts_in_flash(void) {
  const flash_region flash = board_describe()->flash;
  const uint8_t *last_word = flash.start + flash.size - 4;
  const uint32_t word = ~(uint32_t)(*last_word & -*last_word);
  const bool ok = board_flash_program(flash.size - 4, &word, 1);
  board_send(*last_word);
  return ok;
}

static bool erases_last_sector(void) {
  const flash_region flash = board_describe()->flash;
  return !board_flash_erase(flash.size) && board_flash_erase(flash.size - flash.sector_size);
}

static bool sends_much(void) {
  for (uint32_t i = 0; i < 5000; i++) {
    board_send((uint8_t)i);
  }
  return true;
}

static bool holds(uint8_t check) {
  switch (check) {
  case 'm':
    return memory_functions_work();
  case 't':
    return ticks_are_instructions();
  case 'v':
    return variables_are_set_up();
  case 'w':
    return stack_gets_wiped();
  case 'o':
    return overflow(initialised) != 0;
  case 'c':
    return counts_in_flash();
  case 'e':
    return erases_last_sector();
  case 's':
    return sends_much();
  case 'n':
    return board_describe()->flash.size == 0;
  default:
    return false;
  }
}

int main(void) {
  board_send('>');
  return holds(board_receive()) ? 0 : 1;
}
