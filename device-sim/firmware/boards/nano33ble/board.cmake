set(BOARD_CPU cortex-m4)
set(BOARD_SOURCES board.c ../drivers/dwt_ticks.c ../drivers/nrf_flash.c ../drivers/nrf_rng.c
  ../drivers/nrf_uart.c)
set(BOARD_FORMATS bin)
set(FIRMWARE_REQUEST_BYTES 32768 CACHE STRING "Largest request that stays in RAM")
