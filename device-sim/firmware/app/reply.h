/* What a command answers after its code. */
#ifndef FIRMWARE_REPLY_H
#define FIRMWARE_REPLY_H

#include "anonattest/daa/formats.h"
#include "common.h"

/* The longest reply, that of `daa-respond`. */
#define REPLY_BYTES ANONATTEST_DAA_RESPONSE_BYTES

void reply_clear(void);
anonattest_bytes reply_contents(void);

/* Each appends as much as fits. */
void reply_bytes(anonattest_bytes bytes);
void reply_u8(uint8_t value);
void reply_u16(uint16_t value);
void reply_u32(uint32_t value);
void reply_u64(uint64_t value);

/* Runs a call, and replies with its ticks. */
#define TIME(call)                                                                                 \
  do {                                                                                             \
    const uint64_t start = board_ticks();                                                          \
    TRY(call);                                                                                     \
    reply_u64(board_ticks() - start);                                                              \
  } while (0)

#endif
