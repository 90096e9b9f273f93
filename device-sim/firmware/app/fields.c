#include "fields.h"

#include "anonattest/daa/formats.h"
#include "anonattest/epid/member.h"

_Static_assert(TAG_LIMIT <= 32, "a set of tags is one word");

bool field_take(uint8_t *tag, anonattest_bytes *value, anonattest_bytes *rest) {
  if (rest->size < FIELD_HEADER_BYTES) {
    return false;
  }
  const size_t available = rest->size - FIELD_HEADER_BYTES;
  *tag = rest->data[0];
  *value = (anonattest_bytes){rest->data + FIELD_HEADER_BYTES, load_u32(rest->data + 1)};
  if (value->size > available) {
    return false;
  }
  *rest = (anonattest_bytes){value->data + value->size, available - value->size};
  return true;
}

/* The core judges the sizes of files, and has finer codes for them. */
static bool size_fits(uint8_t tag, size_t size) {
  switch (tag) {
  case FIELD_SEED:
    return size == PROVISION_SEED_BYTES;
  case FIELD_FLOOR:
  case FIELD_COUNTER:
    return size == sizeof(uint32_t);
  case FIELD_BLINDING:
    return size == ANONATTEST_DAA_SCALAR_BYTES;
  case FIELD_PRECOMPUTATION:
    return size == ANONATTEST_EPID_MEMBER_PRECOMPUTATION_BYTES;
  case FIELD_NONCE:
    return size == ANONATTEST_EPID_JOIN_NONCE_BYTES;
  case FIELD_ANY_BASENAME:
  case FIELD_KEEP_KEY:
  case FIELD_ALLOW_RAW:
  case FIELD_KEEP_SEED:
  case FIELD_RAW:
    return size == 0;
  default:
    return true;
  }
}

device_result fields_read(fields *given, anonattest_bytes body, const field_rules *rules) {
  memset(given, 0, sizeof *given);
  given->body = body;
  uint32_t seen = 0;
  while (body.size > 0) {
    uint8_t tag = 0;
    anonattest_bytes value;
    if (!field_take(&tag, &value, &body) || tag >= TAG_LIMIT || !size_fits(tag, value.size)) {
      return DEVICE_BAD_REQUEST;
    }
    const uint32_t welcome = ((rules->required | rules->optional) & ~seen) | rules->repeatable;
    if ((welcome >> tag & 1) == 0) {
      return DEVICE_BAD_REQUEST;
    }
    seen |= UINT32_C(1) << tag;
    given->values[tag] = value;
  }
  return (rules->required & ~seen) == 0 ? ANONATTEST_OK : DEVICE_BAD_REQUEST;
}
