#include "qemu/semihosting.h"

#include "runtime.h"

enum {
  SYS_OPEN = 0x01,
  SYS_WRITE0 = 0x04,
  SYS_WRITE = 0x05,
  SYS_READ = 0x06,
  SYS_SEEK = 0x0A,
  SYS_FLEN = 0x0C,
  SYS_GET_CMDLINE = 0x15,
  SYS_EXIT_EXTENDED = 0x20,
};
enum { APPLICATION_EXIT = 0x20026, STATUS_BAD_INPUT = 66 };

static int32_t trap(uint32_t operation, const void *argument) {
#ifdef __riscv
  register uint32_t result __asm__("a0") = operation;
  register const void *block __asm__("a1") = argument;
  /* The three instructions must be uncompressed, and in one page. */
  __asm__ volatile(".balign 16\n"
                   ".option push\n"
                   ".option norvc\n"
                   "slli zero, zero, 0x1f\n"
                   "ebreak\n"
                   "srai zero, zero, 7\n"
                   ".option pop"
                   : "+r"(result)
                   : "r"(block)
                   : "memory");
#else
  register uint32_t result __asm__("r0") = operation;
  register const void *block __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xAB" : "+r"(result) : "r"(block) : "memory");
#endif
  return (int32_t)result;
}

static int32_t call(uint32_t operation, uintptr_t first, uintptr_t second, uintptr_t third) {
  uintptr_t arguments[] = {first, second, third};
  return trap(operation, arguments);
}

void host_complain(const char *text) {
  trap(SYS_WRITE0, text);
}

void host_refuse(const char *reason) {
  host_complain(reason);
  runtime_stop(STATUS_BAD_INPUT);
}

const char *host_argument(host_arguments *arguments, const char *name) {
  if (call(SYS_GET_CMDLINE, (uintptr_t)arguments->text, sizeof arguments->text, 0) != 0) {
    host_refuse("error: the semihosting arguments are too long\nhint: use a shorter path\n");
  }
  for (const char *start = arguments->text; *start != '\0'; start++) {
    size_t matched = 0;
    while (name[matched] != '\0' && name[matched] == start[matched]) {
      matched++;
    }
    if (name[matched] == '\0') {
      return start + matched;
    }
  }
  return NULL;
}

host_file host_open(const char *path, host_mode mode) {
  size_t length = 0;
  while (path[length] != '\0') {
    length++;
  }
  return call(SYS_OPEN, (uintptr_t)path, mode, length);
}

uint32_t host_size(host_file file) {
  return (uint32_t)call(SYS_FLEN, file, 0, 0);
}

bool host_seek(host_file file, uint32_t position) {
  return call(SYS_SEEK, file, position, 0) == 0;
}

size_t host_read_some(host_file file, const void *to, size_t capacity) {
  const size_t unread = (size_t)call(SYS_READ, file, (uintptr_t)to, capacity);
  return unread <= capacity ? capacity - unread : 0;
}

bool host_read(host_file file, const void *to, size_t size) {
  return host_read_some(file, to, size) == size;
}

bool host_write(host_file file, const void *from, size_t size) {
  return call(SYS_WRITE, file, (uintptr_t)from, size) == 0;
}

/* The status becomes QEMU's exit code. */
void runtime_stop(int status) {
  for (;;) {
    call(SYS_EXIT_EXTENDED, APPLICATION_EXIT, status, 0);
  }
}
