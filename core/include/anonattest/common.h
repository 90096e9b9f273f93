/* Conventions of the whole library.
 *
 * Memory. The library allocates nothing and keeps no state. An opaque object lives in memory that
 * the caller provides: at least the bytes that its `_size` function returns, aligned to
 * ANONATTEST_ALIGNMENT. It holds no pointers, so it may be moved with memcpy. Its layout depends on
 * the build: it is not a storage format. Threads may share objects, but not a verifier's scratch
 * memory, nor a member while it presigns. With an accelerator, only one call may run at a time.
 *
 * Randomness. A function that needs it takes ANONATTEST_ENTROPY_BYTES fresh bytes from a secure
 * generator, and derives all its random values from them, its key and its inputs. Where the result
 * rests on the entropy alone, one repeated byte is refused as a sign of a dead generator.
 *
 * Arguments. Outputs come first, and do not overlap inputs. Only a pointer marked "optional" may be
 * NULL. After a failure, an output holds nothing of use and no secret. */
#ifndef ANONATTEST_COMMON_H
#define ANONATTEST_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "anonattest/curve.h"
#include "anonattest/result.h"

#ifdef __cplusplus
extern "C" {
#endif

#define ANONATTEST_ALIGNMENT 16
#define ANONATTEST_ENTROPY_BYTES 32

/* Borrowed bytes. `data` may be NULL when `size` is 0. */
typedef struct {
  const uint8_t *data;
  size_t size;
} anonattest_bytes;

/* Takes an output piece by piece. A piece is valid only during the call. */
typedef struct {
  void (*write)(void *context, anonattest_bytes piece);
  void *context;
} anonattest_sink;

/* An EPID group names its hash by this number, in the low four bits of its id's second byte.
 * BLS12-381 has only the first. */
typedef enum {
  ANONATTEST_SHA256 = 0,
  ANONATTEST_SHA384 = 1,
  ANONATTEST_SHA512 = 2,
  ANONATTEST_SHA512_256 = 3
} anonattest_hash_algorithm;

/* Sets memory to zero, in a way that the compiler does not remove. */
void anonattest_wipe(void *memory, size_t size);

#ifdef __cplusplus
}
#endif

#endif
