/* A board inside the fuzzer's process, which can be reset and have its flash put back. */
#ifndef BENCH_H
#define BENCH_H

#include "board.h"

#define MAX_LINE_BYTES ((size_t)1 << 20)

void bench_start(void);

/* Resets the board, and runs the firmware until it has read the line and waits for more. `hear`
 * gets each byte that it sends, and how much of the line it has read by then. */
void bench_run(const uint8_t *line, size_t size, void (*hear)(uint8_t byte, size_t bytes_read));

const void *bench_save_flash(void);
void bench_restore_flash(const void *saved);

#endif
