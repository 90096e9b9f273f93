#include "request.h"

#include "commands/commands.h"
#include "flash.h"
#include "staging.h"
#include "store.h"

/* All of a `provision` but its basenames, which are never staged either. */
_Static_assert(FIRMWARE_REQUEST_BYTES >= ANONATTEST_CA_CERTIFICATE_BYTES + SIGNED_GROUP_BYTES +
                                             PROVISION_SEED_BYTES + sizeof(stored_key) +
                                             (size_t)8 * FIELD_HEADER_BYTES,
               "a key and its precomputation fit in RAM");

static uint8_t memory[FIRMWARE_REQUEST_BYTES];

static struct {
  const command *command; /* NULL between requests */
  anonattest_bytes body;
  uint32_t received;
  uint32_t latest_offset;
} current;

uint8_t *request_spare_memory(void) {
  return memory;
}

static bool is_staged(void) {
  return current.body.size > sizeof memory;
}

static void forget_request(void) {
  WIPE(memory);
  WIPE(current);
}

static device_result find_room(const uint8_t **room, overflow_rule overflow, uint32_t size) {
  if (overflow == OVERFLOW_IN_SLOT && size > MIN_SLOT_BYTES) {
    return DEVICE_TOO_LARGE;
  }
  if (size <= sizeof memory) {
    *room = memory;
    return ANONATTEST_OK;
  }
  if (overflow == OVERFLOW_REFUSED || size > staging_capacity()) {
    return DEVICE_TOO_LARGE;
  }
  *room = flash_at(overflow == OVERFLOW_IN_SLOT ? staging_begin_in_slot() : staging_begin(size));
  return ANONATTEST_OK;
}

static device_result begin(const command *asked, uint32_t size) {
  forget_request();
  store_open();
  TRY(command_check(asked));
  TRY(find_room(&current.body.data, asked->overflow, size));
  current.command = asked;
  current.body.size = size;
  return ANONATTEST_OK;
}

static device_result append(anonattest_bytes part) {
  if (is_staged()) {
    TRY(staging_append(part));
  } else {
    memcpy(memory + current.received, part.data, part.size);
  }
  current.latest_offset = current.received;
  current.received += (uint32_t)part.size;
  return ANONATTEST_OK;
}

static bool is_latest_part(uint32_t offset, anonattest_bytes part) {
  return offset == current.latest_offset &&
         same_bytes(part,
                    (anonattest_bytes){current.body.data + offset, current.received - offset});
}

static device_result gather(const frame *received) {
  if (received->version != PROTOCOL_VERSION) {
    return DEVICE_VERSION;
  }
  const command *asked = command_find(received->type);
  if (asked == NULL) {
    return DEVICE_UNKNOWN_COMMAND;
  }
  const anonattest_bytes payload = received->payload;
  if (payload.size < PART_HEADER_BYTES) {
    return DEVICE_BAD_REQUEST;
  }
  const uint32_t size = load_u32(payload.data);
  const uint32_t offset = load_u32(payload.data + sizeof size);
  const anonattest_bytes part = {payload.data + PART_HEADER_BYTES,
                                 payload.size - PART_HEADER_BYTES};
  if (offset > size || part.size > size - offset ||
      (part.size < size - offset && (part.size == 0 || part.size % FLASH_WORD_BYTES != 0))) {
    return DEVICE_BAD_REQUEST;
  }

  if (offset == 0) {
    TRY(begin(asked, size));
  }
  if (asked != current.command || size != current.body.size) {
    return DEVICE_OUT_OF_ORDER;
  }
  if (offset == current.received) {
    return append(part);
  }
  return is_latest_part(offset, part) ? ANONATTEST_OK : DEVICE_OUT_OF_ORDER;
}

static device_result run(void) {
  fields given;
  TRY(fields_read(&given, current.body, &current.command->rules));
  return current.command->run(&given);
}

bool request_take_part(device_result *result, const frame *part) {
  *result = gather(part);
  if (*result == ANONATTEST_OK) {
    if (current.received < current.body.size) {
      return false;
    }
    *result = run();
  }
  forget_request();
  return true;
}
