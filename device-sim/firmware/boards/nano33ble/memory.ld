/* Arduino's boot loader has the first 64 kB of flash. */
MEMORY {
  FLASH : ORIGIN = 64K, LENGTH = 448K
  STORAGE : ORIGIN = 512K, LENGTH = 512K
  RAM : ORIGIN = 0x20000000, LENGTH = 256K
}
REGION_ALIAS("CODE", FLASH);
