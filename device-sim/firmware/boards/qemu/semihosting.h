/* Calls from the firmware to QEMU. On a chip with no debugger they fault, so only the boards that
 * are QEMU's machines use them. */
#ifndef QEMU_SEMIHOSTING_H
#define QEMU_SEMIHOSTING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum { HOST_READ = 1, HOST_READ_WRITE = 3 } host_mode;
typedef int32_t host_file; /* negative if it could not be opened */

/* The text of `arg=` in -semihosting-config. False if it does not fit. */
bool host_argument(char *text, size_t capacity);

/* Prints to QEMU's standard error. */
void host_complain(const char *text);

/* Never creates the file. */
host_file host_open(const char *path, host_mode mode);
uint32_t host_size(host_file file);
bool host_seek(host_file file, uint32_t position);
/* QEMU writes as a debugger does, so `to` may be in ROM. */
bool host_read(host_file file, const void *to, size_t size);
bool host_write(host_file file, const void *from, size_t size);

#endif
