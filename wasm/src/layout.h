/* The SDK calls the core's public functions directly, through the WebAssembly C ABI, and reads and
 * writes its structures as rows of 32-bit words. These assertions stop the build when a header
 * changes a layout that the SDK relies on. */
#ifndef WASM_LAYOUT_H
#define WASM_LAYOUT_H

#include "anonattest/common.h"

#define WORD_BYTES sizeof(uint32_t)
#define WORDS(type, count) _Static_assert(sizeof(type) == (count) * WORD_BYTES, #type)
#define WORD(type, index, field)                                                                   \
  _Static_assert(offsetof(type, field) == (index) * WORD_BYTES, #type "." #field)

WORDS(anonattest_bytes, 2);
WORD(anonattest_bytes, 0, data);
WORD(anonattest_bytes, 1, size);

#endif
