set(BOARD_CPU rv32imac)
set(BOARD_SOURCES board.c ../drivers/fe310_clock.c ../drivers/fe310_flash.c ../drivers/fe310_uart.c
  ../drivers/no_noise.c ../drivers/riscv_ticks.c)
set(BOARD_FORMATS hex)
set(ANONATTEST_SHA256_ONLY ON CACHE BOOL "Leave out the other hashes")
