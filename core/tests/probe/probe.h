/* The probe runs one function of the core for each line that it is given.
 *
 *   request   the operation's name, a space, and its operands end to end in hex
 *   answer    its results end to end in hex
 *
 * It needs no C library, so that it links like the WebAssembly that ships. */
#ifndef PROBE_H
#define PROBE_H

#define PROBE_LINE_BYTES (1 << 18)

typedef struct {
  const char *name;
  void (*run)(void);
} operation;

#define ENTRY(name) {#name, run_##name},

/* Where the caller puts a request, ended by a newline or a zero. */
char *probe_line(void);

/* The answer, ended by a zero. Traps on a request that it cannot read. */
const char *probe_answer(void);

#endif
