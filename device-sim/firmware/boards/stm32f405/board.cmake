set(BOARD_CPU cortex-m4)
set(BOARD_SOURCES board.c ../drivers/dwt_ticks.c ../drivers/stm32_clock.c ../drivers/stm32_flash.c
  ../drivers/stm32_rng.c ../drivers/stm32_usart.c)
set(BOARD_FORMATS bin)
set(FIRMWARE_REQUEST_BYTES 32768 CACHE STRING "Largest request that stays in RAM")
