/* What a command answers after its code. */
#ifndef FIRMWARE_REPLY_H
#define FIRMWARE_REPLY_H

#include "common.h"

/* The longest reply, that of `join-request`. */
#define REPLY_BYTES 160

void reply_clear(void);
anonattest_bytes reply_contents(void);

/* Each appends as much as fits. */
void reply_bytes(anonattest_bytes bytes);
void reply_u8(uint8_t value);
void reply_u16(uint16_t value);
void reply_u32(uint32_t value);
void reply_u64(uint64_t value);

#endif
