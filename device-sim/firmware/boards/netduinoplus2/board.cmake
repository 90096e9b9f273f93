set(BOARD_CPU cortex-m4)
set(BOARD_SOURCES board.c ../drivers/stm32_usart.c
  ../qemu/flash_file.c ../qemu/rom_flash.c ../qemu/semihosting.c)
