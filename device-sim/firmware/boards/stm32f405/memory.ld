/* Sectors 0 to 4 hold the program. The 64 kB of core-coupled RAM go unused. */
MEMORY {
  FLASH : ORIGIN = 0x08000000, LENGTH = 128K
  STORAGE : ORIGIN = 0x08020000, LENGTH = 896K
  RAM : ORIGIN = 0x20000000, LENGTH = 128K
}
REGION_ALIAS("CODE", FLASH);
