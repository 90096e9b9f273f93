/* What stands in for a C library, and what the host must know of the module's memory. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* With -mbulk-memory the builtins are single instructions, not calls of these same functions. */
/* NOLINTBEGIN(clang-analyzer-security.insecureAPI.*) */
void *memcpy(void *restrict target, const void *restrict source, size_t size) {
  return __builtin_memcpy(target, source, size);
}

void *memset(void *target, int byte, size_t size) {
  return __builtin_memset(target, byte, size);
}
/* NOLINTEND(clang-analyzer-security.insecureAPI.*) */

/* NOLINTBEGIN: the linker chose these names */
extern uint8_t __stack_high;
extern uint8_t __heap_base;

void _initialize(void) {
}
/* NOLINTEND */

/* The stack is the memory below this address, so an overflow traps. Constants lie above it. */
__attribute__((export_name("stack_end"))) void *stack_end(void) {
  return &__stack_high;
}

/* Memory from this address up is the host's. */
__attribute__((export_name("host_memory_start"))) void *host_memory_start(void) {
  return &__heap_base;
}
