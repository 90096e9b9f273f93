/* The probe on system calls alone: requests on standard input, answers on standard output. */
#include "../probe/probe.h"
#include "linux.h"

static _Noreturn void leave(int status) {
  for (;;) {
    (void)linux_call(LINUX_EXIT, status, NULL, 0);
  }
}

/* Leaves at the end of the input. */
static char read_symbol(void) {
  static char buffer[1 << 16];
  static intptr_t size;
  static intptr_t next;
  if (next == size) {
    size = linux_call(LINUX_READ, STANDARD_INPUT, buffer, sizeof buffer);
    next = 0;
    if (size <= 0) {
      leave(size < 0);
    }
  }
  return buffer[next++];
}

static void read_line(char line[PROBE_LINE_BYTES]) {
  for (size_t i = 0; i < PROBE_LINE_BYTES; i++) {
    line[i] = read_symbol();
    if (line[i] == '\n') {
      return;
    }
  }
  leave(1);
}

static void write_text(const char *text) {
  const char *end = text;
  while (*end != '\0') {
    end++;
  }
  while (text < end) {
    const intptr_t written = linux_call(LINUX_WRITE, STANDARD_OUTPUT, text, (size_t)(end - text));
    if (written <= 0) {
      leave(1);
    }
    text += written;
  }
}

/* NOLINTNEXTLINE(misc-use-internal-linkage): the entry point */
_Noreturn void start(void) {
  for (;;) {
    read_line(probe_line());
    write_text(probe_answer());
    write_text("\n");
  }
}
