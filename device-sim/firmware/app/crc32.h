#ifndef FIRMWARE_CRC32_H
#define FIRMWARE_CRC32_H

#include "common.h"

/* zlib's CRC-32, continued from that of the bytes before, or from 0. It uses no table, as the bytes
 * may be secret. */
static inline uint32_t crc32_extend(uint32_t crc, anonattest_bytes bytes) {
  const uint32_t polynomial = 0xEDB88320U;
  crc = ~crc;
  for (size_t i = 0; i < bytes.size; i++) {
    crc ^= bytes.data[i];
    for (int bit = 0; bit < 8; bit++) {
      crc = crc >> 1 ^ (polynomial & mask_of(crc & 1));
    }
  }
  return ~crc;
}

#endif
