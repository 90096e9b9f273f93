set(BOARD_CPU rv32imac)
set(BOARD_SOURCES board.c ../drivers/fe310_clock.c ../drivers/fe310_uart.c ../drivers/no_noise.c
  ../drivers/riscv_ticks.c ../qemu/flash_file.c ../qemu/rom_flash.c ../qemu/semihosting.c)
set(BOARD_MEMORY ../hifive1-revb/memory.ld)
set(ANONATTEST_SHA256_ONLY ON CACHE BOOL "Leave out the other hashes")
