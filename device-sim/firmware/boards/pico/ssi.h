/* The serial interface to the flash chip. The boot stage, in assembly, includes this too. */
#ifndef PICO_SSI_H
#define PICO_SSI_H

#define SSI 0x18000000
/* Offsets. Settings take effect only if written while SSIENR is 0. */
#define SSI_CTRLR0 0x00
#define SSI_CTRLR1 0x04
#define SSI_SSIENR 0x08
#define SSI_SER 0x10
#define SSI_BAUDR 0x14
#define SSI_SR 0x28
#define SSI_DR0 0x60
#define SSI_SPI_CTRLR0 0xF4

#define SSI_SR_BUSY (1 << 0)
#define SSI_SR_HAS_RECEIVED (1 << 3)

/* 31.25 MHz once the system runs at 125. */
#define SSI_CLOCK_DIVIDER 4

#define CTRLR0_FRAME_BITS(bits) (((bits) - 1) << 16)
#define CTRLR0_SEND_THEN_RECEIVE (3 << 8)
#define CTRLR0_FOR_COMMANDS CTRLR0_FRAME_BITS(8)
#define CTRLR0_FOR_XIP (CTRLR0_FRAME_BITS(32) | CTRLR0_SEND_THEN_RECEIVE)

/* In XIP mode, flash reads as memory. Each word is fetched by the plain serial read command. */
#define SPI_CTRLR0_COMMAND_READ (0x03 << 24)
#define SPI_CTRLR0_COMMAND_OF_8_BITS (2 << 8)
#define SPI_CTRLR0_ADDRESS_OF_24_BITS (6 << 2)
#define SPI_CTRLR0_FOR_XIP                                                                         \
  (SPI_CTRLR0_COMMAND_READ | SPI_CTRLR0_COMMAND_OF_8_BITS | SPI_CTRLR0_ADDRESS_OF_24_BITS)

#endif
