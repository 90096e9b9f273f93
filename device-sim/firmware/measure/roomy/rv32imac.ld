/* QEMU's virt, where all of this is RAM. The RAM of sifive_e cannot grow. */
MEMORY {
  FLASH : ORIGIN = 0x80000000, LENGTH = 512K
  STORAGE : ORIGIN = 0x80080000, LENGTH = 512K
  RAM : ORIGIN = 0x80100000, LENGTH = 32K
}
REGION_ALIAS("CODE", FLASH);
