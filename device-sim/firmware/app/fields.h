/* The fields of a request's body. */
#ifndef FIRMWARE_FIELDS_H
#define FIRMWARE_FIELDS_H

#include "common.h"

#define TAG_LIMIT (FIELD_BLINDING + 1)
#define WITH(name) (UINT32_C(1) << FIELD_##name)

/* Sets of tags, made of WITH(). */
typedef struct {
  uint32_t required, optional, repeatable;
} field_rules;

typedef struct {
  anonattest_bytes body;
  anonattest_bytes values[TAG_LIMIT]; /* `data` is NULL for a field that is absent */
} fields;

/* Afterwards, a field of fixed size has that size. */
device_result fields_read(fields *given, anonattest_bytes body, const field_rules *rules);

/* NULL if the field is absent. */
static inline const anonattest_bytes *field(const fields *given, field_tag tag) {
  return given->values[tag].data != NULL ? &given->values[tag] : NULL;
}

/* Takes the first field off `rest`. False if no whole one is left. */
bool field_take(uint8_t *tag, anonattest_bytes *value, anonattest_bytes *rest);

#endif
