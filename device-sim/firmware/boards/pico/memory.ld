/* Serial flash is slow, and unreadable while it is written, so all code runs from RAM. */
MEMORY {
  FLASH : ORIGIN = 0x10000000, LENGTH = 1792K
  STORAGE : ORIGIN = 0x10000000 + 1792K, LENGTH = 256K
  RAM : ORIGIN = 0x20000000, LENGTH = 48K
  CODE : ORIGIN = 0x20000000 + 48K, LENGTH = 208K
}
