#ifndef PRETEND_FAULT_H
#define PRETEND_FAULT_H

#include <stdbool.h>

/* Once this is set, DAA's unit sees a failed accelerator until it releases it. */
extern bool fault_is_pending;

#endif
