set(BOARD_CPU cortex-m4)
set(BOARD_SOURCES board.c ../drivers/stm32_usart.c
  ../qemu/flash_file.c ../qemu/rom_flash.c ../qemu/semihosting.c)
set(BOARD_MEMORY ../stm32f405/memory.ld)
set(FIRMWARE_REQUEST_BYTES 32768 CACHE STRING "Largest request that stays in RAM")
