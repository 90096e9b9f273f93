/* A file of the host that holds the region STORAGE from one run of QEMU to the next. Offsets are
 * from the start of the region. */
#ifndef QEMU_FLASH_FILE_H
#define QEMU_FLASH_FILE_H

#include "board.h"

/* Loads the file that the last semihosting argument, `flash=PATH`, names. An empty file becomes an
 * erased one. Without the argument the region is empty. A file that cannot be used stops QEMU. */
flash_region flash_file_open(uint32_t sector_size);

/* Sets both the file and the mapped region to these bytes. */
bool flash_file_write(uint32_t offset, const void *bytes, size_t size);
bool flash_file_erase(uint32_t offset, uint32_t size);

#endif
