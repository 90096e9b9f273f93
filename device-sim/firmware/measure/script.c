#include "script.h"

#include "meter.h"
#include "qemu/semihosting.h"
#include "runtime.h"

#define ABSENT UINT32_MAX

static const uint32_t *next;
static const uint8_t *end;

void script_open(void) {
  const host_file file = host_open("script", HOST_READ);
  const uint32_t size = host_size(file);
  if (file < 0 || size > (uintptr_t)storage_end - (uintptr_t)storage_start ||
      !host_read(file, storage_start, size)) {
    meter_fail("error: the script is missing, or larger than the board's flash\n");
  }
  next = (const uint32_t *)storage_start;
  end = storage_start + size;
}

bool script_has_ended(void) {
  return (const uint8_t *)next >= end;
}

anonattest_bytes take(void) {
  if (script_has_ended()) {
    meter_fail("error: the script ends within a call\n");
  }
  const uint32_t size = *next++;
  if (size == ABSENT) {
    return (anonattest_bytes){NULL, 0};
  }
  const anonattest_bytes field = {(const uint8_t *)next, size};
  next += (size + 3) / 4;
  return field;
}

const anonattest_bytes *take_optional(anonattest_bytes *field) {
  *field = take();
  return field->data != NULL ? field : NULL;
}
