set(BOARD_CPU cortex-m0plus)
set(BOARD_SOURCES board.c ../drivers/nrf_flash.c ../drivers/nrf_rng.c ../drivers/nrf_uart.c
  ../qemu/flash_file.c ../qemu/semihosting.c)
set(ANONATTEST_SHA256_ONLY ON CACHE BOOL "Leave out the other hashes")
