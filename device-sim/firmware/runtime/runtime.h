/* What lies between reset and main(), and the addresses that sections.ld chooses. */
#ifndef FIRMWARE_RUNTIME_H
#define FIRMWARE_RUNTIME_H

#include <stddef.h>
#include <stdint.h>

/* A function that runs while flash cannot be read. It may call only others of its kind. */
#define IN_RAM __attribute__((section(".ram_code"), noinline))
/* A function that runs before anything has been copied to RAM. */
#define IN_FLASH __attribute__((section(".start")))

/* The status of a program that the processor stopped: a stack overflow, for one. */
enum { STATUS_FAULT = 70 };

/* The stack grows down from stack_top to stack_limit. */
extern uint32_t stack_limit[], stack_top[];
extern const uint8_t vector_table[], storage_start[], storage_end[];

/* Both need an empty stack. The first sets up memory, then calls board_start() and main(). */
_Noreturn void runtime_start(void);
_Noreturn void runtime_fault(void);

/* Receives the result of main(), or STATUS_FAULT once the stack and all variables are wiped.
 * It sleeps until reset, unless the board defines another. */
_Noreturn void runtime_stop(int status);

#if __has_include(<string.h>)
#include <string.h>
#else
void *memcpy(void *restrict to, const void *restrict from, size_t size);
void *memset(void *to, int byte, size_t size);
int memcmp(const void *left, const void *right, size_t size);
#endif

#endif
