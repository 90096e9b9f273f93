/* Gathers the parts of a request, in RAM or in staging, and runs its command. */
#ifndef FIRMWARE_REQUEST_H
#define FIRMWARE_REQUEST_H

#include "frames.h"

/* False if more parts are due. Otherwise the request has ended with `result`, its reply is ready,
 * and its body is wiped from RAM. */
bool request_take_part(device_result *result, const frame *part);

/* FIRMWARE_REQUEST_BYTES that a command without fields may use while it runs. */
uint8_t *request_spare_memory(void);

#endif
