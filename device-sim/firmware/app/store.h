/* The record and the generator's counter in flash. A power cut at any moment leaves the old record
 * or the new one, and never a counter that has been given out before. */
#ifndef FIRMWARE_STORE_H
#define FIRMWARE_STORE_H

#include "record.h"

#define COUNTER_BYTES 12

/* Finds and checks the record, and erases what an interrupted change has left beside it. */
void store_open(void);

/* What store_open() found. The record is NULL on a blank device, and unless the status is
 * ANONATTEST_OK, which the two changes below require. */
device_result store_status(void);
const record *store_record(void);
device_state store_state(void);

/* Replaces the record. `edit` (optional) gets a copy, or zeros on a blank device. Once this has
 * succeeded, the old record is physically erased. After a failure, either one may be in force. */
typedef device_result record_editor(record *draft, const void *context);
device_result store_change(record_editor *edit, const void *context);

/* Bytes that never repeat while there is a record. */
device_result store_next_counter(uint8_t counter[COUNTER_BYTES]);

#endif
