/* Linux's system calls on each processor. */
#ifndef BARE_LINUX_H
#define BARE_LINUX_H

#include <stddef.h>
#include <stdint.h>

enum { STANDARD_INPUT, STANDARD_OUTPUT };

#ifdef __arm__
enum { LINUX_EXIT = 1, LINUX_READ = 3, LINUX_WRITE = 4 };
#define CALL_INSTRUCTION "svc 0"
#define NUMBER_REGISTER "r7"
#define FIRST_REGISTER "r0"
#define SECOND_REGISTER "r1"
#define THIRD_REGISTER "r2"
#elif defined(__riscv)
enum { LINUX_EXIT = 93, LINUX_READ = 63, LINUX_WRITE = 64 };
#define CALL_INSTRUCTION "ecall"
#define NUMBER_REGISTER "a7"
#define FIRST_REGISTER "a0"
#define SECOND_REGISTER "a1"
#define THIRD_REGISTER "a2"
#elif defined(__mips__)
enum { LINUX_EXIT = 4001, LINUX_READ = 4003, LINUX_WRITE = 4004 };
/* A failure sets $7, and gives its code as a positive number. */
#define CALL_INSTRUCTION "syscall; negu $4, $2; movz $4, $2, $7"
#define NUMBER_REGISTER "$2"
#define FIRST_REGISTER "$4"
#define SECOND_REGISTER "$5"
#define THIRD_REGISTER "$6"
#define CLOBBERED "$7",
#elif defined(__XTENSA__)
enum { LINUX_EXIT = 118, LINUX_READ = 12, LINUX_WRITE = 13 };
#define CALL_INSTRUCTION "syscall; mov a6, a2"
#define NUMBER_REGISTER "a2"
#define FIRST_REGISTER "a6"
#define SECOND_REGISTER "a3"
#define THIRD_REGISTER "a4"
#else
#error "Add this processor's system calls"
#endif

#ifndef CLOBBERED
#define CLOBBERED
#endif

/* The result is negative after a failure. */
static inline intptr_t linux_call(intptr_t call, intptr_t first, const void *second, size_t third) {
  register intptr_t number __asm__(NUMBER_REGISTER) = call;
  register intptr_t result __asm__(FIRST_REGISTER) = first;
  register const void *address __asm__(SECOND_REGISTER) = second;
  register size_t size __asm__(THIRD_REGISTER) = third;
  __asm__ volatile(CALL_INSTRUCTION
                   : "+r"(number), "+r"(result)
                   : "r"(address), "r"(size)
                   : CLOBBERED "memory");
  return result;
}

#endif
