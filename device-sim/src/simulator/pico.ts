/** The board's figures. The firmware has its own copy of them in boards/pico. */

export const CYCLES_PER_MS = 125_000;
export const BAUD_RATE = 115_200;

export const FLASH_BYTES = 2 * 1024 * 1024;
export const SECTOR_BYTES = 4096;
export const PAGE_BYTES = 256;

/** The end of flash, where the firmware keeps its state. The image has the rest. */
export const STORAGE_BYTES = 256 * 1024;
export const STORAGE_OFFSET = FLASH_BYTES - STORAGE_BYTES;

/** The image begins with the boot stage, which the vector table follows. */
export const BOOT_STAGE_BYTES = 256;
