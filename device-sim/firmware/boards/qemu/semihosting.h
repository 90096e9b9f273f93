/* Calls from the firmware to QEMU. On a chip with no debugger they fault, so only the boards that
 * are QEMU's machines use them. */
#ifndef QEMU_SEMIHOSTING_H
#define QEMU_SEMIHOSTING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { HOST_READ = 1, HOST_READ_WRITE = 3, HOST_WRITE = 4 } host_mode;
typedef int32_t host_file; /* negative if it could not be opened */

typedef struct {
  char text[1024];
} host_arguments;

/* Reads the `arg=` options of -semihosting-config, which QEMU joins with spaces, and returns all
 * that follows `name` in them, or NULL if it is not there. */
const char *host_argument(host_arguments *arguments, const char *name);

/* Prints to QEMU's standard error. */
void host_complain(const char *text);
/* Prints, and ends QEMU with exit code 66. */
_Noreturn void host_refuse(const char *reason);

/* Only HOST_WRITE creates a file. ":tt" is standard input, or in that mode standard output. */
host_file host_open(const char *path, host_mode mode);
uint32_t host_size(host_file file);
bool host_seek(host_file file, uint32_t position);
/* QEMU writes as a debugger does, so `to` may be in ROM. */
bool host_read(host_file file, const void *to, size_t size);
/* Returns how many bytes it read, which is 0 at the end of the file. */
size_t host_read_some(host_file file, const void *to, size_t capacity);
bool host_write(host_file file, const void *from, size_t size);

#endif
