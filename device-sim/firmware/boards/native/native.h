#ifndef NATIVE_H
#define NATIVE_H

#include "board.h"

flash_region nor_start(void);
noise_kind noise_start(void);

#endif
